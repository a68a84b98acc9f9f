package entryform

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// bearerHeader matches the line of the headers that the field "bearerVar" stands for.
var bearerHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^Authorization: Bearer \$\{([A-Za-z_]\w*)\}$\n?`)
})

// Read returns the fields that show an entry.
func Read(entry *jsonedit.Object) Fields {
	texts := Fields{"transport": transportOf(entry), "bearerVar": ""}
	for _, f := range fields {
		texts[f.name] = f.textIn(entry)
	}
	if match := bearerHeader().FindStringSubmatch(texts["headers"]); match != nil {
		texts["bearerVar"] = match[1]
		texts["headers"] = strings.TrimSpace(strings.Replace(texts["headers"], match[0], "", 1))
	}
	return texts
}

func transportOf(entry *jsonedit.Object) string {
	hasAddress := entry.Text("url") != "" && entry.Text("type") != stdio
	if hasAddress || (entry.Has("url") && !entry.Has("command")) {
		return http
	}
	return stdio
}

// Write returns a copy of an entry with the fields laid over it, and what is
// wrong with any of them. A field that was not touched is left exactly as it is,
// unless it is what makes the entry invalid.
func Write(entry *jsonedit.Object, texts Fields) (written *jsonedit.Object, faults Fields) {
	w := writer{entry: entry.Clone(), texts: texts, faults: Fields{}}
	shown := Read(entry)
	transportChanged := texts["transport"] != shown["transport"]
	bearerChanged := texts["bearerVar"] != shown["bearerVar"]
	if transportChanged {
		w.entry.Delete("type")
	}
	for _, f := range fields {
		touched := texts[f.name] != shown[f.name] || (f.name == "headers" && bearerChanged)
		if touched || (transportChanged && f.transport != "") {
			w.write(f)
		}
	}
	w.mendTypes()
	return w.entry, w.faults
}

// A writer lays the form's texts over one entry.
type writer struct {
	entry         *jsonedit.Object
	texts, faults Fields
}

// write puts one field into the entry. A field of the other transport is removed.
func (w writer) write(f field) {
	text := w.texts[f.name]
	if f.transport != "" && f.transport != w.texts["transport"] {
		text = ""
	} else if f.name == "headers" {
		text = w.headersWithBearer()
	}
	if err := f.put(w.entry, text); err != nil {
		w.faults[f.name] = err.Error()
	}
}

// mendTypes writes again each field that Pi rejects, which turns a value of the wrong type, such as a number in env,
// into the text that the form showed for it. Pi reports one fault at a time, hence the rounds.
func (w writer) mendTypes() {
	for range fields {
		_, invalid := pi.Validate("name", w.entry)
		if invalid == nil {
			return
		}
		if invalid.Field == "type" && w.entry.Text("type") != "sse" {
			w.entry.Delete("type")
		}
		for _, f := range fields {
			if f.name == invalid.Field || strings.HasPrefix(f.name, invalid.Field+".") {
				w.write(f)
			}
		}
	}
}

// headersWithBearer returns the text of the headers, with the line for "bearerVar" if that field is sound.
func (w writer) headersWithBearer() string {
	headers := w.texts["headers"]
	variable := strings.TrimSpace(w.texts["bearerVar"])
	if variable == "" {
		return headers
	}
	line := "Authorization: Bearer ${" + strings.Trim(variable, "${}") + "}"
	if !bearerHeader().MatchString(line) {
		w.faults["bearerVar"] = "Enter the name of a variable, such as API_TOKEN, not the token itself."
		return headers
	}
	if strings.Contains("\n"+strings.ToLower(headers), "\nauthorization:") {
		w.faults["bearerVar"] = "The headers already set Authorization."
		return headers
	}
	return headers + "\n" + line
}

// Check adds to faults what Pi would reject in an entry, under the field that shows it or else "json".
func Check(entry *jsonedit.Object, transport string, faults Fields) {
	_, invalid := pi.Validate("name", entry)
	switch {
	case transport == http && entry.Text("url") == "":
		faults["url"] = "Enter the server's URL."
	case transport != http && entry.Text("command") == "":
		faults["command"] = "Enter the program to run."
	case invalid != nil:
		if name := fieldShowing(invalid.Field); faults[name] == "" {
			faults[name] = invalid.Reason
		}
	}
}

// fieldShowing returns the name of the field that shows a path of the entry, or "json" if only that view does.
func fieldShowing(path string) string {
	for _, f := range fields {
		if f.name == path || f.name == path+".provider" {
			return f.name
		}
	}
	return "json"
}

// FirstFault returns one of the faults as an error, or nil. It is always the same one: the first by field name.
func FirstFault(faults Fields) error {
	if len(faults) == 0 {
		return nil
	}
	first := slices.Min(slices.Collect(maps.Keys(faults)))
	return problem.New(problem.EntryInvalid, "%s", faults[first])
}
