package jsonedit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"github.com/tidwall/jsonc"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const whitespace = " \t\r\n"

var byteOrderMark = []byte("\xef\xbb\xbf")

// Parse reads strict JSON with an optional UTF-8 byte order mark, which is what
// Pi accepts. Its errors are problems that say where the text breaks.
func Parse(data []byte) (*Document, error) {
	text, hasBOM := bytes.CutPrefix(data, byteOrderMark)
	if err := CheckDepth(text); err != nil {
		return nil, err
	}
	if !json.Valid(text) {
		return nil, diagnose(text)
	}
	root, err := hujson.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("reading JSON: %w", err)
	}
	return &Document{root: root, hasBOM: hasBOM, style: styleOf(text)}, nil
}

// ParseValue is Parse for callers that only read.
func ParseValue(data []byte) (any, error) {
	document, err := Parse(data)
	if err != nil {
		return nil, err
	}
	value, _ := document.Lookup()
	return value, nil
}

// DecodeText returns data as UTF-8, going by its byte order mark.
func DecodeText(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad units become U+FFFD
	return text
}

// Standardize returns JSON as editors save it (UTF-16, comments, trailing
// commas) as strict JSON. Lines that it need not change stay as they are.
func Standardize(data []byte) ([]byte, error) {
	text := DecodeText(data)
	blanked := jsonc.ToJSON(text) // the same length, with spaces for what it drops
	if err := CheckDepth(blanked); err != nil {
		return nil, err
	}
	if !json.Valid(blanked) {
		return nil, diagnose(blanked)
	}
	var strict []byte
	offset := 0
	for line := range bytes.Lines(blanked) {
		original := text[offset:min(offset+len(line), len(text))]
		offset += len(line)
		if bytes.Equal(line, original) {
			strict = append(strict, line...)
			continue
		}
		// A line that held only a comment goes. Any other loses the blanks at its end, and keeps its line end.
		if kept := bytes.TrimRight(line, whitespace); len(kept) > 0 {
			lineEnd := original[len(bytes.TrimRight(original, "\r\n")):]
			strict = append(strict, kept...)
			strict = append(strict, lineEnd...)
		}
	}
	return strict, nil
}

// valueOf copies a parsed node into a value.
func valueOf(node *hujson.Value) any {
	switch parsed := node.Value.(type) {
	case *hujson.Object:
		object := &Object{
			keys:   make([]string, 0, len(parsed.Members)),
			values: make(map[string]any, len(parsed.Members)),
		}
		for i := range parsed.Members {
			key := keyOf(&parsed.Members[i])
			if object.Has(key) {
				object.repeated = append(object.repeated, key)
			}
			object.Set(key, valueOf(&parsed.Members[i].Value))
		}
		return object
	case *hujson.Array:
		items := make([]any, len(parsed.Elements))
		for i := range parsed.Elements {
			items[i] = valueOf(&parsed.Elements[i])
		}
		return items
	case hujson.Literal:
		switch parsed.Kind() {
		case '"':
			return unquote(parsed)
		case '0':
			return json.Number(parsed)
		case 't', 'f':
			return parsed.Bool()
		}
	}
	return nil
}

func keyOf(member *hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal)
	return unquote(name)
}

// unquote returns the text of a string literal. Most have no escape, and need no decoding.
func unquote(literal hujson.Literal) string {
	if bytes.IndexByte(literal, '\\') < 0 && utf8.Valid(literal) {
		return string(literal[1 : len(literal)-1])
	}
	return literal.String()
}
