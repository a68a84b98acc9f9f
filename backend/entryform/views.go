package entryform

import (
	"maps"

	"patchbay/backend/jsonedit"
)

// A Form is an entry with the texts that are laid over it. The texts can hold more than the entry that they give:
// lines that do not parse, and the fields of the other transport. Its methods keep those.
type Form struct {
	Entry  *jsonedit.Object
	Fields Fields
}

// Showing returns the form once the entry that it gives has been replaced, as by typing in the JSON view.
func (f Form) Showing(edited *jsonedit.Object) Form {
	written, _ := Write(f.Entry, f.Fields)
	texts := maps.Clone(f.Fields)
	follow(texts, Read(written), Read(edited))
	hasTarget := edited.Has("url") || edited.Has("command")
	if transport := transportOf(edited); hasTarget && transport != texts["transport"] {
		// The JSON has chosen the other transport, so what was once typed for that must not add to it.
		texts["transport"] = transport
		copyFields(texts, Read(edited), transport)
	}
	return Form{Entry: edited, Fields: texts}
}

// Map returns the form with its values changed, in the fields of both transports. It serves to mask and reveal secrets.
func (f Form) Map(change func(*jsonedit.Object) *jsonedit.Object) Form {
	mapped := maps.Clone(f.Fields)
	for _, transport := range []string{stdio, http} {
		texts := maps.Clone(f.Fields)
		texts["transport"] = transport
		written, _ := Write(f.Entry, texts)
		follow(texts, Read(written), Read(change(written)))
		copyFields(mapped, texts, transport)
	}
	return Form{Entry: change(f.Entry), Fields: mapped}
}

// follow changes each text whose value differs between two readings of the entry. The others stay as they were typed.
func follow(texts, before, after Fields) {
	for _, f := range fields {
		// Reading moves the bearer header to a field of its own, so the two change together.
		hasNewBearer := f.name == "headers" && before["bearerVar"] != after["bearerVar"]
		if before[f.name] == after[f.name] && !hasNewBearer {
			continue
		}
		switch f.name {
		case "env":
			texts["env"] = envLines.withBadLines(after["env"], texts["env"])
		case "headers":
			texts["headers"] = headerLines.withBadLines(after["headers"], texts["headers"])
			if hasNewBearer || after["bearerVar"] != "" {
				texts["bearerVar"] = after["bearerVar"]
			}
		default:
			texts[f.name] = after[f.name]
		}
	}
}

// copyFields copies the fields that the form shows for a transport.
func copyFields(to, from Fields, transport string) {
	for _, f := range fields {
		if f.transport == "" || f.transport == transport {
			to[f.name] = from[f.name]
		}
	}
	if transport == http {
		to["bearerVar"] = from["bearerVar"]
	}
}
