package redact

import (
	"fmt"
	"strings"
	"unicode"
)

// Inert returns text with terminal controls and direction overrides spelt out, so that they do nothing.
func Inert(text string) string {
	if !strings.ContainsFunc(text, isActive) {
		return text
	}
	var inert strings.Builder
	for _, char := range strings.ReplaceAll(text, "\r\n", "\n") {
		if isActive(char) {
			fmt.Fprintf(&inert, `\u%04x`, char)
		} else {
			inert.WriteRune(char)
		}
	}
	return inert.String()
}

func isActive(char rune) bool {
	if char > unicode.MaxLatin1 {
		return unicode.Is(unicode.Bidi_Control, char)
	}
	return unicode.IsControl(char) && char != '\n' && char != '\t'
}
