package redact

import (
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// InEntry returns the secrets written in a server entry, valid or not.
func InEntry(entry any) []Secret {
	var found []Secret
	Rewrite(entry, func(secret Secret) string {
		found = append(found, secret)
		return secret.Text
	})
	return found
}

// Literals returns the secrets in an entry that are likely enough to keep out of a repository.
func Literals(entry any) []Secret {
	return slices.DeleteFunc(InEntry(entry), func(secret Secret) bool { return !secret.Certain })
}

// InValue returns the secrets in the final value of a variable or header.
func InValue(name, value string) []Secret {
	return secretsAt(value, inValue(name, value, 0))
}

// secretsAt returns the secrets at some places in a text that is part of no entry.
func secretsAt(text string, spans []span) []Secret {
	var secrets []Secret
	for _, found := range merge(spans) {
		secrets = append(secrets, Secret{Name: found.name, Text: text[found.start:found.end], Certain: found.certain})
	}
	return secrets
}

// Rewrite returns a copy of an entry in which each secret, and no other text, is what replace makes of it.
func Rewrite(entry any, replace func(Secret) string) any {
	object := jsonedit.AsObject(entry)
	if object == nil {
		return rewriter{field: "command", replace: replace}.value("", entry) // most likely a bare command line
	}
	rewritten := jsonedit.NewObject()
	for field, value := range object.All() {
		fields := rewriter{field: field, command: object.Text("command"), replace: replace}
		rewritten.Set(field, fields.value("", value))
	}
	return rewritten
}

// A rewriter replaces the secrets under one field of an entry.
type rewriter struct {
	field   string
	command string // the entry's program, which says what some short flags mean
	replace func(Secret) string
}

// value rewrites a value whose nearest key within the field is name.
func (r rewriter) value(name string, value any) any {
	switch value := value.(type) {
	case *jsonedit.Object:
		rewritten := jsonedit.NewObject()
		for key, member := range value.All() {
			rewritten.Set(key, r.value(key, member))
		}
		return rewritten
	case []any:
		return r.list(name, value)
	case string:
		return r.text(name, value)
	}
	return value
}

// list reads a list as the words of a command line, unless its name says that each item is a secret.
func (r rewriter) list(name string, items []any) []any {
	words := make([]string, len(items))
	for i, item := range items {
		words[i], _ = item.(string)
	}
	holdsSecrets := IsSecretName(name) || IsSecretName(r.field)
	places := inWords(r.command, words, 0)
	rewritten := make([]any, len(items))
	for i, item := range items {
		if words[i] == "" || holdsSecrets {
			rewritten[i] = r.value(name, item)
		} else {
			rewritten[i] = r.splice(words[i], places[i], "")
		}
	}
	return rewritten
}

func (r rewriter) text(name, text string) string {
	expands := r.field == "env" || r.field == "headers" || (r.field == "oauth" && name == "clientSecret")
	command, isCommand := pi.ValueCommand(text)
	switch {
	case r.field == "toolExposure":
		return text
	case expands && name != "" && isCommand:
		return r.splice(text, shift(inCommandValue(name, command), len("!")), "")
	case expands && name != "":
		return r.splice(text, inTemplate(name, text), name)
	case expands || r.field == "command" || r.field == "args":
		return r.splice(text, inWord(text, 0), "")
	case IsSecretName(name):
		return r.splice(text, inValue(name, text, 0), "")
	case name == "" && IsSecretName(r.field):
		return r.splice(text, inValue(r.field, text, 0), "")
	}
	return r.splice(text, inText(text, 0), "")
}

// splice replaces the secrets at some places in a text.
func (r rewriter) splice(text string, spans []span, key string) string {
	if len(spans) == 0 {
		return text
	}
	var spliced strings.Builder
	copied := 0
	for _, found := range merge(spans) {
		spliced.WriteString(text[copied:found.start])
		spliced.WriteString(r.replace(Secret{
			Field:   r.field,
			Key:     key,
			Name:    found.name,
			Text:    text[found.start:found.end],
			Certain: found.certain,
		}))
		copied = found.end
	}
	return spliced.String() + text[copied:]
}
