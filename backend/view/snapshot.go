// Package view holds the types that cross to the window and to --json. They
// hold no secrets. Lists that may be empty are optional, since nil has no JSON array.
package view

import (
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

// A Snapshot is what the window shows, apart from details fetched on demand.
type Snapshot struct {
	Revision     int       `json:"revision"`
	Ready        bool      `json:"ready"` // the login shell's environment is known
	Demo         bool      `json:"demo"`
	Home         string    `json:"home"`
	Theme        string    `json:"theme"`
	Pane         Pane      `json:"pane"`
	Wrapping     Wrapping  `json:"wrapping"`
	Workspace    Workspace `json:"workspace"`
	Order        []string  `json:"order,omitempty"`   // every card's ID, in Pi's order
	Changed      []Card    `json:"changed,omitempty"` // the cards that are newer than the revision asked for
	Notices      []Notice  `json:"notices,omitempty"`
	FileProblems int       `json:"fileProblems"`
	Activity     Activity  `json:"activity"`

	Dividers map[string]float64 `json:"dividers,omitempty"` // where the user has left those of the workbench
}

// Pane is how the user has left the side pane.
type Pane struct {
	Share    float64 `json:"share"` // of the width, in percent; 0 until it is resized
	Expanded bool    `json:"expanded"`
}

// Wrapping says in which logs long lines are wrapped.
type Wrapping struct {
	Log    bool `json:"log"`    // the side pane's
	Output bool `json:"output"` // the workbench's
}

// Activity is the work under way that features show in the window.
type Activity struct {
	Call            *Call     `json:"call,omitempty"`
	ResourceChanges int       `json:"resourceChanges"` // counts those of the watched resource
	ListChanges     int       `json:"listChanges"`     // counts those of the tools, resources and prompts on show
	Workbench       Workbench `json:"workbench"`
	Synced          int       `json:"synced"` // Registry entries read by the sync under way
	SignIn          *SignIn   `json:"signIn,omitempty"`
	Pins            []PinWork `json:"pins,omitempty"`
}

// IsUsing reports whether the user is working with a server's session.
func (a Activity) IsUsing(id string) bool { return a.Workbench.CardID == id }

// A Workspace is the open folder and the trust in it.
type Workspace struct {
	Path    string     `json:"path"`
	Parent  string     `json:"parent"`
	Trusted bool       `json:"trusted"`
	Basis   plan.Basis `json:"basis"`
	Folder  string     `json:"folder"` // that the saved decision names
	Gated   []string   `json:"gated,omitempty"`
	Recent  []string   `json:"recent,omitempty"`
}

// A Notice is a problem that belongs to no one server.
type Notice struct {
	Path    string          `json:"path"`
	Problem problem.Problem `json:"problem"`
	FixID   string          `json:"fixId"` // the finding whose fix would mend it, or ""
}

// A Card is one server.
type Card struct {
	ID          string      `json:"id"`
	Name        string      `json:"name"`
	Scope       plan.Scope  `json:"scope"`
	Source      string      `json:"source"`
	HTTP        bool        `json:"http"`
	Target      string      `json:"target"`  // the command line or the URL
	Subject     string      `json:"subject"` // its host, or its command without folders
	Title       string      `json:"title"`   // what the server calls itself, for want of a description
	Description string      `json:"description"`
	Enabled     bool        `json:"enabled"`
	Exposure    pi.Exposure `json:"exposure"`

	Overridden []string `json:"overridden,omitempty"` // the fields that the project sets
	Extension  string   `json:"extension"`            // that registers it
	Shadowed   bool     `json:"shadowed"`             // a file's entry overrides it
	Replaces   string   `json:"replaces"`             // the ID of the global entry whose place it takes
	LastGood   bool     `json:"lastGood"`
	Invalid    bool     `json:"invalid"`

	State        State            `json:"state"`
	Hold         Hold             `json:"hold"`
	Retrying     bool             `json:"retrying"`
	RestingSince int64            `json:"restingSince"` // when its process was stopped, in epoch ms; else 0
	Problem      *problem.Problem `json:"problem,omitempty"`
	FixID        string           `json:"fixId"` // the finding whose fix would mend Problem, or ""
	Warnings     []string         `json:"warnings,omitempty"`
	Account      *Account         `json:"account,omitempty"` // only if it uses OAuth

	Package  *ServerPackage `json:"package,omitempty"` // if it runs one through npx or uvx, or did before it was pinned
	WhyNoPin string         `json:"whyNoPin"`          // if it has no package
	StartMs  int64          `json:"startMs"`           // from its start to its tools; 0 unless it is connected

	Actions  []Action `json:"actions,omitempty"` // all that the user may do with it now
	NextStep Action   `json:"nextStep"`          // the one that its state calls for
	Places   Places   `json:"places"`

	ToolCount    int    `json:"toolCount"`
	ExposedCount int    `json:"exposedCount"`
	Chips        []Chip `json:"chips,omitempty"`
	LastSeen     bool   `json:"lastSeen"` // the tools are remembered, not live
	HasResources bool   `json:"hasResources"`
	HasPrompts   bool   `json:"hasPrompts"`
	CanWatch     bool   `json:"canWatch"`
	ChangeCount  int    `json:"changeCount"`
	DetailStamp  int    `json:"detailStamp"` // changes when the details need fetching again
}

// Places say where a change to each of a server's values goes, unless the user chooses.
type Places struct {
	Enabled  Where `json:"enabled"`
	Exposure Where `json:"exposure"`
	Rules    Where `json:"rules"`
}

// A Chip is one of a card's first tools.
type Chip struct {
	Name     string      `json:"name"`
	Exposure pi.Exposure `json:"exposure"`
}

// A Match is a card that a search found, with the tools that matched.
type Match struct {
	ID        string `json:"id"`
	ToolCount int    `json:"toolCount"`
	Chips     []Chip `json:"chips,omitempty"`
}

// Done reports a change.
type Done struct {
	Message string   `json:"message"`
	UndoID  int      `json:"undoId"`           // 0 if there is nothing to undo
	RedoID  int      `json:"redoId,omitempty"` // after an Undo
	CardID  string   `json:"cardId"`
	Backup  string   `json:"backup,omitempty"`
	Files   []string `json:"files,omitempty"`
	Notes   []Note   `json:"notes,omitempty"`
	Applies string   `json:"applies,omitempty"` // when a running Pi follows
}

// A Note is a consequence of a change that its message does not tell.
type Note struct {
	Kind NoteKind `json:"kind"`
	Text string   `json:"text"`
}
