package editor

import (
	"cmp"
	"fmt"
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Paste returns a draft for each server in some text.
func (e *Editor) Paste(text string) ([]view.Pasted, error) {
	current := e.needs.Plan()
	servers, err := e.needs.Machine(current).Paste(text)
	if err != nil {
		return nil, err
	}
	var pasted []view.Pasted
	var firstRefusal string
	var leftOut []string
	for _, server := range servers {
		if server.Unusable != "" {
			firstRefusal = cmp.Or(firstRefusal, server.Unusable)
			leftOut = append(leftOut, fmt.Sprintf("%s was left out. %s", server.Name, server.Unusable))
			continue
		}
		pasted = append(pasted, view.Pasted{
			Draft: WithEntry(view.Draft{Name: edit.FreeName(current, server.Name)}, server.Entry),
			Notes: e.needs.Mask.Texts(slices.Concat(server.Converted, server.Dropped)),
		})
	}
	if pasted == nil {
		return nil, problem.New(problem.EntryInvalid, "%s", firstRefusal)
	}
	pasted[0].Notes = append(pasted[0].Notes, e.needs.Mask.Texts(leftOut)...)
	return pasted, nil
}

// FromJSON returns the draft with its fields read from JSON that the user typed.
func (e *Editor) FromJSON(draft view.Draft, text string) (view.Draft, error) {
	value, err := jsonedit.ParseValue([]byte(text))
	if err == nil && jsonedit.AsObject(value) == nil {
		err = problem.New(problem.BadInput, "The entry must be a JSON object.")
	}
	return withForm(draft, formOf(draft).Showing(jsonedit.AsObject(value))), err
}
