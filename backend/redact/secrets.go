package redact

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// Shorter values would mask ordinary words and numbers wherever they appear.
const (
	minNamedLength   = 4
	minUnnamedLength = 8
)

// A Secret is text in an entry that must not be shown.
type Secret struct {
	Field   string // the entry's key that holds it
	Key     string // the member of that field, if Pi expands variables in it
	Name    string // the variable, header, flag or parameter, if it has one
	Text    string // as written
	Certain bool   // by its name or shape; otherwise it is masked only to be safe
}

// IsPlainCredential reports whether the secret is a lone token, in which no code or path could hide.
func (s Secret) IsPlainCredential() bool {
	return s.Certain && !strings.ContainsFunc(s.Text, func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune("-_=+", char)
	})
}

var knownToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`\b(?:(?:sk|rk)[-_]|gh[pousr]_|github_pat_|glpat-|xox[abpers]-|AKIA|AIza|hf_|ntn_|lin_api_|eyJ)[\w.\-]{16,}`,
	)
})

// InEntry returns the secrets written in a server entry, valid or not.
func InEntry(entry any) []Secret {
	var found []Secret
	for field, value := range jsonedit.AsObject(entry).All() {
		previous := ""
		jsonedit.MapStrings(value, func(name, text string) string {
			var secrets []Secret
			key := ""
			switch {
			case field == "toolExposure":
			case (field == "env" || field == "headers") && name == "": // wrongly a list of NAME=value
				secrets = append(inTemplate(name, text), inArgument("", text)...)
			case field == "env" || field == "headers" || name == "clientSecret":
				secrets = inTemplate(name, text)
				if _, isCommand := pi.ValueCommand(text); !isCommand {
					key = name
				}
			case field == "args" || field == "command":
				secrets, previous = inArgument(previous, text), text
			case IsSecretName(name) || (name == "" && IsSecretName(field)):
				secrets = InValue(field+name, text)
			default:
				secrets = inText(text)
			}
			for _, secret := range secrets {
				if secret.Field, secret.Key = field, key; !slices.Contains(defaultPasswords, secret.Text) {
					found = append(found, secret)
				}
			}
			return text
		})
	}
	return found
}

// A $ in the middle of a word is more likely part of a password than a variable.
var strayDollar = sync.OnceValue(
	func() *regexp.Regexp { return regexp.MustCompile(`^[^$]*(?:[^\s$:_/=-]\$|[^\s$]\$[A-Z_\d]*[a-z])`) },
)

func inTemplate(name, value string) []Secret {
	if command, ok := pi.ValueCommand(value); ok {
		return inArgument("", command)
	}
	if !pi.IsLiteral(value) &&
		(!IsSecretName(name) || strings.Contains(value, "${") || !strayDollar().MatchString(value)) {
		return inText(value)
	}
	return InValue(name, value)
}

// InValue returns the secrets in the final value of a variable or header. Any
// value counts unless it is plainly something else.
func InValue(name, value string) []Secret {
	if _, token, ok := cutScheme(value); ok {
		return []Secret{{Name: name, Text: token, Certain: true}}
	}
	if IsSecretName(name) && !isPath(name, value) && !isIdentifier(name, value) && len(value) >= minNamedLength &&
		value != "true" &&
		value != "false" {
		return []Secret{{Name: name, Text: value, Certain: true}}
	}
	secrets := inText(value)
	for i := range secrets {
		secrets[i].Name = name
	}
	isAddress := strings.Contains(value, "://") || !strings.ContainsFunc(value, unicode.IsLetter)
	if len(secrets) == 0 && len(value) >= minUnnamedLength && !isPath(name, value) && !isWord(value, 13) && !isAddress {
		return []Secret{{Name: name, Text: value}}
	}
	return secrets
}

// isWord reports whether text is lower-case letters alone, and shorter than a length.
func isWord(text string, length int) bool {
	return len(text) < length && !strings.ContainsFunc(text, func(char rune) bool { return !unicode.IsLower(char) })
}

// cutScheme splits a value such as "Bearer TOKEN".
func cutScheme(value string) (scheme, token string, ok bool) {
	scheme, token, ok = strings.Cut(value, " ")
	return scheme, strings.TrimSpace(
			token,
		), ok &&
			slices.Contains([]string{"bearer", "basic", "token"}, strings.ToLower(scheme))
}

