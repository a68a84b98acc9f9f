package pi

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/http/httpguts"

	"patchbay/backend/problem"
)

// A reference is $$, $!, ${anything} or $NAME. Braces around a non-name stay literal.
var reference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$(?:([$!])|\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*)|\{[^}]*\})`)
})

// ValueCommand returns the shell command of a value that starts with !.
func ValueCommand(value string) (command string, ok bool) { return strings.CutPrefix(value, "!") }

// ExpandValue expands the variables in an env, header or client secret value,
// and names those that are unset or empty, which Pi treats as an error.
func ExpandValue(value string, getenv func(string) string) (expanded string, unset []string) {
	if !strings.Contains(value, "$") {
		return value, nil
	}
	expanded = reference().ReplaceAllStringFunc(value, func(match string) string {
		groups := reference().FindStringSubmatch(match)
		name := cmp.Or(groups[2], groups[3])
		if name == "" {
			return cmp.Or(groups[1], match)
		}
		if getenv(name) == "" {
			unset = append(unset, name)
		}
		return getenv(name)
	})
	return expanded, unset
}

// IsLiteral reports whether a value holds no variable and no command.
func IsLiteral(value string) bool {
	_, variables := ExpandValue(value, func(string) string { return "" })
	return len(variables) == 0 && !strings.HasPrefix(value, "!")
}

// EscapeValue returns the value that expands to exactly literal.
func EscapeValue(literal string) string {
	escaped := strings.ReplaceAll(literal, "$", "$$")
	if strings.HasPrefix(escaped, "!") {
		return "$" + escaped
	}
	return escaped
}

// CheckHeader fails on a header that Pi cannot send. It quotes no part that could be a credential.
func CheckHeader(name, value string) error {
	if name == "" || strings.ContainsFunc(name, func(char rune) bool { return !httpguts.IsTokenRune(char) }) {
		return problem.New(problem.EntryInvalid, "A header's name is empty, or holds a space, a colon or the like.").
			Try("Keep the name and the value apart.")
	}
	if strings.ContainsFunc(value, func(char rune) bool { return char > unicode.MaxLatin1 }) {
		return problem.New(problem.EntryInvalid, "The header %s holds a character that HTTP cannot carry.", name).
			Try("Look for typographic quotes or dots from a copy.")
	}
	return nil
}
