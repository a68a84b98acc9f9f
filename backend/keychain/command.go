package keychain

import (
	"path"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// A Command is a value of Pi's that has Patchbay print a key.
type Command struct {
	Helper string // the program
	Name   string
	Scheme string // such as Bearer, printed before the key: a command is all of a header's value
}

var (
	commandShape = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^!\s*(\S.*?) secret get (` + namePattern + `)(?: --scheme ([A-Za-z]+))?\s*$`)
	})
	plainPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w/:.+-]+$`) })
)

// Value returns the command as an entry holds it, quoted for Pi's shell on this system.
func (c Command) Value() string { return c.valueOn(runtime.GOOS) }

func (c Command) valueOn(system string) string {
	value := "!" + quote(c.Helper, system) + " secret get " + c.Name
	if c.Scheme != "" {
		value += " --scheme " + c.Scheme
	}
	return value
}

// quote returns a path as one word. On Windows Pi uses bash where there is one and otherwise cmd, so the word must
// suit both: forward slashes within double quotes do. Only bash can be given a $ or a backtick.
func quote(program, system string) string {
	if system == "windows" {
		program = strings.ReplaceAll(program, `\`, "/")
		if !strings.ContainsAny(program, "$`") {
			return `"` + program + `"`
		}
	}
	if plainPath().MatchString(program) {
		return program
	}
	return "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
}

// Parse recognises a value that does nothing but print a key.
func Parse(value string) (Command, bool) {
	const longest = 4096 // a path cannot be longer, and the shell parser recurses
	if !strings.HasPrefix(value, "!") || len(value) > longest || !strings.Contains(value, " secret get ") {
		return Command{}, false
	}
	match := commandShape().FindStringSubmatch(value)
	if match == nil {
		return Command{}, false
	}
	helper, ok := unquote(match[1])
	if !ok || !isHelper(helper) {
		return Command{}, false
	}
	return Command{Helper: helper, Name: match[2], Scheme: match[3]}, true
}

// unquote returns the text of one shell word in which nothing is substituted. A leading ~ stays.
func unquote(source string) (text string, ok bool) {
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(source)) {
		if err != nil || ok {
			return "", false
		}
		text, ok = literal(word.Parts, `\`)
		if !ok {
			return "", false
		}
	}
	return text, ok
}

// literal joins the parts of a word, without an escape that stands outside quotes.
func literal(parts []syntax.WordPart, escape string) (string, bool) {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(strings.ReplaceAll(part.Value, escape, ""))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			inner, ok := literal(part.Parts, "")
			if !ok {
				return "", false
			}
			text.WriteString(inner)
		default:
			return "", false
		}
	}
	return text.String(), true
}

// isHelper reports whether a program is named as Patchbay's are.
func isHelper(program string) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(strings.ReplaceAll(program, `\`, "/"))), "patchbay")
}

// WithScheme returns what a command prints for a key. A key that was stored with its scheme does not get it twice.
func WithScheme(scheme, key string) string {
	if scheme == "" || strings.HasPrefix(strings.ToLower(key), strings.ToLower(scheme)+" ") {
		return key
	}
	return scheme + " " + key
}