// inArgument looks at an argument, or a whole command line, and the word before it.
func inArgument(previous, argument string) []Secret {
	if flag := strings.TrimLeft(
		previous,
		"-",
	); flag != previous && !strings.Contains(flag, "=") && IsSecretName(flag) &&
		isBareValue(argument) {
		return InValue(flag, argument)
	}
	if user, password, _ := strings.Cut(
		argument,
		":",
	); (previous == "-u" || previous == "--user") && user != password && !isNumber(password) && !isWord(password, minUnnamedLength) &&
		!strings.ContainsAny(argument, `/\`) {
		return part("password", password, true)
	}
	if embedded := inJSON(argument); len(embedded) > 0 {
		return embedded
	}
	// A value with spaces may be one password, or end at the first space of a command line.
	found := inAssignment(argument)
	for _, secret := range append(inConnectionString(argument), inWords(argument)...) {
		if !slices.ContainsFunc(found, func(other Secret) bool { return other.Text == secret.Text }) {
			found = append(found, secret)
		}
	}
	if len(found) > 0 || len(strings.Fields(argument)) > 1 {
		return found
	}
	secrets := inText(argument)
	if len(secrets) == 0 && !strings.ContainsAny(argument, `/\@`) && looksRandom(argument) {
		return []Secret{{Text: argument[strings.LastIndexByte(strings.TrimRight(argument, "="), '=')+1:]}}
	}
	return secrets
}

// inAssignment reads NAME=value or Name: value, alone or as the value of a --flag=.
func inAssignment(text string) []Secret {
	i := strings.IndexAny(text, "=:")
	if i <= 0 || strings.ContainsAny(text[:i], " /") {
		return nil
	}
	name, value := text[:i], strings.TrimSpace(text[i+1:])
	if IsSecretName(name) && isBareValue(value) {
		return InValue(strings.TrimLeft(name, "-"), value)
	}
	if strings.HasPrefix(name, "-") && !strings.HasPrefix(value, "-") {
		return append(inJSON(value), inAssignment(value)...)
	}
	return nil
}

// inWords reads text of several words as a command line.
func inWords(text string) []Secret {
	words := strings.Fields(text)
	if len(words) < 2 {
		return nil
	}
	var secrets []Secret
	previous := ""
	for _, word := range words {
		if word = strings.Trim(word, `"'`); strings.EqualFold(previous, "bearer") {
			previous = "--bearer"
		}
		secrets, previous = append(secrets, inArgument(previous, word)...), word
	}
	return secrets
}

func inJSON(text string) []Secret {
	if !strings.HasPrefix(text, "{") {
		return nil
	}
	embedded, _ := jsonedit.ParseValue([]byte(text))
	return InEntry(embedded)
}

func isBareValue(text string) bool {
	return !strings.HasPrefix(text, "-") && !strings.HasPrefix(text, "$") && !strings.Contains(text, "${")
}

// inText finds well-known tokens, and the credentials in a URL, a connection string or embedded JSON.
func inText(text string) []Secret {
	if len(text) < minUnnamedLength {
		return nil
	}
	var secrets []Secret
	for _, token := range knownToken().FindAllString(text, -1) {
		secrets = append(secrets, Secret{Text: token, Certain: true})
	}
	secrets = slices.Concat(secrets, inJSON(text), inConnectionString(text))
	if _, rest, ok := strings.Cut(text, "://"); ok {
		secrets = append(secrets, inURL(rest)...)
	}
	return secrets
}

// looksRandom reports whether text is long and switches between letters and digits as names do not.
func looksRandom(text string) bool {
	switches := 0
	for i := 1; i < len(text); i++ {
		if a, b := rune(
			text[i-1],
		), rune(
			text[i],
		); (unicode.IsDigit(a) && unicode.IsLetter(b)) ||
			(unicode.IsLetter(a) && unicode.IsDigit(b)) {
			switches++
		}
	}
	return len(text) >= 16 && switches >= 5
}

// spellings returns the forms in which a secret may come back from a server.
func spellings(secret string) []string {
	decoded, _ := url.QueryUnescape(secret)
	expanded, _ := pi.ExpandValue(secret, func(string) string { return "" })
	quoted := jsonedit.Quote(secret)
	forms := []string{secret, url.QueryEscape(secret), quoted[1 : len(quoted)-1], decoded}
	if pi.IsLiteral(secret) {
		forms = append(forms, expanded)
	}
	for line := range strings.Lines(secret) { // logs are handled a line at a time
		if line = strings.TrimSpace(line); len(line) >= 2*minUnnamedLength {
			forms = append(forms, line)
		}
	}
	return slices.DeleteFunc(forms, func(form string) bool { return len(form) < minNamedLength })
}
