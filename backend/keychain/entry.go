package keychain

import (
	"iter"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
)

// A Slot is a place in an entry where Pi runs a !command: a member of env or headers, or oauth's clientSecret.
type Slot struct{ Field, Key string }

// In returns the slot's value in an entry.
func (s Slot) In(entry *jsonedit.Object) string { return entry.Object(s.Field).Text(s.Key) }

// With returns a copy of an entry with another value in the slot.
func (s Slot) With(entry *jsonedit.Object, value string) *jsonedit.Object {
	return entry.Clone().Set(s.Field, entry.Object(s.Field).Clone().Set(s.Key, value))
}

// Slots yields each slot of an entry that holds text, and that text.
func Slots(entry *jsonedit.Object) iter.Seq2[Slot, string] {
	return func(yield func(Slot, string) bool) {
		for _, field := range []string{"env", "headers", "oauth"} {
			for key, member := range entry.Object(field).All() {
				value, isText := member.(string)
				if isText && (field != "oauth" || key == "clientSecret") && !yield(Slot{field, key}, value) {
					return
				}
			}
		}
	}
}

// Commands yields the slots of an entry whose keys are in the keychain.
func Commands(entry *jsonedit.Object) iter.Seq2[Slot, Command] {
	return func(yield func(Slot, Command) bool) {
		for slot, value := range Slots(entry) {
			if command, ok := Parse(value); ok && !yield(slot, command) {
				return
			}
		}
	}
}

// A Key is a secret that is written out in a slot.
type Key struct {
	Slot
	Scheme string // such as Bearer. It stays in the file, so that one token can serve a header and a variable.
	Value  string // as the server gets it, after the scheme
}

// Literals returns the keys that are written out in an entry's slots. A slot that also reads a variable or runs
// a command is left out, since a stored value cannot do that.
func Literals(entry *jsonedit.Object) (keys []Key) {
	for slot, value := range Slots(entry) {
		if !pi.IsLiteral(value) || len(redact.Literals(slot.With(nil, value))) == 0 {
			continue
		}
		key := Key{Slot: slot}
		key.Value, _ = pi.ExpandValue(value, func(string) string { return "" })
		scheme, token, hasScheme := redact.CutScheme(key.Value)
		if hasScheme && slot.Field == "headers" {
			key.Scheme = scheme
			key.Value = token
		}
		keys = append(keys, key)
	}
	return keys
}

// Movable returns those of Literals that a !command can give back exactly.
func Movable(entry *jsonedit.Object) (keys []Key) {
	for _, key := range Literals(entry) {
		if key.Check() == nil {
			keys = append(keys, key)
		}
	}
	return keys
}

// Check says why a key cannot be moved, if it cannot.
func (k Key) Check() error { return CheckValue(k.Key, k.Value) }

// Labels names keys without showing them.
func Labels(keys []Key) (labels []string) {
	for _, key := range keys {
		labels = append(labels, key.Key)
	}
	return labels
}

// AsIfMoved returns an entry with a stand-in command for each of some keys, to judge it before they are moved.
func AsIfMoved(entry *jsonedit.Object, keys []Key) *jsonedit.Object {
	for _, key := range keys {
		entry = key.With(entry, Command{Helper: "patchbay-cli", Name: "NAME"}.Value())
	}
	return entry
}

// WithHelper returns an entry whose keychain commands all name one program.
func WithHelper(entry *jsonedit.Object, helper string) *jsonedit.Object {
	revised := entry
	for slot, command := range Commands(entry) {
		command.Helper = helper
		revised = slot.With(revised, command.Value())
	}
	return revised
}

// Literal returns the value that gives a server what a command prints for a key, without the keychain.
func (c Command) Literal(key string) string { return pi.EscapeValue(WithScheme(c.Scheme, key)) }
