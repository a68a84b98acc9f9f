// Package schemaform turns a JSON schema into form fields, and what is put into them into checked JSON.
package schemaform

import (
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// A Form is an object's schema, ready to be filled in.
type Form struct {
	schema *jsonedit.Object
	inputs []*input // the first is the whole
}

// An input is a control, with the parts of its schema that the page does not need.
type input struct {
	view.Input
	schema    *jsonedit.Object // flattened
	names     []string         // of the Members
	takesNull bool
	isClosed  bool // to undeclared members or items
	namesAll  bool // its schema gives no meaning to other members than the named ones, even if it allows them
}

// New reads a schema. One that cannot be read has no fields.
func New(schema string) Form {
	parsed, _ := jsonedit.ParseValue([]byte(schema))
	root := jsonedit.AsObject(parsed)
	return Form{schema: root, inputs: inputsOf(root)}
}

// View returns the fields. Their words are the server's own, and are not yet safe to show.
func (f Form) View() view.Form {
	blanks := blanks{form: f, budget: maxParts}
	var form view.Form
	for _, in := range f.inputs {
		shown := in.Input
		shown.Blank = blanks.of(in, maxBlankDepth)
		form.Inputs = append(form.Inputs, shown)
	}
	return form
}

// Start returns the form at its defaults.
func (f Form) Start() view.Filled {
	blanks := blanks{form: f, budget: maxParts}
	return f.Fill(blanks.of(f.inputs[0], maxBlankDepth))
}

// Fill returns the JSON for what the fields hold. Numbers keep every digit.
func (f Form) Fill(value view.Value) view.Filled {
	w := writer{form: f}
	written := w.write(f.inputs[0], value, place{})
	filled := view.Filled{Value: value, JSON: jsonedit.Pretty(written), Faults: w.faults, Unreadable: w.unreadable}
	if w.strays != nil && !w.unreadable { // else the JSON lacks what could not be read
		dropping := writer{form: f, dropsStrays: true}
		filled.Strays = w.strays
		filled.WithoutStrays = jsonedit.Pretty(dropping.write(f.inputs[0], value, place{}))
	}
	return filled
}

// Read is the reverse of Fill: it returns the fields for JSON that the user typed.
func (f Form) Read(text string) view.Filled {
	object, err := ParseObject(text)
	if err != nil {
		return view.Filled{JSON: text, Faults: []view.Fault{{Text: err.Error()}}, Unreadable: true}
	}
	filled := f.Fill(f.read(f.inputs[0], object))
	filled.JSON = text
	return filled
}

// Secrets returns the values of a form's password fields in some JSON, at any depth.
func (f Form) Secrets(text string) []string {
	object, _ := ParseObject(text)
	w := writer{form: f}
	w.write(f.inputs[0], f.read(f.inputs[0], object), place{})
	return w.secrets
}

// ParseObject reads a tool's arguments.
func ParseObject(text string) (*jsonedit.Object, error) {
	value, err := parse(text)
	if err != nil && strings.TrimSpace(text) != "" {
		return nil, err
	}
	if object := jsonedit.AsObject(value); object != nil {
		return object, nil
	}
	return nil, problem.New(problem.BadInput, "The arguments must be a JSON object.")
}

// parse reads typed JSON. Its errors do not speak of Pi, which never sees this text.
func parse(text string) (any, error) {
	value, err := jsonedit.ParseValue([]byte(text))
	if err == nil {
		return value, nil
	}
	fault := problem.From(err)
	if fault.Code == problem.FileNotStrictJSON {
		return nil, problem.New(problem.BadInput, "JSON allows no comments, and no comma before a closing bracket.")
	}
	return nil, problem.New(problem.BadInput, "%s", fault.Cause)
}
