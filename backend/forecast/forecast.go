// Package forecast predicts which MCP tools Pi gives the model, by what route and at what cost.
package forecast

import (
	"slices"

	"github.com/tidwall/gjson"

	"patchbay/backend/pi"
)

// A Route is how the model gets to a tool.
type Route string

// The routes.
const (
	Declared    Route = "declared"
	ByCodemode  Route = "codemode"
	BySearch    Route = "search"
	Hidden      Route = "hidden"
	Unreachable Route = "unreachable"
)

// A Server is an enabled server and what it offers.
type Server struct {
	ID, Name string
	pi.Policy
	Tools        []pi.Tool
	HasResources bool
	Description  string // from its entry
	Instructions string // from the server itself
}

// A Tool is one tool as the model meets it.
type Tool struct {
	Server   *Server // nil for Pi's own resource tools
	Name     string  // the server's name for it
	CallName string  // the model's
	Rule     pi.Rule
	Route    Route
	Tokens   int  // what declaring it costs, or would
	Demoted  bool // direct, but Pi will not declare it

	offered *pi.Tool // nil for Pi's own
	length  int      // of its declaration, in characters
}

// A Forecast is what Pi's first request would give the model.
type Forecast struct {
	Tools            []Tool
	Codemode, Search bool // whether those tools are active
	Total            Total
}

// Conditions are what a forecast depends on, besides the servers.
type Conditions struct {
	pi.Settings
	Version pi.Version // with none, the newest that Patchbay knows
}

func (c Conditions) has(builtin string) bool { return c.Builtin[builtin].Value }

// since reports whether Pi is version 1.minor or later.
func (c Conditions) since(minor int) bool {
	return c.Version == "" || c.Version.AtLeast(1, minor)
}

// Predict returns the forecast for some servers, in Pi's order.
func Predict(servers []Server, c Conditions) Forecast {
	tools := append(serverTools(servers, c), ownResourceTools(servers)...)
	f := Forecast{
		Tools:    tools,
		Codemode: activatesCodemode(servers, tools, c),
		Search:   activatesSearch(servers, c),
	}
	onlyCodemode := f.Codemode && c.CodemodeMode.Value == "only"
	for i := range f.Tools {
		tool := &f.Tools[i]
		tool.Route = f.route(*tool, c)
		if f.Codemode && !onlyCodemode {
			tool.length += tool.noteLength()
		}
		tool.Tokens = toTokens(tool.length)
	}
	f.Total = f.total(servers, c)
	return f
}

// serverTools returns the servers' tools, each with its name and the rule that decides it.
func serverTools(servers []Server, c Conditions) []Tool {
	var tools []Tool
	var namer pi.Namer
	for i := range servers {
		server := &servers[i]
		decide := server.Decider()
		for j, callName := range namer.Name(server.Name, server.Tools) {
			offered := server.Tools[j]
			rule := decide(offered.Name)
			tools = append(tools, Tool{
				Server:   server,
				Name:     offered.Name,
				CallName: callName,
				Rule:     rule,
				Demoted:  rule.Exposure == pi.Direct && c.since(9) && !isDeclarable(gjson.Parse(offered.Schema)),
				offered:  &server.Tools[j],
				length:   declarationLength(server.Name, callName, offered),
			})
		}
	}
	return tools
}

// ownResourceTools returns Pi's own, at the widest exposure among the servers with resources.
func ownResourceTools(servers []Server) []Tool {
	for _, exposure := range []pi.Exposure{pi.Direct, pi.Codemode, pi.Deferred} {
		offersResources := func(server Server) bool { return server.HasResources && server.Exposure == exposure }
		if !slices.ContainsFunc(servers, offersResources) {
			continue
		}
		var tools []Tool
		for _, name := range pi.ResourceTools {
			rule := pi.Rule{Exposure: exposure}
			tools = append(tools, Tool{Name: name, CallName: name, Rule: rule, length: resourceTools[name].declared})
		}
		return tools
	}
	return nil
}

// activatesCodemode reports whether the codemode tool is on: by the settings, or because a server needs it.
func activatesCodemode(servers []Server, tools []Tool, c Conditions) bool {
	isDemoted := func(tool Tool) bool { return tool.Demoted }
	isNeeded := anyUses(servers, pi.Codemode) || slices.ContainsFunc(tools, isDemoted)
	byServers := c.has(pi.BuiltinMCP) && isNeeded && c.AutoEnableCodemode.Value
	return c.has(pi.BuiltinCodemode) && (c.CodemodeByDefault.Value || byServers)
}

// activatesSearch reports whether the tool_search tool is on: by the settings, or because a server needs it.
func activatesSearch(servers []Server, c Conditions) bool {
	byServers := c.has(pi.BuiltinMCP) && anyUses(servers, pi.Deferred)
	return c.has(pi.BuiltinToolSearch) && (slices.Contains(c.DefaultTools, pi.SearchTool) || byServers)
}

func anyUses(servers []Server, exposure pi.Exposure) bool {
	return slices.ContainsFunc(servers, func(server Server) bool { return server.Uses(exposure) })
}

func (f Forecast) route(tool Tool, c Conditions) Route {
	exposure := tool.Rule.Exposure
	// Before 1.9, mode "only" keeps even direct MCP tools out of the first request.
	directGoesToScripts := f.Codemode && c.CodemodeMode.Value == "only" && !c.since(9)
	switch {
	case exposure == pi.Hidden:
		return Hidden
	case !c.has(pi.BuiltinMCP):
		return Unreachable
	case exposure == pi.Direct && !tool.Demoted && !directGoesToScripts:
		return Declared
	case f.Search && !tool.Demoted && (exposure == pi.Deferred || !f.Codemode):
		return BySearch
	case f.Codemode:
		return ByCodemode
	}
	return Unreachable
}

// Count returns how many tools take a route.
func (f Forecast) Count(route Route) (count int) {
	for _, tool := range f.Tools {
		if tool.Route == route {
			count++
		}
	}
	return count
}
