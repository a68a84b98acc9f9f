package view

import "patchbay/backend/plan"

// A Source is a file in which another client lists servers.
type Source struct {
	Client  string `json:"client"`
	Path    string `json:"path"`
	Servers int    `json:"servers"` // -1 if it was not read, being in an untrusted workspace
	Fault   string `json:"fault,omitempty"`
}

// An ImportRequest is a file and the user's choices about it, by each server's name in that file.
type ImportRequest struct {
	Path         string            `json:"path"`
	Scope        plan.Scope        `json:"scope"`
	Actions      map[string]string `json:"actions"`
	Answers      []ImportAnswer    `json:"answers,omitempty"`
	UseVariables bool              `json:"useVariables"` // in place of secrets, in a project
}

// An ImportAnswer is the value for a variable that stands where Pi expands none.
type ImportAnswer struct {
	Server   string `json:"server"`
	Variable string `json:"variable"`
	Value    string `json:"value"`
}

// An ImportPreview is what an import would do.
type ImportPreview struct {
	Client      string       `json:"client"`
	Source      string       `json:"source"`
	Destination string       `json:"destination"`
	Servers     []ImportItem `json:"servers"`
	InPlace     bool         `json:"inPlace"`
	Diff        string       `json:"diff,omitempty"`    // of a migration in place
	Refusal     string       `json:"refusal,omitempty"` // why it cannot go ahead
	Digest      string       `json:"digest"`            // of all that the user is agreeing to

	RefusedForSecret bool `json:"refusedForSecret,omitempty"` // the refusal is of a secret bound for a project
}

// An ImportItem is one server in a preview.
type ImportItem struct {
	Key          string   `json:"key"` // its name in the source
	Name         string   `json:"name"`
	Target       string   `json:"target"`
	Entry        string   `json:"entry"`
	Status       string   `json:"status"` // new, present, clash, migration, needs-input or unusable
	Action       string   `json:"action"`
	Actions      []string `json:"actions"`
	Reason       string   `json:"reason,omitempty"`
	Converted    []string `json:"converted,omitempty"`
	Dropped      []string `json:"dropped,omitempty"`
	Questions    []string `json:"questions,omitempty"`
	HoldsSecrets bool     `json:"holdsSecrets,omitempty"`
}

// Pasted is a server found in pasted text.
type Pasted struct {
	Draft Draft    `json:"draft"`
	Notes []string `json:"notes,omitempty"`
}

// Listings are the results of a catalog search.
type Listings struct {
	Entries  []Offer `json:"entries,omitempty"`
	Total    int     `json:"total"`
	Known    int     `json:"known"`    // in the whole list
	SyncedAt int64   `json:"syncedAt"` // epoch milliseconds, or 0
}

// An Offer is a catalog entry.
type Offer struct {
	ID          string       `json:"id"`
	Title       string       `json:"title"`
	Category    string       `json:"category"`
	Description string       `json:"description"`
	Docs        string       `json:"docs"`
	Runner      string       `json:"runner"` // "" for a hosted server
	Missing     bool         `json:"missing"`
	Installed   bool         `json:"installed"`
	Unreviewed  bool         `json:"unreviewed"`
	Deprecated  bool         `json:"deprecated"`
	Inputs      []OfferInput `json:"inputs,omitempty"`
}

// An OfferInput is a value that the user must supply.
type OfferInput struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Hint    string   `json:"hint"`
	Default string   `json:"default"`
	Secret  bool     `json:"secret"`
	Choices []string `json:"choices,omitempty"`
}
