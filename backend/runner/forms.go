package runner

import (
	"patchbay/backend/schemaform"
	"patchbay/backend/view"
)

// Form returns a tool's arguments as fields, at their defaults.
func (r *Runner) Form(name string) view.ToolForm {
	tool, _ := r.attachment().tool(name)
	form := schemaform.New(tool.Schema)
	return view.ToolForm{
		Description: r.mask.Short(tool.Description),
		ReadOnly:    tool.ReadOnly,
		Destructive: tool.Destructive,
		Inputs:      r.inputsOf(form),
		Filled:      form.Fill("", form.Defaults()),
	}
}

// Fill lays a form's values over its JSON.
func (r *Runner) Fill(name, json string, values map[string]string) view.Filled {
	tool, _ := r.attachment().tool(name)
	return schemaform.New(tool.Schema).Fill(json, values)
}

// Read returns the form's values for JSON that the user typed.
func (r *Runner) Read(name, json string) view.Filled {
	tool, _ := r.attachment().tool(name)
	return schemaform.New(tool.Schema).Read(json)
}

// inputsOf masks a form's words. Its values stay as they are, since they go back to the server.
func (r *Runner) inputsOf(form schemaform.Form) []view.Input {
	inputs := form.Inputs()
	for i := range inputs {
		input := &inputs[i]
		input.Label = r.mask.Text(input.Label)
		input.Description = r.mask.Text(input.Description)
		input.Example = r.mask.Short(input.Example)
		for j, option := range input.Options {
			input.Options[j].Label = r.mask.Text(option.Label)
		}
	}
	return inputs
}
