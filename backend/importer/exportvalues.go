package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
)

// variableMark brackets a variable's name in text that has been expanded for a look at its parts.
const variableMark = "\x00"

// partsOf splits one of Pi's values into literal text, at even places, and the names of variables, at odd ones.
func partsOf(value string) []string {
	marked, _ := pi.ExpandValue(value, func(name string) string { return variableMark + name + variableMark })
	return strings.Split(marked, variableMark)
}

// variableAfter returns the variable's name, if a value is some text and then one variable, or else "".
func variableAfter(text, value string) string {
	if parts := partsOf(value); len(parts) == 3 && parts[0] == text && parts[2] == "" {
		return parts[1]
	}
	return ""
}

// withoutSecrets returns an entry with a variable for each secret that can be one, and <NAME> for the others.
func (e *export) withoutSecrets(entry *jsonedit.Object, variables redact.Variables) *jsonedit.Object {
	secrets := redact.InEntry(entry)
	replaced, assignments := variables.Replace(e.name, entry, secrets)
	for _, assignment := range assignments {
		if e.client.dialect.variable != "" || e.client.dialect.namesVariables {
			e.omit("secrets", "%s", assignment.Note)
		}
	}
	inline := slices.DeleteFunc(secrets, redact.Secret.CanBeVariable)
	for _, secret := range inline {
		if entry.Object(secret.Field) == nil { // in a section, it is part of a command, which is not exported
			e.omit("secrets", "A secret in %s became a stand-in in angle brackets. Fill it in.", secret.Field)
		}
	}
	return redact.WithPlaceholders(e.name, replaced, inline)
}

func (e *export) writeVariable(variable pi.Pair) {
	d := e.client.dialect
	variable = e.withoutCommand("env", variable)
	if d.namesVariables && variableAfter("", variable.Value) == variable.Name {
		e.entry.Set("env_vars", jsonedit.List(append(e.entry.Texts("env_vars"), variable.Name)))
		return
	}
	putAt(e.entry, e.value("env", variable), cmp.Or(d.envKey, "env"), variable.Name)
}

func (e *export) writeHeader(header pi.Pair) {
	d := e.client.dialect
	header = e.withoutCommand("headers", header)
	token := variableAfter("Bearer ", header.Value)
	whole := variableAfter("", header.Value)
	switch {
	case d.namesVariables && header.Name == "Authorization" && token != "":
		e.entry.Set("bearer_token_env_var", token)
	case d.namesVariables && whole != "":
		putAt(e.entry, whole, "env_http_headers", header.Name)
	default:
		putAt(e.entry, e.value("headers", header), d.headersKey, header.Name)
	}
}

// withoutCommand returns a pair with a variable in place of a shell command, which no other client runs.
func (e *export) withoutCommand(field string, pair pi.Pair) pi.Pair {
	if _, isCommand := pi.ValueCommand(pair.Value); !isCommand {
		return pair
	}
	name := redact.VariableName(pair.Name)
	if field == "headers" {
		name = redact.VariableName(e.name + " " + pair.Name)
	}
	e.omit(field, "Pi gets %s from a shell command, which %s cannot. %s stands for it.", pair.Name, e.client.Name, name)
	return pi.Pair{Name: pair.Name, Value: "${" + name + "}"}
}

// value returns one of Pi's values in the client's syntax. For a client with no variables, each becomes <NAME>.
func (e *export) value(field string, pair pi.Pair) string {
	parts := partsOf(e.withoutCommand(field, pair).Value)
	for i, part := range parts {
		switch format := e.client.dialect.variable; {
		case i%2 == 0:
			parts[i] = e.literal(field, part)
		case format == "":
			parts[i] = "<" + part + ">"
			e.omit(field, "%s reads no variable there. Fill in <%s>.", e.client.Name, part)
		default:
			parts[i] = fmt.Sprintf(format, part)
		}
	}
	return strings.Join(parts, "")
}

// literal returns text that Pi passes as it is, with a note if the client would take part of it for a variable.
func (e *export) literal(field, text string) string {
	if expression := e.client.expression(); expression != nil && expression.MatchString(text) {
		e.omit(field, "%s would expand part of %s that Pi passes as it is, and has no way to escape it.",
			e.client.Name, field)
	}
	return text
}

// path returns a command, an argument or a folder, with a leading ~ as the client writes the home folder.
func (e *export) path(field, text string) string {
	if text == "~" || strings.HasPrefix(text, "~/") {
		return cmp.Or(e.client.dialect.home, e.machine.Home) + e.literal(field, text[1:])
	}
	return e.literal(field, text)
}
