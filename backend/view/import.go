package view

import "patchbay/backend/plan"

// A Source is a file in which another client lists servers.
type Source struct {
	Client  string `json:"client"`
	Path    string `json:"path"`
	Servers int    `json:"servers"` // -1 if it was not read, being in an untrusted workspace
	Fault   string `json:"fault,omitempty"`
}

// An ImportStatus says how a server stands to the file that it would go in.
type ImportStatus string

// The statuses.
const (
	ImportNew        ImportStatus = "new"
	ImportPresent    ImportStatus = "present"
	ImportClash      ImportStatus = "clash"
	ImportMigration  ImportStatus = "migration"
	ImportNeedsInput ImportStatus = "needs-input"
	ImportUnusable   ImportStatus = "unusable"
)

// An ImportAction is what to do with a server.
type ImportAction string

// The actions.
const (
	DoImport  ImportAction = "import"
	DoSkip    ImportAction = "skip"
	DoRename  ImportAction = "rename" // import it beside the one that is there, under a free name
	DoReplace ImportAction = "replace"
)

// An ImportOfferKind names another form in which a server can arrive.
type ImportOfferKind string

// The kinds of offer.
const (
	NoOffer      ImportOfferKind = ""
	OfferHTTP    ImportOfferKind = "try-http"    // a legacy SSE server, at its host's /mcp
	OfferBridge  ImportOfferKind = "mcp-remote"  // a legacy SSE server, through mcp-remote
	OfferNative  ImportOfferKind = "native-http" // a server behind mcp-remote, reached by Pi itself
	OfferEnvFile ImportOfferKind = "env-file"    // with the variables of its envFile in the entry
)

// An ImportRequest says what to import, and holds the user's choices by each item's ID or key.
type ImportRequest struct {
	Path         string                     `json:"path"`            // "" for all the sources found
	Scope        plan.Scope                 `json:"scope,omitempty"` // with none, the open project's files go into it
	Actions      map[string]ImportAction    `json:"actions"`
	Offers       map[string]ImportOfferKind `json:"offers"`
	Answers      []ImportAnswer             `json:"answers,omitempty"`
	UseVariables bool                       `json:"useVariables"`   // in place of secrets, in a project
	Keys         KeyPlace                   `json:"keys,omitempty"` // for the rest; with none, the file
}

// An ImportAnswer is the value for a variable that stands where Pi expands none.
type ImportAnswer struct {
	Server   string `json:"server"` // the item's ID
	Variable string `json:"variable"`
	Value    string `json:"value"`
}

// An ImportPreview is what an import would do. For all the sources at once, each item says where it is from and goes.
type ImportPreview struct {
	Client      string       `json:"client"`
	Source      string       `json:"source"`
	Destination string       `json:"destination"`
	Scope       plan.Scope   `json:"scope,omitempty"`
	Servers     []ImportItem `json:"servers"`
	InPlace     bool         `json:"inPlace"`
	Warnings    []string     `json:"warnings,omitempty"`
	Diff        string       `json:"diff,omitempty"`    // of a migration in place
	Refusal     string       `json:"refusal,omitempty"` // why it cannot go ahead
	Digest      string       `json:"digest"`            // of all that the user is agreeing to

	KeyCount         int  `json:"keyCount,omitempty"`         // how many keys the request's place is for
	LeavesProject    bool `json:"leavesProject,omitempty"`    // the open project's file is bound for the global one
	RefusedForSecret bool `json:"refusedForSecret,omitempty"` // the refusal is of a secret bound for a project
}

// An ImportItem is one server in a preview.
type ImportItem struct {
	ID      string         `json:"id"`  // unique in the preview
	Key     string         `json:"key"` // its name in the source
	Name    string         `json:"name"`
	Client  string         `json:"client"`
	Source  string         `json:"source"`
	Scope   plan.Scope     `json:"scope"`
	Target  string         `json:"target"`
	Entry   string         `json:"entry"`
	Status  ImportStatus   `json:"status"`
	Action  ImportAction   `json:"action"`
	Actions []ImportAction `json:"actions" ts_type:"ImportAction[]"`

	Reason       string   `json:"reason,omitempty"`
	Converted    []string `json:"converted,omitempty"`
	Dropped      []string `json:"dropped,omitempty"`
	Warnings     []string `json:"warnings,omitempty"` // why it may not work as it did
	Questions    []string `json:"questions,omitempty"`
	HoldsSecrets bool     `json:"holdsSecrets,omitempty"`

	Match       string   `json:"match,omitempty"`       // the user's server that it is, or that has its name
	Differences []string `json:"differences,omitempty"` // the fields in which that one differs
	Diff        string   `json:"diff,omitempty"`        // what replacing that one changes

	Offers []ImportOffer   `json:"offers,omitempty"`
	Offer  ImportOfferKind `json:"offer,omitempty"` // the one taken
}

// An ImportOffer is a change that may help a server, and that is made only on request.
type ImportOffer struct {
	Kind   ImportOfferKind `json:"kind"`
	Label  string          `json:"label"`
	Detail string          `json:"detail"`
}

// An ExportTarget is a client that servers can be written for.
type ExportTarget struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Exported is servers as another client writes them.
type Exported struct {
	Text   string   `json:"text"`
	Notes  []string `json:"notes,omitempty"`  // what the client cannot express, and what is left to fill in
	Places []string `json:"places,omitempty"` // the files that the text can go in
}

// Pasted is a server found in pasted text.
type Pasted struct {
	Draft Draft      `json:"draft"`
	Scope plan.Scope `json:"scope,omitempty"` // the one that the text asks for
	Notes []string   `json:"notes,omitempty"`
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

// An OfferInput is a value that the user supplies.
type OfferInput struct {
	Name        string   `json:"name"`
	Label       string   `json:"label"`
	Hint        string   `json:"hint"`
	Default     string   `json:"default"`
	Placeholder string   `json:"placeholder"`
	Secret      bool     `json:"secret"`
	Choices     []string `json:"choices,omitempty"`
	Optional    bool     `json:"optional"`
}
