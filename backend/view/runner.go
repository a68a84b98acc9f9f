package view

import "patchbay/backend/problem"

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
}

// A FixPreview is what a fix would change.
type FixPreview struct {
	Finding Finding `json:"finding"`
	Diff    string  `json:"diff"`
	Digest  string  `json:"digest"`
}

// A Runnable is a tool as the runner offers it.
type Runnable struct {
	Name  string `json:"name"`
	Label string `json:"label"`
}

// A ToolForm is a tool's arguments as a form.
type ToolForm struct {
	Description string  `json:"description"`
	ReadOnly    bool    `json:"readOnly"`
	Destructive bool    `json:"destructive"`
	Inputs      []Input `json:"inputs,omitempty"`
	Filled      Filled  `json:"filled"`
}

// A Block is one part of a result.
type Block struct {
	Kind  BlockKind `json:"kind"`
	Label string    `json:"label"` // a role, a URI or a name
	Text  string    `json:"text"`  // for an image or audio, a data URL
}

// An Outcome is the result of a call, a read or a prompt.
type Outcome struct {
	ID           int              `json:"id"`
	Tool         string           `json:"tool"`
	Arguments    string           `json:"arguments"`
	Time         string           `json:"time"`
	Milliseconds int64            `json:"milliseconds"`
	Blocks       []Block          `json:"blocks,omitempty"`
	IsError      bool             `json:"isError"`
	Shortened    bool             `json:"shortened"`
	Problem      *problem.Problem `json:"problem,omitempty"`
}

// A Call is the tool call under way.
type Call struct {
	ID       int       `json:"id"`
	Done     float64   `json:"done"`
	Total    float64   `json:"total"`
	Message  string    `json:"message"`
	Question *Question `json:"question,omitempty"`
}

// A Question is a server's request for input: a form, or with a URL a web page.
type Question struct {
	ID            int     `json:"id"`
	Server        string  `json:"server"`
	Message       string  `json:"message"`
	Inputs        []Input `json:"inputs,omitempty"`
	URL           string  `json:"url"`
	Site          string  `json:"site"`
	International bool    `json:"international"` // the host has letters that may imitate others
	Waiting       bool    `json:"waiting"`       // the page was accepted, and is not known to be done
}

// An Item is a resource, a resource template or a prompt.
type Item struct {
	Key         string   `json:"key"` // the URI, the template or the prompt's name
	Kind        ItemKind `json:"kind"`
	Label       string   `json:"label"`
	Address     string   `json:"address"`
	Description string   `json:"description"`
	Inputs      []Input  `json:"inputs,omitempty"`
}
