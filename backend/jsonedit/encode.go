package jsonedit

import (
	"bytes"
	"encoding/json"
	"strings"
)

// A layout says how to space JSON. With no newline, everything is on one line.
type layout struct {
	newline string // a line end and the indent of the line that the value starts on
	step    string // one level of indent
	space   string // after a colon, and after a comma within a line
}

// Compact returns value as JSON without spaces.
func Compact(value any) string { return layout{}.encode(value) }

// Pretty returns value as JSON, indented by two spaces.
func Pretty(value any) string { return layout{newline: "\n", step: "  ", space: " "}.encode(value) }

// Quote returns text as a JSON string.
func Quote(text string) string {
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}

func (l layout) encode(value any) string {
	var out strings.Builder
	l.write(&out, value)
	return out.String()
}

// inner returns the layout one level further in.
func (l layout) inner() layout {
	if l.newline != "" {
		l.newline += l.step
	}
	return l
}

func (l layout) write(out *strings.Builder, value any) {
	inner := l.inner()
	switch value := value.(type) {
	case *Object:
		l.writeGroup(out, "{", "}", value.Len(), func(i int) {
			out.WriteString(Quote(value.keys[i]) + ":" + l.space)
			inner.write(out, value.values[value.keys[i]])
		})
	case []any:
		l.writeGroup(out, "[", "]", len(value), func(i int) { inner.write(out, value[i]) })
	case string:
		out.WriteString(Quote(value))
	default:
		scalar, _ := json.Marshal(value) // only numbers, booleans and nil are left
		out.Write(scalar)
	}
}

// writeGroup writes the brackets, commas and spacing of an object or an array, and calls writeItem for each item.
func (l layout) writeGroup(out *strings.Builder, opening, closing string, count int, writeItem func(index int)) {
	separator := ","
	if l.newline == "" {
		separator += l.space
	}
	itemStart := l.inner().newline
	out.WriteString(opening)
	for i := range count {
		if i > 0 {
			out.WriteString(separator)
		}
		out.WriteString(itemStart)
		writeItem(i)
	}
	if count > 0 {
		out.WriteString(l.newline)
	}
	out.WriteString(closing)
}
