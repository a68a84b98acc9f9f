package present

import (
	"cmp"
	"slices"

	"patchbay/backend/conn"
	"patchbay/backend/forecast"
	"patchbay/backend/pi"
	"patchbay/backend/status"
	"patchbay/backend/view"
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

// Context returns what Pi's first request in this workspace would give the model.
func (s Screen) Context(version pi.Version) view.Context {
	conditions := s.conditions(version)
	servers, unknown := s.offers()
	predicted := forecast.Predict(servers, conditions)
	context := view.Context{
		Declared:   []view.Declared{},
		Servers:    []view.ServerCost{},
		Warnings:   s.problems(predicted.Warnings(conditions.Settings)),
		Tokens:     predicted.Cost(),
		Codemode:   predicted.Codemode,
		ToolSearch: predicted.Search,
		Counts:     map[string]int{"declared": 0, "codemode": 0, "search": 0, "hidden": 0, "unreachable": 0},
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
		context.Counts[string(tool.Route)]++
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

// Savings returns the tokens that each exposure would save, for a server or for one of its tools.
func (s Screen) Savings(id, tool string, version pi.Version) map[string]int {
	conditions := s.conditions(version)
	servers, _ := s.offers()
	savings := map[string]int{}
	at := slices.IndexFunc(servers, func(server forecast.Server) bool { return server.ID == id })
	if at < 0 {
		return savings
	}
	now := forecast.Predict(servers, conditions).Cost()
	rules := servers[at].Rules
	for _, exposure := range []pi.Exposure{pi.Codemode, pi.Deferred, pi.Direct, pi.Hidden} {
		if tool == "" {
			servers[at].Exposure = exposure
		} else {
			servers[at].Rules = append(slices.Clone(rules), pi.Rule{Pattern: tool, Exposure: exposure})
		}
		savings[string(exposure)] = now - forecast.Predict(servers, conditions).Cost()
	}
	return savings
}
