package runner

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/schemaform"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
)

// Tools returns what the attached server offers. While it is not connected, that is what it last offered.
func (r *Runner) Tools() ([]view.Runnable, error) {
	visit := r.visits.current()
	if server, err := r.board.Server(visit.id); err == nil && server.IsConnected() && visit.withInput {
		if _, err := r.listingSession(visit.id); err != nil {
			return nil, err
		}
	}
	tools := []view.Runnable{}
	for _, tool := range r.visits.tools(visit) {
		tools = append(tools, runnableOf(tool, r.mask.Short))
	}
	return tools, nil
}

func runnableOf(tool pi.Tool, mask func(string) string) view.Runnable {
	return view.Runnable{
		Name:        tool.Name,
		Label:       redact.Inert(tool.Name),
		Description: mask(cmp.Or(tool.Description, tool.Title)),
		ReadOnly:    tool.ReadOnly,
		Destructive: tool.Destructive,
	}
}

// Form returns a tool with its arguments as fields.
func (r *Runner) Form(name string) (view.ToolForm, error) {
	tool, ok := toolNamed(r.visits.tools(r.visits.current()), name)
	if !ok {
		return view.ToolForm{}, problem.New(problem.NotFound, "The server does not offer %s now.", name)
	}
	id, form := r.forms.keep(tool.Schema)
	return view.ToolForm{
		ID:         id,
		Tool:       runnableOf(tool, r.mask.Text),
		Form:       maskForm(r.mask, form),
		Start:      r.maskFilled(form.Start()),
		Definition: toolresult.ShortJSON(redact.Inert(jsonedit.Pretty(definitionOf(r.mask, tool)))),
	}, nil
}

// Fill returns the JSON for what a form's fields hold.
func (r *Runner) Fill(formID string, value view.Value) (view.Filled, error) {
	form, err := r.forms.find(formID)
	if err != nil {
		return view.Filled{}, err
	}
	return r.maskFilled(form.Fill(value)), nil
}

// Read returns a form's fields for JSON that the user typed.
func (r *Runner) Read(formID, json string) (view.Filled, error) {
	form, err := r.forms.find(formID)
	if err != nil {
		return view.Filled{}, err
	}
	return r.maskFilled(form.Read(json)), nil
}

func (r *Runner) maskFilled(filled view.Filled) view.Filled {
	filled.Faults = maskFaults(r.mask, filled.Faults)
	filled.Strays = r.mask.Texts(filled.Strays)
	return filled
}

func maskFaults(mask present.Mask, faults []view.Fault) []view.Fault {
	for i, fault := range faults {
		faults[i].Field = mask.Short(fault.Field)
		faults[i].Text = mask.Short(fault.Text)
	}
	return faults
}

// maskForm masks a form's words. Its values stay as they are, since they go back to the server.
func maskForm(mask present.Mask, form schemaform.Form) view.Form {
	shown := form.View()
	for i := range shown.Inputs {
		input := &shown.Inputs[i]
		input.Type = mask.Short(input.Type)
		input.Description = mask.Short(input.Description)
		input.Limits = mask.Short(input.Limits)
		input.Default = mask.Short(input.Default)
		input.Options = slices.Clone(input.Options)
		for j, option := range input.Options {
			input.Options[j].Label = mask.Short(option.Label)
		}
		input.Shapes = slices.Clone(input.Shapes)
		for j, shape := range input.Shapes {
			input.Shapes[j].Label = mask.Short(shape.Label)
		}
		input.Members = slices.Clone(input.Members)
		for j, member := range input.Members {
			input.Members[j].Name = mask.Short(member.Name)
			input.Members[j].Label = mask.Short(member.Label)
		}
	}
	return shown
}

// definitionOf returns all that is known of a tool. Its name is an identifier, and is not masked.
func definitionOf(mask present.Mask, tool pi.Tool) *jsonedit.Object {
	maskedSchema := func(schema string) any {
		parsed, _ := jsonedit.ParseValue([]byte(schema))
		return jsonedit.MapStrings(parsed, func(_, text string) string { return mask.Secrets.Text(text) })
	}
	definition := jsonedit.NewObject().Set("name", tool.Name)
	if tool.Title != "" {
		definition.Set("title", mask.Secrets.Text(tool.Title))
	}
	definition.Set("description", mask.Secrets.Text(tool.Description))
	definition.Set("readOnly", tool.ReadOnly)
	definition.Set("destructive", tool.Destructive)
	definition.Set("inputSchema", maskedSchema(tool.Schema))
	if tool.OutputSchema != "" {
		definition.Set("outputSchema", maskedSchema(tool.OutputSchema))
	}
	return definition
}

const maxForms = 16

// forms keeps the latest that the window was given. A value means something only to the form that it was typed
// into, and the server may change a tool's schema between two keystrokes.
type forms struct {
	mu     sync.Mutex
	latest []keptForm // newest first
}

type keptForm struct {
	schemaform.Form
	id string
}

func (f *forms) keep(schema string) (id string, form schemaform.Form) {
	kept := keptForm{Form: schemaform.New(schema), id: fmt.Sprintf("%x", sha256.Sum256([]byte(schema)))}
	f.mu.Lock()
	defer f.mu.Unlock()
	others := slices.DeleteFunc(f.latest, func(other keptForm) bool { return other.id == kept.id })
	f.latest = slices.Insert(others[:min(len(others), maxForms-1)], 0, kept)
	return kept.id, kept.Form
}

func (f *forms) find(id string) (schemaform.Form, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, kept := range f.latest {
		if kept.id == id {
			return kept.Form, nil
		}
	}
	return schemaform.Form{}, problem.New(problem.NotFound, "The tool's schema has changed.")
}
