package editor

import (
	"cmp"
	"fmt"
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/entryform"
	"patchbay/backend/importer"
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
			if server.Offers != nil {
				server.Unusable += " Try its host's /mcp, or import it from a file to reach it through mcp-remote."
			}
			firstRefusal = cmp.Or(firstRefusal, server.Unusable)
			leftOut = append(leftOut, fmt.Sprintf("%s was left out. %s", server.Name, server.Unusable))
			continue
		}
		pasted = append(pasted, view.Pasted{
			Draft: WithEntry(view.Draft{Name: edit.FreeName(current, server.Name)}, server.Entry),
			Scope: server.Scope,
			Notes: e.notesOn(server),
		})
	}
	if pasted == nil {
		return nil, problem.New(problem.EntryInvalid, "%s", firstRefusal)
	}
	pasted[0].Notes = append(pasted[0].Notes, e.needs.Mask.Texts(leftOut)...)
	return pasted, nil
}

func (e *Editor) notesOn(server importer.Server) []string {
	return e.needs.Mask.Texts(slices.Concat(server.Converted, server.Dropped, server.Warnings))
}

// FromJSON returns the draft with its fields read from JSON that the user typed. A whole snippet is converted as a
// paste is, and gives its name to a draft that has none.
func (e *Editor) FromJSON(draft view.Draft, text string) (view.Pasted, error) {
	current := e.needs.Plan()
	server, err := e.needs.Machine(current).Typed(text)
	if err != nil {
		return view.Pasted{}, err
	}
	if draft.Name == "" && server.Name != "" {
		draft.Name = edit.FreeName(current, server.Name)
	}
	return view.Pasted{Draft: withForm(draft, formOf(draft).Showing(server.Entry)), Notes: e.notesOn(server)}, nil
}

// Split returns the draft with the arguments and variables in its command moved to their own fields.
func (e *Editor) Split(draft view.Draft) (view.Draft, error) {
	form := formOf(draft)
	entry, _ := entryform.Write(form.Entry, form.Fields) // the form keeps the lines that do not parse
	split := e.needs.Machine(e.needs.Plan()).Split(entry)
	if split == nil {
		return draft, problem.New(problem.BadInput, "The command is not one simple line, so it cannot be split.").
			Try("Leave out pipes, && and $( ).")
	}
	return withForm(draft, form.Showing(split)), nil
}
