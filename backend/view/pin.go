package view

import (
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

// A PackageRunner is the program that fetches a server's package.
type PackageRunner string

// The runners.
const (
	NPX PackageRunner = "npx"
	UVX PackageRunner = "uvx"
)

// A Pinning says how firmly an entry fixes its package.
type Pinning string

// The degrees of pinning.
const (
	Floating  Pinning = "floating"  // the runner chooses a version at each start
	Exact     Pinning = "exact"     // the arguments hold a version
	Installed Pinning = "installed" // the entry starts an install directly
)

// A PinStep is what is being done to a server that is being pinned or updated.
type PinStep string

// The steps.
const (
	PinWaiting    PinStep = "waiting"
	PinAsking     PinStep = "asking"   // the registry, for the newest version
	PinStarting   PinStep = "starting" // the server as it is, to learn its version and tools
	PinQueued     PinStep = "queued"   // behind another install of the same version
	PinInstalling PinStep = "installing"
	PinTesting    PinStep = "testing"
	PinFinished   PinStep = "finished" // until the others of its request have finished too
)

// A ServerPackage is what a server runs.
type ServerPackage struct {
	Name     string        `json:"name"`
	Version  string        `json:"version"` // "" while it floats; a Cost then has the one that runs
	Runner   PackageRunner `json:"runner"`
	Pinning  Pinning       `json:"pinning"`
	IsPinned bool          `json:"isPinned"` // pinning would change nothing more
}

// PinWork is the progress of pinning or updating one server.
type PinWork struct {
	CardID string  `json:"cardId"`
	Name   string  `json:"name"`
	Step   PinStep `json:"step"`
}

// Pinned reports a request to pin some servers. Those that worked share one Undo.
type Pinned struct {
	Done     Done         `json:"done"`
	Failures []PinFailure `json:"failures,omitempty"`
}

// A PinFailure is a server that was left as it was, and why.
type PinFailure struct {
	CardID  string          `json:"cardId"`
	Name    string          `json:"name"`
	Problem problem.Problem `json:"problem"`
}

// A Release is a pinned server's version beside the newest.
type Release struct {
	CardID   string           `json:"id"`
	Name     string           `json:"name"`
	Scope    plan.Scope       `json:"scope"`
	Package  string           `json:"package"`
	Current  string           `json:"current"`
	Latest   string           `json:"latest"` // "" if the registry gave no answer
	Outdated bool             `json:"outdated"`
	Problem  *problem.Problem `json:"problem,omitempty"`
}

// An Update is the difference that a new version would make. Only the release is filled in if there is none.
type Update struct {
	Release   Release    `json:"release"`
	Tools     []Tool     `json:"tools,omitempty"` // those that are new, changed or removed
	Unchanged int        `json:"unchanged"`
	DeadRules []DeadRule `json:"deadRules,omitempty"`

	// LeavesRange says so if the new version is outside the range that the server asked for before it was pinned.
	LeavesRange string `json:"leavesRange,omitempty"`

	// OldFailure says why the version in use did not start. Its tools are then those last seen, if any.
	OldFailure *problem.Problem `json:"oldFailure,omitempty"`

	TokensBefore  int `json:"tokensBefore"` // of all its tools that are not hidden, if they were declared
	TokensAfter   int `json:"tokensAfter"`
	RequestTokens int `json:"requestTokens"` // how many more are in every request; below 0 if fewer
}

// A DeadRule is one that decides some tool now, and would decide none.
type DeadRule struct {
	Rule Rule   `json:"rule"`
	Path string `json:"path"`
}

// A Cost is what one running server takes.
type Cost struct {
	CardID    string `json:"cardId"`
	Memory    int64  `json:"memory"` // bytes, with its children
	Processes int    `json:"processes"`
	Version   string `json:"version"` // of the package that runs, if that can be told
}

// A SessionCost is what a Pi session takes to start the servers of this workspace.
type SessionCost struct {
	Servers   int      `json:"servers"`
	StartMs   int64    `json:"startMs"` // of the slowest, since Pi starts them together
	Slowest   string   `json:"slowest"`
	Memory    int64    `json:"memory"`
	Processes int      `json:"processes"`
	Unknown   []string `json:"unknown,omitempty"`  // the servers that are not connected, and so not counted
	Pinnable  []string `json:"pinnable,omitempty"` // the IDs of those that would start faster if pinned
}
