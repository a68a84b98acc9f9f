// Package entryform turns a server entry into the text fields of the editor, and back.
package entryform

import (
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// Fields maps a field's name, which is its path in the entry, to its text. Two
// are not paths: "transport" (stdio or http) and "bearerVar".
type Fields = map[string]string

type field struct {
	name      string
	transport string // "" for both
	read      func(value any) string
	parse     func(text string) (any, error)
}

func parseText(text string) (any, error) { return strings.TrimSpace(text), nil }

func parseNumber(text string) (any, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return nil, errors.New("Enter a number.")
	}
	return jsonedit.Number(number), nil
}

var (
	envLines    = pairLines{"=", "KEY=value"}
	headerLines = pairLines{": ", "Header: value"}

	fields = []field{
		{"command", "stdio", textOf, parseText},
		{"args", "stdio", readList, parseList},
		{"env", "stdio", envLines.read, envLines.parse},
		{"cwd", "stdio", textOf, parseText},
		{"url", "http", textOf, parseText},
		{"headers", "http", headerLines.read, headerLines.parse},
		{"oauth.clientId", "http", textOf, parseText},
		{"oauth.clientSecret", "http", textOf, parseText},
		{"oauth.scope", "http", textOf, parseText},
		{"oauth.callbackPort", "http", textOf, parseNumber},
		{"oauth.callbackUrl", "http", textOf, parseText},
		{"oauth.clientName", "http", textOf, parseText},
		{"oauth.clientRegistration", "http", textOf, parseText},
		{"oauth.authServerMetadataUrl", "http", textOf, parseText},
		{"auth.provider", "http", textOf, parseText},
		{"exposure", "", textOf, parseText},
		{"description", "", textOf, parseText},
		{"timeout", "", textOf, parseNumber},
		{"protocol", "", textOf, parseText},
	}

	// Defaults are not written: Pi drops the first, and Pi 1.4 rejects the last.
	defaults = Fields{"exposure": "codemode", "protocol": "auto", "oauth.clientRegistration": "auto"}

	bearerHeader = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^Authorization: Bearer \$\{([A-Za-z_]\w*)\}$\n?`)
	})
)

// Read returns the fields that show an entry.
func Read(entry *jsonedit.Object) Fields {
	texts := read(entry)
	texts["bearerVar"] = ""
	if match := bearerHeader().FindStringSubmatch(texts["headers"]); match != nil {
		texts["bearerVar"], texts["headers"] = match[1], strings.TrimSpace(
			strings.Replace(texts["headers"], match[0], "", 1),
		)
	}
	return texts
}

func read(entry *jsonedit.Object) Fields {
	texts := Fields{"transport": "stdio"}
	if (entry.Text("url") != "" && entry.Text("type") != "stdio") || (entry.Has("url") && !entry.Has("command")) {
		texts["transport"] = "http"
	}
	for _, f := range fields {
		value := entry.Get(f.name)
		if parent, key, nested := strings.Cut(f.name, "."); nested {
			value = entry.Object(parent).Get(key)
		}
		if texts[f.name] = f.read(
			value,
		); texts[f.name] == "" ||
			(f.name == "exposure" && value == "codemode-deferred") {
			texts[f.name] = defaults[f.name]
		}
	}
	return texts
}

// Write returns a copy of an entry with the fields laid over it, and what is
// wrong with any of them. A field that was not touched is left exactly as it is,
// unless it is what makes the entry invalid.
func Write(entry *jsonedit.Object, texts Fields) (written *jsonedit.Object, faults Fields) {
	written, faults = entry.Clone(), Fields{}
	shown := Read(entry)
	transport := texts["transport"]
	if transport != shown["transport"] {
		written.Delete("type")
	}
	write := func(f field) {
		text := texts[f.name]
		if f.name == "headers" && transport == "http" {
			text = withBearer(text, strings.TrimSpace(texts["bearerVar"]), faults)
		}
		if f.transport != "" && f.transport != transport {
			text = ""
		}
		if err := put(written, f, text); err != nil {
			faults[f.name] = err.Error()
		}
	}
	for _, f := range fields {
		touched := texts[f.name] != shown[f.name] || (f.name == "headers" && texts["bearerVar"] != shown["bearerVar"])
		if touched || (transport != shown["transport"] && f.transport != "") {
			write(f)
		}
	}
	for range fields { // each round mends one wrong type, such as a number in env
		_, invalid := pi.Validate("name", written)
		if invalid == nil {
			break
		}
		if invalid.Field == "type" && written.Text("type") != "sse" {
			written.Delete("type")
		}
		for _, f := range fields {
			if f.name == invalid.Field || strings.HasPrefix(f.name, invalid.Field+".") {
				write(f)
			}
		}
	}
	return written, faults
}

func withBearer(headers, variable string, faults Fields) string {
	if variable == "" {
		return headers
	}
	line := "Authorization: Bearer ${" + strings.Trim(variable, "${}") + "}"
	if !bearerHeader().MatchString(line) {
		faults["bearerVar"] = "Enter the name of a variable, such as API_TOKEN, not the token itself."
	} else if strings.Contains("\n"+strings.ToLower(headers), "\nauthorization:") {
		faults["bearerVar"] = "The headers already set Authorization."
	}
	if faults["bearerVar"] != "" {
		return headers
	}
	return headers + "\n" + line
}

func put(entry *jsonedit.Object, f field, text string) error {
	holder, key := entry, f.name
	if parent, inner, nested := strings.Cut(f.name, "."); nested {
		holder, key = entry.Object(parent).Clone(), inner
		defer func() {
			if entry.Set(parent, holder); holder.Len() == 0 {
				entry.Delete(parent)
			}
		}()
	}
	if strings.TrimSpace(text) == "" || text == defaults[f.name] {
		holder.Delete(key)
		return nil
	}
	value, err := f.parse(text)
	if err == nil {
		holder.Set(key, value)
	}
	return err
}

// Check adds to faults what Pi would reject in an entry, under the field that shows it or else "json".
func Check(entry *jsonedit.Object, transport string, faults Fields) {
	if transport == "http" && entry.Text("url") == "" {
		faults["url"] = "Enter the server's URL."
	} else if transport != "http" && entry.Text("command") == "" {
		faults["command"] = "Enter the program to run."
	} else if _, invalid := pi.Validate("name", entry); invalid != nil {
		at := "json"
		for _, f := range fields {
			if f.name == invalid.Field || f.name == invalid.Field+".provider" {
				at = f.name
			}
		}
		if faults[at] == "" {
			faults[at] = invalid.Reason
		}
	}
}

// FirstFault returns one of the faults as an error, or nil.
func FirstFault(faults Fields) error {
	if len(faults) == 0 {
		return nil
	}
	return problem.New(problem.EntryInvalid, "%s", faults[slices.Min(slices.Collect(maps.Keys(faults)))])
}
