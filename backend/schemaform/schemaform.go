// Package schemaform turns a JSON schema into form fields, and their text into a checked JSON object.
package schemaform

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// A Form is an object schema.
type Form struct{ schema *jsonedit.Object }

// New reads a schema. One that cannot be read has no fields.
func New(schema string) Form {
	value, _ := jsonedit.ParseValue([]byte(schema))
	return Form{jsonedit.AsObject(value)}
}

// Inputs returns the fields, in the schema's order.
func (f Form) Inputs() []view.Input {
	var inputs []view.Input
	for name, declared := range f.schema.Object("properties").All() {
		property := f.simplify(jsonedit.AsObject(declared))
		input := view.Input{
			Name:        name,
			Label:       redact.Inert(cmp.Or(property.Text("title"), name)),
			Description: redact.Inert(property.Text("description")),
			Required:    slices.Contains(f.schema.Texts("required"), name),
			Kind:        "json",
			Options:     optionsOf(property),
		}
		switch kind := typeOf(property); {
		case input.Options != nil:
			input.Kind = "choice"
		case kind == "array":
			if input.Options = optionsOf(f.simplify(property.Object("items"))); input.Options != nil {
				input.Kind = "choices"
			}
		default:
			input.Kind = cmp.Or(
				map[string]view.InputKind{"string": "text", "number": "number", "integer": "number", "boolean": "boolean"}[kind],
				"json",
			)
		}
		if budget := 20; input.Kind == "json" {
			input.Example = textOf(input, f.example(property, 4, &budget))
		}
		input.Secret = input.Kind == "text" &&
			(property.Text("format") == "password" || strings.HasSuffix(strings.ToLower(name), "password"))
		input.Default = textOf(input, property.Get("default"))
		inputs = append(inputs, input)
	}
	return inputs
}

// typeOf returns a property's one type, apart from null, or "" if it has several.
func typeOf(property *jsonedit.Object) string {
	if types := slices.DeleteFunc(
		property.Texts("type"),
		func(name string) bool { return name == "null" },
	); len(
		types,
	) == 1 {
		return types[0]
	}
	return property.Text("type")
}

// simplify sees through a local $ref and through "X or null", as generators write optional fields.
func (f Form) simplify(property *jsonedit.Object) *jsonedit.Object {
	for range 3 {
		inner := f.target(property.Text("$ref"))
		if choices, _ := property.Get("anyOf").([]any); len(choices) == 2 {
			if at := slices.IndexFunc(
				choices,
				func(choice any) bool { return typeOf(jsonedit.AsObject(choice)) == "null" },
			); at >= 0 {
				inner = jsonedit.AsObject(choices[1-at])
			}
		}
		if inner == nil {
			break
		}
		merged := inner.Clone()
		for _, key := range []string{"title", "description", "default"} {
			if property.Has(key) {
				merged.Set(key, property.Get(key))
			}
		}
		property = merged
	}
	return property
}

func optionsOf(property *jsonedit.Object) (options []view.Option) {
	add := func(value any, title string) {
		text, _ := value.(string)
		options = append(
			options,
			view.Option{
				Value: jsonedit.Compact(value),
				Label: redact.Inert(cmp.Or(title, text, jsonedit.Compact(value))),
			},
		)
	}
	values, _ := property.Get("enum").([]any)
	titles := property.Texts("enumNames")
	for i, value := range values {
		add(value, cmp.Or(titles[min(i, len(titles)):min(i+1, len(titles))]...))
	}
	for _, key := range []string{"oneOf", "anyOf"} {
		choices, _ := property.Get(key).([]any)
		for _, choice := range choices {
			if !jsonedit.AsObject(choice).Has("const") {
				return nil
			}
			add(jsonedit.AsObject(choice).Get("const"), jsonedit.AsObject(choice).Text("title"))
		}
	}
	return options
}

func textOf(input view.Input, value any) string {
	if text, ok := value.(string); value == nil || (ok && input.Kind == "text") {
		return text
	}
	return jsonedit.Compact(value)
}

// Defaults returns the values that the form starts with.
func (f Form) Defaults() map[string]string {
	values := map[string]string{}
	for _, input := range f.Inputs() {
		values[input.Name] = input.Default
	}
	return values
}

// Fill lays the fields' text over a JSON object, which may be "". Numbers keep every digit.
func (f Form) Fill(base string, values map[string]string) view.Filled {
	parsed, _ := jsonedit.ParseValue([]byte(base))
	object, faults := jsonedit.AsObject(parsed).Clone(), map[string]string{}
	for _, input := range f.Inputs() {
		text := values[input.Name]
		value, err := jsonedit.ParseValue([]byte(text))
		_, isNumber := value.(json.Number)
		switch {
		case text == textOf(input, object.Get(input.Name)): // as the JSON has it, even if that is "" or null
		case text == "":
			object.Delete(input.Name)
		case input.Kind == "text":
			object.Set(input.Name, text)
		case input.Kind == "number" && !isNumber:
			faults[input.Name] = "Enter a number."
		case err != nil:
			faults[input.Name] = err.Error()
		default:
			object.Set(input.Name, value)
		}
	}
	f.validate(object, faults)
	return view.Filled{JSON: jsonedit.Pretty(object), Values: values, Faults: faults}
}

// Read is the reverse of Fill: it returns the fields for JSON that the user typed.
func (f Form) Read(text string) view.Filled {
	filled := view.Filled{JSON: text, Values: map[string]string{}, Faults: map[string]string{}}
	value, err := jsonedit.ParseValue([]byte(text))
	object := jsonedit.AsObject(value)
	if object == nil {
		filled.Faults[""] = "The arguments must be a JSON object."
		if err != nil && strings.TrimSpace(text) != "" {
			filled.Faults[""] = strings.Replace(err.Error(), ", and Pi reads only strict JSON", "", 1)
		}
		return filled
	}
	for _, input := range f.Inputs() {
		filled.Values[input.Name] = textOf(input, object.Get(input.Name))
	}
	f.validate(object, filled.Faults)
	return filled
}
