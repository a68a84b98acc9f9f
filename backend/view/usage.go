package view

// A UsagePeriod is the part of Pi's work that a report covers.
type UsagePeriod struct {
	Days int  `json:"days"` // the last so many times 24 hours
	All  bool `json:"all"`  // every workspace, and not only the open one
}

// Usage is what Pi did with each server.
type Usage struct {
	UsagePeriod
	Sessions int           `json:"sessions"`
	Total    UsageFigures  `json:"total"`
	Servers  []ServerUsage `json:"servers"` // the most used first
	ByDay    []DayUsage    `json:"byDay"`
	Notes    []string      `json:"notes"`   // what could not be read
	Folders  []string      `json:"folders"` // where sessions were looked for
}

// UsageFigures sum up some calls. One that is null has nothing to go on.
type UsageFigures struct {
	Calls    int     `json:"calls"`
	Errors   int     `json:"errors"`
	LastUsed *string `json:"lastUsed"` // RFC 3339

	Direct   int `json:"direct"`
	Deferred int `json:"deferred"`
	Codemode int `json:"codemode"`

	MedianMs  *int `json:"medianMs"`
	SlowestMs *int `json:"slowestMs"`
	// Only results that went to the model have a size; Pi does not record those that went to a script.
	MeanTokens  *int `json:"meanTokens"`
	TotalTokens int  `json:"totalTokens"`

	Failing *Failing `json:"failing,omitempty"`
}

// Failing says that most of the latest calls failed.
type Failing struct {
	Calls  int `json:"calls"`
	Errors int `json:"errors"`
}

// ServerUsage is the use of one server, and of each of its tools that was called.
type ServerUsage struct {
	Name       string `json:"name"`
	ID         string `json:"id,omitempty"` // of its card, if the open workspace has it
	Configured bool   `json:"configured"`
	UsageFigures
	Tools []ToolUsage `json:"tools"`
}

// ToolUsage is the use of one tool.
type ToolUsage struct {
	Name  string `json:"name"`
	Label string `json:"label"` // the name, safe to show
	UsageFigures
}

// DayUsage is one day's calls, in local time.
type DayUsage struct {
	Date   string `json:"date"` // 2027-01-31
	Calls  int    `json:"calls"`
	Errors int    `json:"errors"`
}

// A FailedCall is one that the model made.
type FailedCall struct {
	ID       string `json:"id"`
	Time     string `json:"time"` // RFC 3339
	Server   string `json:"server"`
	ServerID string `json:"serverId,omitempty"` // of its card, if the open workspace has it
	Tool     string `json:"tool"`
	Label    string `json:"label"` // the tool's name, safe to show
	Error    string `json:"error"` // masked
	InScript bool   `json:"inScript"`
}

// UsageProgress says how far Pi's sessions have been read.
type UsageProgress struct {
	Revision int  `json:"revision"` // rises with every change to this
	Stamp    int  `json:"stamp"`    // rises when a report would differ; 0 until there can be one
	Off      bool `json:"off"`
	Percent  int  `json:"percent"` // of a long reading that is under way, or 100
}

// A SuggestionKind is a way to tidy up.
type SuggestionKind string

// The kinds of suggestion.
const (
	SwitchOff    SuggestionKind = "switch-off"
	MakeCodemode SuggestionKind = "make-codemode"
	MakeDirect   SuggestionKind = "make-direct"
)

// A Suggestion is a change that Pi's sessions speak for.
type Suggestion struct {
	ID        string         `json:"id"`
	Kind      SuggestionKind `json:"kind"`
	Server    string         `json:"server"`
	ServerID  string         `json:"serverId"`
	Tools     []string       `json:"tools"` // their names, safe to show
	Title     string         `json:"title"`
	Evidence  string         `json:"evidence"`
	Where     Where          `json:"where"`     // as widely as the evidence allows
	CanNarrow bool           `json:"canNarrow"` // it may also be applied to this project only
	Saving    Saving         `json:"saving"`
}

// A Saving is what a change spares each session in the open workspace. What it adds is negative.
type Saving struct {
	Tokens      int    `json:"tokens"`
	StartMs     int    `json:"startMs"`
	MemoryBytes int64  `json:"memoryBytes"`
	Text        string `json:"text"`
}

// Suggestions are those that the user has not dismissed.
type Suggestions struct {
	Items     []Suggestion `json:"items"`
	Dismissed int          `json:"dismissed"`
	Threshold string       `json:"threshold"` // how much evidence one needs
}

// A ChosenSuggestion is one to apply.
type ChosenSuggestion struct {
	ID    string `json:"id"`
	Where Where  `json:"where"`
}
