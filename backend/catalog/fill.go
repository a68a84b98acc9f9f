package catalog

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// literalBrace stands in a template for a { that starts no input's name.
const literalBrace = "{{}"

// variable matches a value that names one of the user's variables. Without braces the name must be in capitals, so
// that a password such as $ecret stays one.
var variable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((?i:bearer|basic|token) )?\$(?:\{([A-Za-z_]\w*)\}|([A-Z_][A-Z0-9_]*))$`)
})

// withoutVariables drops a default or a choice that names a variable: a listing must not pick which of the user's
// variables its server is sent.
func (i Input) withoutVariables() Input {
	isVariable := func(text string) bool { return variable().MatchString(strings.TrimSpace(text)) }
	if isVariable(i.Default) {
		i.Default = ""
	}
	i.Choices = slices.DeleteFunc(i.Choices, isVariable)
	return i
}

// A filling is an entry's inputs with the user's values.
type filling struct {
	plain    *strings.Replacer // for text that Pi passes as it is
	expanded *strings.Replacer // for env and headers
	blank    []string          // the optional inputs that have no value, as {NAME}
	bare     []string          // the inputs whose flag goes alone, as {NAME}
}

// Fill returns the entry for mcp.json, given the inputs' values by name.
//
// In the template, {NAME} stands for an input. A required one with no value stays as <NAME>. An optional one with no
// value takes with it the variable or header that it is in, and each group of arguments that needs it. A group is
// written {"needs": TEXT, "words": [...]}, where the text names the inputs.
func (e Entry) Fill(values map[string]string) *jsonedit.Object {
	f := e.filling(values)
	template, _ := jsonedit.ParseValue(e.Template)
	filled := jsonedit.NewObject()
	for field, value := range jsonedit.AsObject(template).All() {
		switch field {
		case "env", "headers":
			if pairs := f.pairs(jsonedit.AsObject(value)); pairs.Len() > 0 {
				filled.Set(field, pairs)
			}
		case "args":
			filled.Set(field, jsonedit.List(f.args(value)))
		default:
			filled.Set(field, jsonedit.MapStrings(value, func(_, text string) string { return f.plain.Replace(text) }))
		}
	}
	return filled
}

func (e Entry) filling(values map[string]string) (f filling) {
	plain := []string{literalBrace, "{"}
	expanded := slices.Clone(plain)
	for _, input := range e.Inputs {
		mark := "{" + input.Name + "}"
		text := strings.TrimSpace(values[input.Name])
		switch {
		case text == "" && input.Optional:
			f.blank = append(f.blank, mark)
		case text == "":
			text = "<" + input.Name + ">"
		case text == "true" && input.MayBeFlag:
			f.bare = append(f.bare, mark)
		}
		plain = append(plain, mark, text)
		expanded = append(expanded, mark, asValue(text))
	}
	f.plain = strings.NewReplacer(plain...)
	f.expanded = strings.NewReplacer(expanded...)
	return f
}

// asValue returns what the user typed as a part of one of Pi's values: a variable, or else literal text.
func asValue(text string) string {
	if parts := variable().FindStringSubmatch(text); parts != nil {
		return parts[1] + "${" + parts[2] + parts[3] + "}"
	}
	return pi.EscapeValue(text)
}

func (f filling) lacksValue(text string) bool {
	return slices.ContainsFunc(f.blank, func(mark string) bool { return strings.Contains(text, mark) })
}

// pairs fills env or headers. The template's own text is escaped, since it is data whoever wrote it.
func (f filling) pairs(template *jsonedit.Object) *jsonedit.Object {
	pairs := jsonedit.NewObject()
	for _, name := range template.Keys() {
		if text := template.Text(name); !f.lacksValue(text) {
			pairs.Set(name, f.expanded.Replace(pi.EscapeValue(text)))
		}
	}
	return pairs
}

func (f filling) args(template any) (args []string) {
	items, _ := template.([]any)
	for _, item := range items {
		group := jsonedit.AsObject(item)
		words := group.Texts("words")
		if word, isWord := item.(string); isWord {
			words = []string{word}
		}
		if f.lacksValue(group.Text("needs")) {
			continue
		}
		for _, word := range words {
			if !slices.Contains(f.bare, word) {
				args = append(args, f.plain.Replace(word))
			}
		}
	}
	return args
}
