package editor

import (
	"slices"

	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/view"
)

// WithEntry returns a draft whose fields and JSON show an entry.
func WithEntry(draft view.Draft, entry *jsonedit.Object) view.Draft {
	draft.Fields = entryform.Read(entry)
	draft.Entry = jsonedit.Pretty(entry)
	return draft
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

// rebased returns the latest draft of a server, with the changes that the user made in an earlier one.
func rebased(mine, latest view.Draft) view.Draft {
	base, myEntry, merged := entryOf(mine.Base), entryOf(mine.Entry), entryOf(latest.Entry)
	for field, original := range entryform.Read(base) {
		if mine.Fields[field] != original {
			latest.Fields[field] = mine.Fields[field]
		}
	}
	// The JSON view reaches keys that have no field.
	for _, key := range slices.Concat(base.Keys(), myEntry.Keys()) {
		if value, kept := myEntry.Lookup(key); !kept {
			merged.Delete(key)
		} else if !jsonedit.Equal(value, base.Get(key)) {
			merged.Set(key, value)
		}
	}
	latest.Name = mine.Name
	latest.Scope = mine.Scope
	latest.Workspace = mine.Workspace
	latest.Entry = jsonedit.Pretty(merged)
	return latest
}
