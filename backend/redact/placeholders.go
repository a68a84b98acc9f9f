package redact

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// Variable returns a name for the variable that would hold a server's secret.
func (s Secret) Variable(server string) string {
	name := cmp.Or(s.Key, s.Name, "secret")
	if strings.EqualFold(name, "Authorization") {
		name = "token"
	}
	if s.Field != "env" {
		name = server + "_" + strings.Join(wordsOf(strings.TrimPrefix(strings.TrimPrefix(name, "x-"), "X-")), "_")
	}
	return VariableName(name)
}

// VariableName returns text as the name of an environment variable.
func VariableName(text string) string {
	name := strings.ToUpper(strings.Join(strings.FieldsFunc(text, func(char rune) bool {
		return char > unicode.MaxASCII || (!unicode.IsLetter(char) && !unicode.IsDigit(char))
	}), "_"))
	if name == "" || unicode.IsDigit(rune(name[0])) {
		return "_" + name
	}
	return name
}

// Variables says which server reads each variable, so that one service's key never goes to another.
type Variables map[string]reader

type reader struct{ server, key string }

// VariablesIn returns those that the entries of some mcpServers read.
func VariablesIn(sections ...*jsonedit.Object) Variables {
	variables := Variables{}
	for _, servers := range sections {
		for server, entry := range servers.All() {
			jsonedit.MapStrings(entry, func(key, text string) string {
				_, names := pi.ExpandValue(text, func(string) string { return "" })
				for _, name := range names {
					variables[name] = cmp.Or(variables[name], reader{server, key})
				}
				return text
			})
		}
	}
	return variables
}

// claim returns a variable for a secret that nothing else reads.
func (v Variables) claim(server string, secret Secret) string {
	claimant := reader{server, secret.Key}
	name := secret.Variable(server)
	for cmp.Or(v[name], claimant) != claimant {
		name = VariableName(server) + "_" + name
	}
	v[name] = claimant
	return name
}

// An Assignment is a variable that the user must set. Its Note does not show the value.
type Assignment struct{ Name, Value, Note string }

// Replace returns an entry with ${NAME} for the secrets that can be variables.
func (v Variables) Replace(
	server string,
	entry *jsonedit.Object,
	secrets []Secret,
) (replaced *jsonedit.Object, assignments []Assignment) {
	replaced = entry.Clone()
	for _, secret := range secrets {
		section := replaced.Object(secret.Field)
		value := section.Text(secret.Key)
		isReplaced := value != entry.Object(secret.Field).Text(secret.Key) // one value can hold several secrets
		if !secret.CanBeVariable() || value == "" || isReplaced {
			continue
		}
		name := v.claim(server, secret)
		template := "${" + name + "}"
		what := "the value that " + secret.Key + " had"
		if scheme, token, ok := CutScheme(value); ok && secret.Field == "headers" {
			template = scheme + " " + template
			value = token
			what = fmt.Sprintf("what followed %q in %s", scheme, secret.Key)
		}
		if pi.IsLiteral(value) {
			value, _ = pi.ExpandValue(value, func(string) string { return "" })
		}
		section.Set(secret.Key, template)
		note := fmt.Sprintf("Set %s in your shell to %s.", name, what)
		assignments = append(assignments, Assignment{Name: name, Value: value, Note: note})
	}
	return replaced, assignments
}

// WithPlaceholders returns an entry with secrets replaced: by ${NAME} where Pi expands that, and elsewhere by <NAME>.
func WithPlaceholders(server string, entry *jsonedit.Object, secrets []Secret) *jsonedit.Object {
	entry, _ = Variables{}.Replace(server, entry, secrets)
	placeholder := func(secret Secret) string { return "<" + secret.Variable(server) + ">" }
	return jsonedit.AsObject(rewriteWithCopies(entry, placeholder))
}
