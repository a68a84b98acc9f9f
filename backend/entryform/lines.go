package entryform

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// toLine writes a string so that fromLine gives it back: as it is where a
// line can hold it, and otherwise in JSON quotes.
func toLine(text string, mayBeEmpty bool) string {
	if (text == "" && !mayBeEmpty) || strings.ContainsFunc(text, unicode.IsControl) || fromLine(text) != text {
		return jsonedit.Quote(text)
	}
	return text
}

func fromLine(line string) string {
	line = strings.TrimSpace(line)
	var unquoted string
	if strings.HasPrefix(line, `"`) && json.Unmarshal([]byte(line), &unquoted) == nil {
		return unquoted
	}
	return line
}

// shellQuoted returns what is between the quotes of a value copied from a shell. In single quotes all is literal, so
// that is escaped for Pi. Double quotes that are no JSON string, as around C:\dir, are just taken off.
func shellQuoted(value string) (unquoted string, ok bool) {
	if len(value) < 2 || value[0] != value[len(value)-1] {
		return "", false
	}
	quote, inner := value[:1], value[1:len(value)-1]
	switch {
	case strings.Contains(inner, quote):
		return "", false
	case quote == "'":
		return pi.EscapeValue(inner), true
	}
	return inner, quote == `"` && !json.Valid([]byte(value))
}

// textOf shows any value, so that one of the wrong type can be seen and mended.
func textOf(value any) string {
	if text, ok := value.(string); ok || value == nil {
		return text
	}
	return jsonedit.Compact(value)
}

func readList(value any) string {
	items, ok := value.([]any)
	if !ok {
		return textOf(value)
	}
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = toLine(textOf(item), false)
	}
	return strings.Join(lines, "\n")
}

func parseList(text string) (any, error) {
	items := []any{}
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			items = append(items, fromLine(line))
		}
	}
	return items, nil
}

// pairLines reads and writes an object as lines such as KEY=value.
type pairLines struct {
	separator, example string
	takesShellQuotes   bool
}

func (p pairLines) valueOf(text string) string {
	if unquoted, ok := shellQuoted(strings.TrimSpace(text)); ok && p.takesShellQuotes {
		return unquoted
	}
	return fromLine(text)
}

// textFor returns the text from which valueOf gives a value back.
func (p pairLines) textFor(value string) string {
	if text := toLine(value, true); p.valueOf(text) == value {
		return text
	}
	return jsonedit.Quote(value)
}

func (p pairLines) read(value any) string {
	object := jsonedit.AsObject(value)
	if object == nil {
		return textOf(value)
	}
	var lines []string
	for name, member := range object.All() {
		lines = append(lines, name+p.separator+p.textFor(textOf(member)))
	}
	return strings.Join(lines, "\n")
}

// parse returns the pairs of the sound lines, and what is wrong with the first of the others.
func (p pairLines) parse(text string) (any, error) {
	pairs, bad := p.sort(text)
	if len(bad) > 0 {
		return pairs, bad[0].fault
	}
	return pairs, nil
}

// A badLine is one that gives no pair.
type badLine struct {
	text  string
	fault error
}

func (p pairLines) sort(text string) (pairs *jsonedit.Object, bad []badLine) {
	pairs = jsonedit.NewObject()
	for i, typed := range strings.Split(text, "\n") {
		line := strings.TrimPrefix(strings.TrimSpace(typed), "export ")
		name, value, hasSeparator := strings.Cut(line, strings.TrimSpace(p.separator))
		name = strings.TrimSpace(name)
		switch {
		case line == "":
		case !hasSeparator || name == "" || strings.ContainsFunc(name, unicode.IsSpace):
			bad = append(bad, badLine{typed, fmt.Errorf("Line %d must look like %s.", i+1, p.example)})
		case pairs.Has(name):
			bad = append(bad, badLine{typed, fmt.Errorf("Line %d sets %s again.", i+1, name)})
		default:
			pairs.Set(name, p.valueOf(value))
		}
	}
	return pairs, bad
}

// withBadLines returns text followed by the bad lines of what was typed before.
func (p pairLines) withBadLines(text, typed string) string {
	_, bad := p.sort(typed)
	for _, line := range bad {
		text += "\n" + line.text
	}
	return strings.TrimPrefix(text, "\n")
}
