package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/conn"
	"patchbay/backend/forecast"
	"patchbay/backend/pi"
	"patchbay/backend/status"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

func (s Screen) conditions(version pi.Version) forecast.Conditions {
	return forecast.Conditions{Settings: s.Plan.Preferences(version), Version: version}
}

func offerOf(server *status.Server) forecast.Server {
	return forecast.Server{
		ID:           server.ID(),
		Name:         server.Name,
		Policy:       server.Policy,
		Tools:        server.Tools(),
		Description:  server.Description,
		Instructions: server.Status.Info.Instructions,
		HasResources: server.Status.Info.HasResources || (!server.IsConnected() && server.Memory.HasResources),
	}
}

// offers returns the servers that Pi would start, and names those whose tools it would not get.
func (s Screen) offers() (servers []forecast.Server, unknown []string) {
	for _, server := range s.Servers {
		if !server.Enabled || !server.IsLoaded() {
			continue
		}
		offer := offerOf(server)
		isRefused := server.Status.State == conn.Failed || server.Status.State == conn.NeedsAuth
		isUnseen := !server.IsConnected() && server.Memory.Version == 0
		if isRefused || isUnseen {
			offer.Tools = nil
			offer.HasResources = false
			unknown = append(unknown, server.Name)
		}
		servers = append(servers, offer)
	}
	return servers, unknown
}

// Offers returns what a forecast for this workspace is made from.
func (s Screen) Offers(version pi.Version) ([]forecast.Server, forecast.Conditions) {
	servers, _ := s.offers()
	return servers, s.conditions(version)
}

// Context returns what Pi's first request in this workspace would give the model.
func (s Screen) Context(version pi.Version) view.Context {
	conditions := s.conditions(version)
	servers, unknown := s.offers()
	predicted := forecast.Predict(servers, conditions)
	context := view.Context{
		Total:      predicted.Total.Sum(),
		Parts:      partsOf(predicted.Total),
		NotCounted: s.notCounted(unknown),
		Declared:   []view.Declared{},
		Servers:    []view.ServerCost{},
		Warnings:   s.problems(predicted.Warnings(conditions.Settings)),
		Tokens:     predicted.Total.Tools,
		Codemode:   predicted.Codemode,
		ToolSearch: predicted.Search,
		Counts:     countsOf(predicted),
		Tally:      s.tally(predicted),
		Unknown:    unknown,
		PiVersion:  string(version),
	}
	for i, tool := range predicted.Tools {
		owner := cmp.Or(tool.Server, &forecast.Server{Policy: pi.Policy{Exposure: tool.Rule.Exposure}})
		if i == 0 || tool.Server != predicted.Tools[i-1].Server {
			first := view.ServerCost{ID: owner.ID, Name: owner.Name, Exposure: owner.Exposure}
			context.Servers = append(context.Servers, first)
		}
		cost := &context.Servers[len(context.Servers)-1]
		cost.Tools++
		switch tool.Route {
		case forecast.Declared:
			cost.Tokens += tool.Tokens
			declared := view.Declared{Name: tool.CallName, Server: owner.Name, Tool: tool.Name, Tokens: tool.Tokens}
			context.Declared = append(context.Declared, declared)
		case forecast.ByCodemode, forecast.BySearch:
			cost.OnDemand += tool.Tokens
		}
	}
	slices.SortStableFunc(context.Servers, func(a, b view.ServerCost) int {
		return cmp.Or(b.Tokens-a.Tokens, b.OnDemand-a.OnDemand)
	})
	return context
}

func partsOf(total forecast.Total) view.CostParts {
	return view.CostParts{
		Tools:      total.Tools,
		Framing:    total.Framing,
		Codemode:   total.Codemode,
		ToolSearch: total.Search,
		Prompt:     total.Prompt,
	}
}

func countsOf(predicted forecast.Forecast) view.RouteCounts {
	return view.RouteCounts{
		Declared:    predicted.Count(forecast.Declared),
		Codemode:    predicted.Count(forecast.ByCodemode),
		Search:      predicted.Count(forecast.BySearch),
		Hidden:      predicted.Count(forecast.Hidden),
		Unreachable: predicted.Count(forecast.Unreachable),
	}
}

// tally says where the tools come from, unless all are from connected servers, as those in the status line are.
func (s Screen) tally(predicted forecast.Forecast) string {
	isConnected := map[string]bool{}
	for _, server := range s.Servers {
		isConnected[server.ID()] = server.IsConnected()
	}
	var connected, remembered, fromPi int
	for _, tool := range predicted.Tools {
		switch {
		case tool.Server == nil:
			fromPi++
		case isConnected[tool.Server.ID]:
			connected++
		default:
			remembered++
		}
	}
	if connected == len(predicted.Tools) {
		return ""
	}
	parts := []string{fmt.Sprintf("%d from connected servers", connected)}
	if remembered > 0 {
		parts = append(parts, fmt.Sprintf("%d last seen on servers that are not connected now", remembered))
	}
	if fromPi > 0 {
		parts = append(parts, fmt.Sprintf("%d that Pi adds for reading resources", fromPi))
	}
	return words.Counted(len(predicted.Tools), "tool") + " in all: " + words.AllOf(parts) + "."
}

// notCounted says what Pi may add to the request that Patchbay cannot see.
func (s Screen) notCounted(unknown []string) []string {
	sentences := []string{}
	if len(unknown) > 0 {
		sentences = append(sentences, "The tools of servers that have not connected: "+strings.Join(unknown, ", ")+".")
	}
	if s.Extensions.OwnUnasked {
		sentences = append(sentences, "Any servers from your extensions, since Pi has not said which they register.")
	}
	if s.Extensions.ProjectUnasked {
		sentences = append(sentences, "Any servers from this project's extensions, until you ask in Preferences.")
	}
	return sentences
}

// Savings returns by how many tokens each exposure would lower the total, for a server or for one of its tools.
// It returns none for a server whose tools are not known, since those decide even whether it is a saving.
func (s Screen) Savings(id, tool string, version pi.Version) map[string]int {
	conditions := s.conditions(version)
	servers, unknown := s.offers()
	savings := map[string]int{}
	at := slices.IndexFunc(servers, func(server forecast.Server) bool { return server.ID == id })
	if at < 0 || slices.Contains(unknown, servers[at].Name) {
		return savings
	}
	now := forecast.Predict(servers, conditions).Total.Sum()
	policy := servers[at].Policy
	for _, exposure := range []pi.Exposure{pi.Codemode, pi.Deferred, pi.Direct, pi.Hidden} {
		if tool == "" {
			servers[at].Exposure = exposure
		} else {
			servers[at].Policy = policy.WithRule(pi.Rule{Pattern: tool, Exposure: exposure})
		}
		savings[string(exposure)] = now - forecast.Predict(servers, conditions).Total.Sum()
	}
	return savings
}
