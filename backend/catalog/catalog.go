// Package catalog lists servers that can be added by name: those that ship with Patchbay, and the MCP Registry's.
package catalog

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/view"
)

//go:embed bundled.json
var bundledJSON []byte

// An Entry is a server that can be added. Fill says what its template holds.
type Entry struct {
	ID          string          `json:"id,omitempty"`
	Name        string          `json:"name"`
	Title       string          `json:"title"`
	Category    string          `json:"category,omitempty"`
	Featured    bool            `json:"featured,omitempty"`
	Description string          `json:"description"`
	Docs        string          `json:"docs,omitempty"`
	Template    json.RawMessage `json:"entry"`
	Inputs      []Input         `json:"inputs,omitempty"`
	Deprecated  bool            `json:"deprecated,omitempty"`

	names, text string // in lower case, for search
}

// An Input is a value that the user supplies.
type Input struct {
	Name        string   `json:"name"`
	Label       string   `json:"label"`
	Hint        string   `json:"hint,omitempty"`
	Default     string   `json:"default,omitempty"`     // the field starts with it
	Placeholder string   `json:"placeholder,omitempty"` // an example, or what the server assumes without a value
	Secret      bool     `json:"secret,omitempty"`
	Choices     []string `json:"choices,omitempty"`
	Optional    bool     `json:"optional,omitempty"`
	MayBeFlag   bool     `json:"mayBeFlag,omitempty"` // "true" passes its flag with no value
}

// Shown returns the input as the form needs it.
func (i Input) Shown() view.OfferInput {
	if i.Secret {
		i.Hint = hintWith(i.Hint, "Enter it, or $NAME to read it from a variable.")
	}
	return view.OfferInput{
		Name:        i.Name,
		Label:       i.Label,
		Hint:        i.Hint,
		Default:     i.Default,
		Placeholder: i.Placeholder,
		Secret:      i.Secret,
		Choices:     i.Choices,
		Optional:    i.Optional,
	}
}

// hintWith returns a hint, which may lack its full stop, followed by a sentence.
func hintWith(hint, sentence string) string {
	if hint == "" {
		return sentence
	}
	return strings.TrimSuffix(hint, ".") + ". " + sentence
}

// Bundled returns the entries that ship with Patchbay.
var Bundled = sync.OnceValue(func() []Entry {
	var entries []Entry
	if err := json.Unmarshal(bundledJSON, &entries); err != nil {
		panic(err) // it is part of the program
	}
	for i := range entries {
		entries[i].ID = entries[i].Name
	}
	return indexed(entries)
})

func indexed(entries []Entry) []Entry {
	for i := range entries {
		entry := &entries[i]
		entry.names = strings.ToLower(entry.Title + " " + entry.Name)
		entry.text = entry.names + strings.ToLower(" "+entry.ID+" "+entry.Category+" "+entry.Description)
	}
	return entries
}

// Search returns up to limit entries that hold every word of a query, those that have them in their name first.
func Search(entries []Entry, query string, limit int) (found []Entry, total int) {
	words := strings.Fields(strings.ToLower(query))
	holdsAll := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var described []Entry
	for i := range entries {
		entry := &entries[i]
		if !holdsAll(entry.text) {
			continue
		}
		total++
		if len(found) < limit && holdsAll(entry.names) {
			found = append(found, *entry)
		} else if len(described) < limit {
			described = append(described, *entry)
		}
	}
	found = append(found, described...)
	return found[:min(len(found), limit)], total
}
