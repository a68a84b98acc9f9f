package redact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// Literals returns the secrets in an entry that are likely enough to keep out of a repository.
func Literals(entry any) []Secret {
	return slices.DeleteFunc(InEntry(entry), func(secret Secret) bool {
		return !secret.Certain && (!looksRandom(secret.Text) || isIdentifier(secret.Key, secret.Text))
	})
}

// CanBeVariable reports whether the secret stands where Pi expands variables.
func (s Secret) CanBeVariable() bool { return s.Key != "" }

// Label names a secret without showing it.
func (s Secret) Label() string { return cmp.Or(s.Key, s.Field) }

// variable returns a name for the variable that would hold a server's secret.
func (s Secret) variable(server string) string {
	name := cmp.Or(s.Key, s.Name, "secret")
	if strings.EqualFold(name, "Authorization") {
		name = "token"
	}
	if s.Field != "env" {
		name = server + "_" + strings.TrimPrefix(strings.ToLower(name), "x-")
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

// Variables says whose each variable is, so that one service's key never goes to another.
type Variables map[string]owner

type owner struct{ server, key string }

// VariablesIn returns those that the entries of some mcpServers read.
func VariablesIn(sections ...*jsonedit.Object) Variables {
	variables := Variables{}
	for _, servers := range sections {
		for server, entry := range servers.All() {
			jsonedit.MapStrings(entry, func(key, text string) string {
				_, names := pi.ExpandValue(text, func(string) string { return "" })
				for _, name := range names {
					variables[name] = cmp.Or(variables[name], owner{server, key})
				}
				return text
			})
		}
	}
	return variables
}

func (v Variables) claim(server string, secret Secret) string {
	claimant, name := owner{server, secret.Key}, secret.variable(server)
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
		if !secret.CanBeVariable() || value == "" || value != entry.Object(secret.Field).Text(secret.Key) {
			continue
		}
		name := v.claim(server, secret)
		template, what := "${"+name+"}", "the value that "+secret.Key+" had"
		if scheme, token, ok := cutScheme(value); ok && secret.Field == "headers" {
			template, value, what = scheme+" "+template, token, fmt.Sprintf(
				"what followed %q in %s",
				scheme,
				secret.Key,
			)
		}
		if pi.IsLiteral(value) {
			value, _ = pi.ExpandValue(value, func(string) string { return "" })
		}
		section.Set(secret.Key, template)
		assignments = append(
			assignments,
			Assignment{name, value, fmt.Sprintf("Set %s in your shell to %s.", name, what)},
		)
	}
	return replaced, assignments
}

// WithPlaceholders returns an entry with secrets replaced: by ${NAME} where Pi expands that, and elsewhere by <NAME>.
func WithPlaceholders(server string, entry *jsonedit.Object, secrets []Secret) *jsonedit.Object {
	var pairs []string
	for _, secret := range slices.SortedFunc(slices.Values(secrets), func(a, b Secret) int { return longestFirst(a.Text, b.Text) }) {
		if secret.Text != "" {
			pairs = append(pairs, secret.Text, "<"+secret.variable(server)+">")
		}
	}
	replacer := strings.NewReplacer(pairs...)
	entry, _ = Variables{}.Replace(server, entry, secrets)
	return jsonedit.AsObject(jsonedit.MapStrings(entry, func(_, text string) string { return replacer.Replace(text) }))
}
