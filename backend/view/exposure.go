package view

import "patchbay/backend/pi"

// A Tool is one of a server's tools, with the exposure that it has in the place that was asked about.
type Tool struct {
	Name        string      `json:"name"`  // exact, for rules and calls
	Label       string      `json:"label"` // safe to show
	Description string      `json:"description"`
	Exposure    pi.Exposure `json:"exposure"`
	Rule        string      `json:"rule"`    // that decided the exposure, or "" for the server's own
	Here        pi.Exposure `json:"here"`    // in the open project, if that differs
	AllowAs     pi.Exposure `json:"allowAs"` // set if it is hidden only for want of a place on an allowlist
	CallName    string      `json:"callName"`
	Tokens      int         `json:"tokens"`
	ReadOnly    bool        `json:"readOnly"`
	Destructive bool        `json:"destructive"`
	Demoted     bool        `json:"demoted"`
	Change      ToolChange  `json:"change"` // until acknowledged
	Diff        string      `json:"diff"`
}

// A RuleUse is a rule and what it does. One that matches tools and decides none is shadowed.
type RuleUse struct {
	Pattern    string      `json:"pattern"`
	Exposure   pi.Exposure `json:"exposure"`
	Matched    int         `json:"matched"`
	Decided    int         `json:"decided"`
	DifferHere int         `json:"differHere"` // of those decided, how many the open project exposes otherwise
	HidesLater bool        `json:"hidesLater"` // it ends an allowlist, so it is of use even while it decides nothing
}

// A Rule is one member of toolExposure.
type Rule struct {
	Pattern  string      `json:"pattern"`
	Exposure pi.Exposure `json:"exposure"` // in an Adjustment, "" removes the rule
}

// A RulePreview is what setting a rule would do to the tools that it matches.
type RulePreview struct {
	Tools      []string `json:"tools,omitempty"`      // that would have its exposure
	Exceptions []string `json:"exceptions,omitempty"` // that other rules would still decide
	Notes      []Note   `json:"notes,omitempty"`      // on the workspaces that it would not reach
}

// An Adjustment changes whether a server is on and how its tools are exposed.
type Adjustment struct {
	Where           Where       `json:"where,omitempty"`
	Enabled         *bool       `json:"enabled,omitempty"`
	Exposure        pi.Exposure `json:"exposure,omitempty"`
	Rules           []Rule      `json:"rules,omitempty"`
	Swap            *Swap       `json:"swap,omitempty"`
	HideDestructive bool        `json:"hideDestructive,omitempty"` // and any tool that comes later
}

// A Swap puts one rule ahead of its neighbour.
type Swap struct {
	Ahead  string `json:"ahead"`
	Behind string `json:"behind"`
}
