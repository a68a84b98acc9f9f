package view

import "patchbay/backend/problem"

// A KeyPlace is where a key's value is kept.
type KeyPlace string

// The places.
const (
	InKeychain KeyPlace = "keychain"
	InFile     KeyPlace = "file"
	InVariable KeyPlace = "variable"
)

// KeyChoices say where saving a draft puts its keys. With none, they are written as given.
type KeyChoices struct {
	// ByDefault sends each newly typed key to the keychain, unless the file is one that a team shares.
	ByDefault bool                `json:"byDefault,omitempty"`
	All       bool                `json:"all,omitempty"`    // send every key there, or fail
	Places    map[string]KeyPlace `json:"places,omitempty"` // what the user chose, by the ID of a DraftKey
}

// A DraftKey is a key in the form: one that is written out, or a command that reads one from the keychain.
type DraftKey struct {
	ID    string   `json:"id"`
	Label string   `json:"label"`
	Place KeyPlace `json:"place"` // once the draft is saved

	StoredAs   string   `json:"storedAs,omitempty"`   // its name, if it is in the keychain now
	SharedWith []string `json:"sharedWith,omitempty"` // the other servers that read that name
	// Problem is why it cannot be read from the keychain, or cannot go there.
	Problem *problem.Problem `json:"problem,omitempty"`
}

// A KeyReview is what saving a draft would do with its secrets, and what teammates could not use.
type KeyReview struct {
	Keys     []DraftKey        `json:"keys,omitempty"`
	Absent   *problem.Problem  `json:"absent,omitempty"` // why there is no keychain
	Inline   string            `json:"inline,omitempty"` // about a secret that Pi cannot read from elsewhere
	Personal []problem.Problem `json:"personal,omitempty"`
}

// A StoredKey is a name in the keychain, or one that a file expects there. It never carries the value.
type StoredKey struct {
	Name    string    `json:"name"`
	Missing bool      `json:"missing"`
	Users   []KeyUser `json:"users"`
}

// A KeyUser is a server that reads a key.
type KeyUser struct {
	Server    string `json:"server"` // "" if its file does not parse
	Source    string `json:"source"`
	Workspace string `json:"workspace,omitempty"` // unless the file is the global one
}
