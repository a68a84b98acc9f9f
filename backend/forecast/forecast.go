// Package forecast predicts which MCP tools Pi gives the model, by what route and at what cost.
package forecast

import (
	"slices"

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
}

// A Forecast is what Pi's first request would give the model.
type Forecast struct {
	Tools            []Tool
	Codemode, Search bool // whether those tools are active
}

// Conditions are what a forecast depends on, besides the servers.
type Conditions struct {
	pi.Settings
	Version pi.Version // with none, the newest that Patchbay knows
}

func (c Conditions) since19() bool { return c.Version == "" || c.Version.AtLeast(1, 9) }

// Predict returns the forecast for some servers, in Pi's order.
func Predict(servers []Server, c Conditions) Forecast {
	var f Forecast
	var namer pi.Namer
	wantsCodemode, wantsSearch := false, false
	for i := range servers {
		server := &servers[i]
		decide := server.Decider()
		for j, callName := range namer.Name(server.Name, server.Tools) {
			offered := server.Tools[j]
			tool := Tool{
				Server:   server,
				Name:     offered.Name,
				CallName: callName,
				Rule:     decide(offered.Name),
				Tokens:   declarationLength(server.Name, callName, offered),
			}
			tool.Demoted = tool.Rule.Exposure == pi.Direct && c.since19() && !isDeclarable(offered.Schema)
			wantsCodemode = wantsCodemode || tool.Demoted
			f.Tools = append(f.Tools, tool)
		}
		wantsCodemode, wantsSearch = wantsCodemode || server.Uses(pi.Codemode), wantsSearch || server.Uses(pi.Deferred)
	}
	f.Tools = append(f.Tools, resourceTools(servers)...)

	hasMCP := c.Builtin[pi.BuiltinMCP].Value
	f.Codemode = c.Builtin[pi.BuiltinCodemode].Value &&
		(c.CodemodeByDefault.Value || (hasMCP && wantsCodemode && c.AutoEnableCodemode.Value))
	f.Search = c.Builtin[pi.BuiltinToolSearch].Value && (c.SearchByDefault || (hasMCP && wantsSearch))
	onlyCodemode := f.Codemode && c.CodemodeMode.Value == "only"
	for i := range f.Tools {
		tool := &f.Tools[i]
		if tool.Route = f.route(*tool, onlyCodemode && !c.since19()); !hasMCP && tool.Route != Hidden {
			tool.Route = Unreachable
		}
		if f.Codemode && !onlyCodemode {
			tool.Tokens += scriptNoteLength + len(tool.CallName)
		}
		tool.Tokens = (tool.Tokens + charactersPerToken - 1) / charactersPerToken
	}
	return f
}

func (f Forecast) route(tool Tool, directGoesToScripts bool) Route {
	exposure := tool.Rule.Exposure
	switch {
	case exposure == pi.Hidden:
		return Hidden
	case exposure == pi.Direct && !tool.Demoted && !directGoesToScripts:
		return Declared
	case f.Search && !tool.Demoted && (exposure == pi.Deferred || !f.Codemode):
		return BySearch
	case f.Codemode:
		return ByCodemode
	}
	return Unreachable
}

// resourceTools returns Pi's own, at the widest exposure among the servers with resources.
func resourceTools(servers []Server) []Tool {
	for _, exposure := range []pi.Exposure{pi.Direct, pi.Codemode, pi.Deferred} {
		if slices.ContainsFunc(
			servers,
			func(server Server) bool { return server.HasResources && server.Exposure == exposure },
		) {
			var tools []Tool
			for _, tool := range resourceDeclarations {
				tools = append(
					tools,
					Tool{Name: tool.name, CallName: tool.name, Rule: pi.Rule{Exposure: exposure}, Tokens: tool.length},
				)
			}
			return tools
		}
	}
	return nil
}

// Cost returns the tokens that the declared tools add to each request.
func (f Forecast) Cost() int {
	cost := 0
	for _, tool := range f.Tools {
		if tool.Route == Declared {
			cost += tool.Tokens
		}
	}
	return cost
}
