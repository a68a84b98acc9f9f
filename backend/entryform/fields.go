// Package entryform turns a server entry into the text fields of the editor, and back.
package entryform

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"patchbay/backend/jsonedit"
)

// Fields maps a field's name, which is its path in the entry, to its text. Two
// are not paths: "transport" (stdio or http) and "bearerVar".
type Fields = map[string]string

// The values of the field "transport".
const (
	stdio = "stdio"
	http  = "http"
)

// A field says how one member of an entry is shown as text, and read back.
type field struct {
	name      string
	transport string // "" for both
	read      func(value any) string
	parse     func(text string) (any, error) // with an error, the value is the sound part of the text, or nil
}

var (
	envLines    = pairLines{separator: "=", example: "KEY=value", takesShellQuotes: true}
	headerLines = pairLines{separator: ": ", example: "Header: value"}
)

var fields = []field{
	{"command", stdio, textOf, parseText},
	{"args", stdio, readList, parseList},
	{"env", stdio, envLines.read, envLines.parse},
	{"cwd", stdio, textOf, parseText},
	{"url", http, textOf, parseText},
	{"headers", http, headerLines.read, headerLines.parse},
	{"oauth.clientId", http, textOf, parseText},
	{"oauth.clientSecret", http, textOf, parseText},
	{"oauth.scope", http, textOf, parseText},
	{"oauth.callbackPort", http, textOf, parseNumber},
	{"oauth.callbackUrl", http, textOf, parseText},
	{"oauth.clientName", http, textOf, parseText},
	{"oauth.clientRegistration", http, textOf, parseText},
	{"oauth.authServerMetadataUrl", http, textOf, parseText},
	{"auth.provider", http, textOf, parseText},
	{"exposure", "", textOf, parseText},
	{"description", "", textOf, parseText},
	{"timeout", "", textOf, parseNumber},
	{"protocol", "", textOf, parseText},
}

// defaults are shown for absent fields and never written: Pi itself drops the default exposure, and Pi 1.4 rejects an
// explicit "auto" for clientRegistration.
var defaults = Fields{"exposure": "codemode", "protocol": "auto", "oauth.clientRegistration": "auto"}

func parseText(text string) (any, error) { return strings.TrimSpace(text), nil }

func parseNumber(text string) (any, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return nil, errors.New("Enter a number.")
	}
	return jsonedit.Number(number), nil
}

// textIn returns the field's text for an entry.
func (f field) textIn(entry *jsonedit.Object) string {
	value := entry.Get(f.name)
	if parent, key, isNested := strings.Cut(f.name, "."); isNested {
		value = entry.Object(parent).Get(key)
	}
	text := f.read(value)
	isDefaultAlias := f.name == "exposure" && value == "codemode-deferred"
	if text == "" || isDefaultAlias {
		return defaults[f.name]
	}
	return text
}

// put writes the field's text into an entry. A section, such as oauth, goes when its last member does.
func (f field) put(entry *jsonedit.Object, text string) error {
	parent, key, isNested := strings.Cut(f.name, ".")
	if !isNested {
		return f.putAt(entry, f.name, text)
	}
	section := entry.Object(parent).Clone()
	err := f.putAt(section, key, text)
	if section.Len() == 0 {
		entry.Delete(parent)
	} else {
		entry.Set(parent, section)
	}
	return err
}

// putAt sets a key to the value that text stands for. Blank text and the default remove the key.
func (f field) putAt(object *jsonedit.Object, key, text string) error {
	if strings.TrimSpace(text) == "" || text == defaults[f.name] {
		object.Delete(key)
		return nil
	}
	value, err := f.parse(text)
	if value != nil {
		object.Set(key, value)
	}
	return err
}
