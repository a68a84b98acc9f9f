package jsonedit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/tidwall/jsonc"

	"patchbay/backend/problem"
)

// diagnose says why text is not strict JSON, and where.
func diagnose(text []byte) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return problem.New(problem.FileEmpty, "It is empty, and Pi needs at least {}.")
	}
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		utf16 := problem.New(problem.FileUTF16, "It is saved as UTF-16, and Pi reads only UTF-8.")
		return utf16.Try("Save it as UTF-8.")
	}
	if endsEarly(text) {
		end := len(bytes.TrimRight(text, whitespace))
		return problem.New(problem.FileSyntax, "The JSON ends too early, at %s.", position(text, end))
	}
	err := json.Unmarshal(text, new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return err
	}
	offset := int(syntax.Offset) - 1
	if json.Valid(jsonc.ToJSON(text)) {
		return notStrict(text, offset)
	}
	if text[offset] == '"' && mayFollowComma(text, offset) {
		return problem.New(problem.FileSyntax, "A comma seems to be missing before %s.", position(text, offset))
	}
	found, _ := utf8.DecodeRune(text[offset:])
	return problem.New(problem.FileSyntax, "The JSON has an unexpected %q at %s.", found, position(text, offset))
}

// endsEarly reports whether text is valid JSON as far as it goes, but stops in the middle of a value.
func endsEarly(text []byte) bool {
	err := json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage))
	return errors.Is(err, io.ErrUnexpectedEOF)
}

// mayFollowComma reports whether the character at offset would be valid with a comma before it.
func mayFollowComma(text []byte, offset int) bool {
	return endsEarly(fmt.Appendf(nil, "%s,%c", text[:offset], text[offset]))
}

// notStrict describes the comment or the trailing comma at which a strict parser stopped.
func notStrict(text []byte, offset int) error {
	const cause = "There is %s at %s, and Pi reads only strict JSON."
	if text[offset] == '/' {
		return problem.New(problem.FileNotStrictJSON, cause, "a comment", position(text, offset))
	}
	comma := max(0, bytes.LastIndexByte(text[:offset], ','))
	return problem.New(problem.FileNotStrictJSON, cause, "a trailing comma", position(text, comma))
}

// position returns the line and the column, counted in characters, of a byte offset.
func position(text []byte, offset int) string {
	before := text[:offset]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", line, column)
}
