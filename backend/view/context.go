package view

import (
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// Context is what a workspace gives the model. Tokens are estimates: characters / 4.
type Context struct {
	Total      int       `json:"total"` // all that MCP adds to Pi's first request
	Parts      CostParts `json:"parts"`
	NotCounted []string  `json:"notCounted"` // what the total leaves out, as sentences

	Declared   []Declared        `json:"declared"`
	Tokens     int               `json:"tokens"` // of the declared tools
	Counts     RouteCounts       `json:"counts"`
	Tally      string            `json:"tally,omitempty"` // where the counted tools come from
	Codemode   bool              `json:"codemode"`
	ToolSearch bool              `json:"toolSearch"`
	Servers    []ServerCost      `json:"servers"`
	Unknown    []string          `json:"unknown,omitempty"` // enabled servers whose tools are not known
	Warnings   []problem.Problem `json:"warnings"`
	PiVersion  string            `json:"piVersion"`
}

// CostParts add up to the total. A tool of Pi's that the settings switch on anyway costs MCP nothing.
type CostParts struct {
	Tools      int `json:"tools"`   // the declared ones
	Framing    int `json:"framing"` // what the request puts around each
	Codemode   int `json:"codemode"`
	ToolSearch int `json:"toolSearch"`
	Prompt     int `json:"prompt"` // the list of servers in the system prompt
}

// RouteCounts say how many tools the model reaches in each way.
type RouteCounts struct {
	Declared    int `json:"declared"`
	Codemode    int `json:"codemode"`
	Search      int `json:"search"`
	Hidden      int `json:"hidden"`
	Unreachable int `json:"unreachable"`
}

// Declared is a tool in every request.
type Declared struct {
	Name   string `json:"name"`   // what the model calls
	Server string `json:"server"` // "" for Pi's resource tools
	Tool   string `json:"tool"`
	Tokens int    `json:"tokens"`
}

// A ServerCost is one server's share of the context.
type ServerCost struct {
	ID       string      `json:"id"`
	Name     string      `json:"name"`
	Exposure pi.Exposure `json:"exposure"`
	Tools    int         `json:"tools"`
	Tokens   int         `json:"tokens"`   // declared
	OnDemand int         `json:"onDemand"` // of its other reachable tools, if they were declared
}

// Preferences are Pi's settings for MCP, and Patchbay's own.
type Preferences struct {
	Pi            map[string]Preference `json:"pi"`
	PiVersion     string                `json:"piVersion"`
	PiPath        string                `json:"piPath"`
	AgentDir      string                `json:"agentDir"`
	RegistryURL   string                `json:"registryUrl"`
	AskExtensions bool                  `json:"askExtensions"`
	ReadSessions  bool                  `json:"readSessions"`
	CanAskProject bool                  `json:"canAskProject"`
	KeepRunning   bool                  `json:"keepRunning"`
}

// A Preference is one of Pi's settings.
type Preference struct {
	Value       string    `json:"value"`
	Source      pi.Source `json:"source"`
	GlobalValue string    `json:"globalValue"`
	SetGlobally bool      `json:"setGlobally"`
}
