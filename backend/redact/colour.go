package redact

import (
	"regexp"
	"strings"
	"sync"
)

// A colour code is ECMA-48's Select Graphic Rendition, which only styles the text after it.
var (
	colourCode    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[\d;:]*m`) })
	anyColourCode = sync.OnceValue(
		func() *regexp.Regexp { return regexp.MustCompile(`(?:\x1b|\\+u001[bB])\[[\d;:]*m`) },
	)
)

// withoutColour drops colour codes. Other control sequences stay, for Inert to spell out.
func withoutColour(text string) string {
	if !strings.Contains(text, "\x1b[") {
		return text
	}
	return colourCode().ReplaceAllString(text, "")
}

// withoutAnyColour also drops those that are written as JSON escapes.
func withoutAnyColour(text string) string {
	if !strings.Contains(text, "\x1b[") && !strings.Contains(text, `\u001`) {
		return text
	}
	return anyColourCode().ReplaceAllString(text, "")
}
