package editor

import (
	"patchbay/backend/edit"
	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// WithEntry returns a draft whose fields and JSON show an entry.
func WithEntry(draft view.Draft, entry *jsonedit.Object) view.Draft {
	return withForm(draft, entryform.Form{Entry: entry, Fields: entryform.Read(entry)})
}

func withForm(draft view.Draft, form entryform.Form) view.Draft {
	draft.Fields = form.Fields
	draft.Entry = jsonedit.Pretty(form.Entry)
	return draft
}

func formOf(draft view.Draft) entryform.Form {
	return entryform.Form{Entry: entryOf(draft.Entry), Fields: draft.Fields}
}

// entryOf parses JSON that a draft carries, which Patchbay itself wrote.
func entryOf(text string) *jsonedit.Object {
	value, _ := jsonedit.ParseValue([]byte(text))
	return jsonedit.AsObject(value).Clone()
}

// A reading is a draft understood.
type reading struct {
	shown  *jsonedit.Object // with masks, as the form has it
	entry  *jsonedit.Object
	server pi.Server
	faults entryform.Fields
}

func (e *Editor) read(draft view.Draft) reading {
	read := reading{entry: jsonedit.NewObject()}
	read.shown, read.faults = entryform.Write(entryOf(draft.Entry), draft.Fields)
	for key, value := range read.shown.All() {
		plain, err := e.needs.Mask.Secrets.Unveil(value)
		read.entry.Set(key, plain)
		if err != nil {
			read.faults[fieldWithSecret(key)] = err.Error()
		}
	}
	entryform.Check(read.entry, draft.Fields["transport"], read.faults)
	read.server, _ = pi.Validate(draft.Name, read.entry)
	return read
}

// fieldWithSecret returns the field in which the secret under one of an entry's keys is typed.
func fieldWithSecret(key string) string {
	if key == "oauth" {
		return "oauth.clientSecret"
	}
	return key
}

// merged returns the draft's changes on top of the entry as a plan has it. A new server has nothing to merge with.
func (e *Editor) merged(current *plan.Plan, draft view.Draft, mine *jsonedit.Object) (merge, error) {
	if draft.ID == "" {
		return merge{entry: mine}, nil
	}
	server, err := edit.Editable(current, draft.ID)
	if err != nil {
		return merge{entry: mine}, errGone
	}
	base := e.unveil(entryOf(draft.Base))
	return mergeEntries(base, mine, jsonedit.AsObject(server.Entry), draft.Choices), nil
}

var errGone = problem.New(problem.NotFound,
	"The server was removed or renamed outside Patchbay, so nothing was written.")

func (e *Editor) veil(entry *jsonedit.Object) *jsonedit.Object {
	return jsonedit.AsObject(e.needs.Mask.Secrets.Veil(entry))
}

// unveil leaves a mask that was partly edited as it is; read reports it.
func (e *Editor) unveil(entry *jsonedit.Object) *jsonedit.Object {
	plain, _ := e.needs.Mask.Secrets.Unveil(entry)
	return jsonedit.AsObject(plain)
}

// showing returns what makes an entry fit to show in a draft.
func (e *Editor) showing(draft view.Draft) func(*jsonedit.Object) *jsonedit.Object {
	if draft.Revealed {
		return e.unveil
	}
	return e.veil
}
