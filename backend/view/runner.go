package view

import (
	"patchbay/backend/logring"
	"patchbay/backend/problem"
)

// A Finding is one entry of the Problems list.
type Finding struct {
	ID       string   `json:"id"`
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	Cause    string   `json:"cause"`
	Evidence string   `json:"evidence"`
	Remedy   string   `json:"remedy"`
	Server   string   `json:"server"`
	CardID   string   `json:"cardId"`
	Path     string   `json:"path"`
	Fix      string   `json:"fix"` // its label, or ""

	CanReinstall bool `json:"canReinstall,omitempty"` // whether installing its pinned server again may mend it
}

// A FixPreview is what a fix would change.
type FixPreview struct {
	Finding Finding `json:"finding"`
	Diff    string  `json:"diff"`
	Digest  string  `json:"digest"`
}

// A Workbench is how the workbench stands.
type Workbench struct {
	CardID string `json:"cardId"` // of the server that it is open on, or ""
	Held   bool   `json:"held"`   // the server may still have open what the user's requests opened
}

// A Runnable is a tool as the workbench lists it.
type Runnable struct {
	Name        string `json:"name"` // exact, for calls
	Label       string `json:"label"`
	Description string `json:"description"`
	ReadOnly    bool   `json:"readOnly"`
	Destructive bool   `json:"destructive"`
}

// A ToolForm is a tool with its arguments as a form.
type ToolForm struct {
	ID         string   `json:"id"` // changes with the schema
	Tool       Runnable `json:"tool"`
	Form       Form     `json:"form"`
	Start      Filled   `json:"start"`
	Definition string   `json:"definition"` // as JSON, with the schemas
}

// A Block is one part of a result.
type Block struct {
	Kind     BlockKind `json:"kind"`
	Part     int       `json:"part"`               // its place in the result, by which it is saved or followed
	Label    string    `json:"label"`              // a role, a URI or a name
	Text     string    `json:"text"`               // for data that is not text, its size and type
	Source   string    `json:"source,omitempty"`   // an image or audio, as a data URL
	FileName string    `json:"fileName,omitempty"` // to suggest, if it can be saved
}

// An Outcome is what came of a request.
type Outcome struct {
	ID           int              `json:"id"`
	Kind         RequestKind      `json:"kind"`
	Subject      string           `json:"subject"` // the tool, URI, prompt or server, as it is shown
	Tool         string           `json:"tool"`    // exact; "" unless it is a call
	Arguments    string           `json:"arguments"`
	Time         string           `json:"time"`
	Milliseconds int64            `json:"milliseconds"`
	Bytes        int              `json:"bytes"` // of the result as it came; 0 if none did
	Blocks       []Block          `json:"blocks,omitempty"`
	IsError      bool             `json:"isError"`
	Shortened    bool             `json:"shortened"`
	Problem      *problem.Problem `json:"problem,omitempty"`
	Flaws        []Flaw           `json:"flaws,omitempty"`
	Earlier      *EarlierRun      `json:"earlier,omitempty"`

	HasOutputSchema bool    `json:"hasOutputSchema"`      // and the result was checked against it
	Mismatches      []Fault `json:"mismatches,omitempty"` // with that schema
}

// An EarlierRun is the last time before an outcome that the same request gave a result.
type EarlierRun struct {
	Time    string `json:"time"`
	Differs bool   `json:"differs"`
}

// A Flaw is a place where a result breaks the protocol. Its words are all Patchbay's own.
type Flaw struct {
	Text    string `json:"text"`    // which field, and how
	InPi    string `json:"inPi"`    // what Pi makes of it
	IsFatal bool   `json:"isFatal"` // none of the result reaches the model
}

// A Call is the request under way.
type Call struct {
	ID       int       `json:"id"` // that its outcome will have
	Done     float64   `json:"done"`
	Total    float64   `json:"total"`
	Message  string    `json:"message"`
	Question *Question `json:"question,omitempty"`
}

// A Trace is what a server printed, and what was sent and received, in some stretch of time.
type Trace struct {
	Output  []TraceLine `json:"output,omitempty"`
	Traffic []TraceLine `json:"traffic,omitempty"`
	Last    int         `json:"last"`    // the sequence number after which to ask for more
	Dropped int         `json:"dropped"` // lines before these that the log had no room for
	Open    bool        `json:"open"`    // more may come
}

// A TraceLine is a line of output, or a message.
type TraceLine struct {
	Seq     int          `json:"seq"`
	Kind    logring.Kind `json:"kind"`
	When    string       `json:"when"`
	Text    string       `json:"text"`              // of a message, the start of its params, result or error
	Title   string       `json:"title,omitempty"`   // a message's method, or what it answers
	JSON    string       `json:"json,omitempty"`    // the whole message, indented
	IsError bool         `json:"isError,omitempty"` // the message reports a failure
	IsCut   bool         `json:"isCut,omitempty"`   // the log has only the message's start
}

// A Question is a server's request for input: a form, or with a URL a web page.
type Question struct {
	ID            int    `json:"id"`
	Server        string `json:"server"`
	Message       string `json:"message"`
	Form          Form   `json:"form"`
	Start         Value  `json:"start"`
	URL           string `json:"url"`
	Site          string `json:"site"`
	International bool   `json:"international"` // the host has letters that may imitate others
	Waiting       bool   `json:"waiting"`       // the page was accepted, and is not known to be done
}

// An Item is a resource, a resource template or a prompt.
type Item struct {
	Key         string     `json:"key"` // the URI, the template or the prompt's name
	Kind        ItemKind   `json:"kind"`
	Label       string     `json:"label"`
	Address     string     `json:"address"`
	Description string     `json:"description"`
	Arguments   []Argument `json:"arguments,omitempty"`
}

// An Argument is some text that a prompt or a template takes.
type Argument struct {
	Name        string `json:"name"`
	Label       string `json:"label"`
	Description string `json:"description"`
	Required    bool   `json:"required"`
}
