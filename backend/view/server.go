package view

import (
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

// Details is what the side pane shows of a server.
type Details struct {
	Tools      []Tool    `json:"tools,omitempty"`
	Rules      []RuleUse `json:"rules,omitempty"`
	OtherFiles []string  `json:"otherFiles,omitempty"` // the project overrides that "everywhere" also changes
	Entry      string    `json:"entry"`
	Override   string    `json:"override"`
	Program    string    `json:"program"`
	Identity   string    `json:"identity"` // the server's own name and version
	Protocol   string    `json:"protocol"`
	Folder     string    `json:"folder"`

	CanHideDestructive bool `json:"canHideDestructive"`
}

// A LogLine is one line of a server's log.
type LogLine struct {
	Seq  int          `json:"seq"`
	Time string       `json:"time"`
	Kind logring.Kind `json:"kind"`
	Text string       `json:"text"`
}

// A Draft is the editor's content.
type Draft struct {
	ID     string            `json:"id"` // of the server being edited, or ""
	Name   string            `json:"name"`
	Scope  plan.Scope        `json:"scope"`
	Fields map[string]string `json:"fields"`
	Entry  string            `json:"entry"` // the JSON that Fields are laid over
	Base   string            `json:"base"`  // the JSON as it was when the editor opened

	Workspace    string `json:"workspace,omitempty"`    // the one that the form was opened in
	AllowSecrets bool   `json:"allowSecrets,omitempty"` // in a project's file
	Revealed     bool   `json:"revealed,omitempty"`     // its secrets are not masked

	Keys KeyChoices `json:"keys,omitzero"`

	Choices map[string]Side `json:"choices,omitempty"` // by the ID of a conflict
}

// A Conflict is a value that was changed both in the editor and outside it. A side that removed it has no text.
type Conflict struct {
	ID     string `json:"id"`
	Field  string `json:"field"`
	Mine   string `json:"mine"`
	Theirs string `json:"theirs"`
}

// A Review is the verdict on a draft.
type Review struct {
	Faults map[string]string `json:"faults"` // by field; these prevent saving
	Hints  map[string]string `json:"hints"`
	Entry  string            `json:"entry"`  // the JSON that would be saved
	Target string            `json:"target"` // the command line or the URL

	Keys      KeyReview  `json:"keys"`
	Conflicts []Conflict `json:"conflicts,omitempty"` // saving needs a choice for each

	// CanUseVariables says that ${NAME} could stand in for the secret that a project's file would refuse.
	CanUseVariables bool `json:"canUseVariables"`
}

// Shared is a server as text to pass on.
type Shared struct {
	Text string `json:"text"`
	Note string `json:"note"`
}

// A Trial is the outcome of connecting once.
type Trial struct {
	State        State            `json:"state"`
	Problem      *problem.Problem `json:"problem,omitempty"`
	Tools        []string         `json:"tools,omitempty"`
	Milliseconds int64            `json:"milliseconds"`
}

// An Impact is what else a rename or a removal touches.
type Impact struct {
	Overrides    []string `json:"overrides,omitempty"`    // project files
	SignedIn     bool     `json:"signedIn"`               // with a sign-in of its own
	SharedWith   string   `json:"sharedWith"`             // another server that uses its sign-in, which therefore stays
	EarlierHosts []string `json:"earlierHosts,omitempty"` // where it has sign-ins left from before its URL changed
}

// A Peek is an untrusted project's server, read as data.
type Peek struct {
	Name  string   `json:"name"`
	Lines []string `json:"lines,omitempty"`
}

// A Listing has the shape of `pi mcp list --json`.
type Listing struct {
	Servers []Listed `json:"servers"`
	Errors  []string `json:"errors"`
	Note    string   `json:"note,omitempty"`
}

// Listed is one server in a Listing.
type Listed struct {
	Name         string                 `json:"name"`
	Scope        plan.Scope             `json:"scope"`
	Source       string                 `json:"source"`
	Override     string                 `json:"override,omitempty"`
	Enabled      bool                   `json:"enabled"`
	Exposure     pi.Exposure            `json:"exposure"`
	Transport    string                 `json:"transport"`
	AuthProvider string                 `json:"authProvider,omitempty"`
	State        State                  `json:"state"`
	Tools        []string               `json:"tools"`
	ToolExposure map[string]pi.Exposure `json:"toolExposure,omitempty"`
	Resources    bool                   `json:"resources,omitempty"`
	Error        string                 `json:"error,omitempty"`
}
