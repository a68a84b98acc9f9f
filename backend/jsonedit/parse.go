package jsonedit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"github.com/tidwall/jsonc"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"patchbay/backend/problem"
)

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 200

// MaxValues is the most values that are read from a file: 125 for each server, at the limit on those.
const MaxValues = 250_000

var byteOrderMark = []byte("\xef\xbb\xbf")

// Parse reads strict JSON with an optional UTF-8 byte order mark, which is what
// Pi accepts. Its errors are problems that say where the text breaks.
func Parse(data []byte) (*Document, error) {
	text, hasMark := bytes.CutPrefix(data, byteOrderMark)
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
	return &Document{root: root, hasMark: hasMark, style: styleOf(text)}, nil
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
		if kept := bytes.TrimRight(line, " \t\r\n"); bytes.Equal(line, original) {
			strict = append(strict, line...)
		} else if len(kept) > 0 {
			strict = append(append(strict, kept...), original[len(bytes.TrimRight(original, "\r\n")):]...)
		}
	}
	return strict, nil
}

// CheckDepth refuses JSON nested past MaxDepth, before a recursive parser sees it.
func CheckDepth(text []byte) error {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == '"':
			quoted = !quoted
		case quoted:
			if char == '\\' {
				i++
			}
		case char == '{' || char == '[':
			if depth++; depth > MaxDepth {
				return problem.New(problem.OverLimit, "The JSON is nested more than %d levels deep.", MaxDepth)
			}
		case char == '}' || char == ']':
			depth--
		}
	}
	return nil
}

// CheckBreadth refuses JSON with more than MaxValues, each of which takes hundreds of bytes once parsed.
func CheckBreadth(text []byte) error {
	if len(text) <= MaxValues {
		return nil
	}
	values, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == '"':
			quoted = !quoted
		case char == '\\':
			i++
		case !quoted && (char == ',' || char == '[' || char == '{'):
			values++
		}
	}
	if values > MaxValues {
		return cmp.Or(
			CheckDepth(text),
			error(problem.New(problem.OverLimit, "It holds more than the limit of %d values.", MaxValues)),
		)
	}
	return nil
}

func diagnose(text []byte) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return problem.New(problem.FileEmpty, "It is empty, and Pi needs at least {}.")
	}
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		return problem.New(problem.FileUTF16, "It is saved as UTF-16, and Pi reads only UTF-8.").
			Try("Save it as UTF-8.")
	}
	err := json.Unmarshal(text, new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return err
	}
	if syntax.Error() == "unexpected end of JSON input" {
		return problem.New(
			problem.FileSyntax,
			"The JSON ends too early, at %s.",
			position(text, len(bytes.TrimRight(text, " \t\r\n"))),
		)
	}
	offset := int(syntax.Offset) - 1
	if json.Valid(jsonc.ToJSON(text)) {
		what := "a comment"
		if text[offset] != '/' {
			what, offset = "a trailing comma", max(0, bytes.LastIndexByte(text[:offset], ','))
		}
		return problem.New(
			problem.FileNotStrictJSON,
			"There is %s at %s, and Pi reads only strict JSON.",
			what,
			position(text, offset),
		)
	}
	found, _ := utf8.DecodeRune(text[offset:])
	if found == '"' && strings.Contains(syntax.Error(), " after ") && !strings.HasSuffix(syntax.Error(), "object key") {
		return problem.New(problem.FileSyntax, "A comma seems to be missing before %s.", position(text, offset))
	}
	return problem.New(problem.FileSyntax, "The JSON has an unexpected %q at %s.", found, position(text, offset))
}

func position(text []byte, offset int) string {
	before := text[:offset]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, column)
}

func valueOf(node *hujson.Value) any {
	switch parsed := node.Value.(type) {
	case *hujson.Object:
		object := &Object{
			keys:   make([]string, 0, len(parsed.Members)),
			values: make(map[string]any, len(parsed.Members)),
		}
		for i := range parsed.Members {
			key := keyOf(&parsed.Members[i])
			if object.Set(key, valueOf(&parsed.Members[i].Value)); object.Len()+len(object.repeated) == i {
				object.repeated = append(object.repeated, key)
			}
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

func unquote(literal hujson.Literal) string {
	if bytes.IndexByte(literal, '\\') < 0 && utf8.Valid(literal) {
		return string(literal[1 : len(literal)-1])
	}
	return literal.String()
}
