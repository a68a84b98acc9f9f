package panel

import (
	"cmp"
	"slices"

	"patchbay/backend/conn"
	"patchbay/backend/forecast"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Context says what the model is given.
type Context struct{ p *Panel }

// Context returns that facet.
func (p *Panel) Context() *Context { return &Context{p} }

func (p *Panel) conditions() forecast.Conditions {
	<-p.ready
	version := p.keeper.Pi.Version()
	return forecast.Conditions{Settings: p.Plan().Preferences(version), Version: version}
}

func (l *link) offer() forecast.Server {
	hasResources := l.status.Info.HasResources || (l.status.State != conn.Connected && l.memory.HasResources)
	return forecast.Server{
		ID:           l.server.ID(),
		Name:         l.server.Name,
		Policy:       l.server.Policy,
		Tools:        l.tools(),
		HasResources: hasResources,
	}
}

// offers returns the servers that Pi would start, and names those whose tools it would not get.
func (p *Panel) offers() (servers []forecast.Server, unknown []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, server := range p.plan.Servers {
		if l := p.links[server.ID()]; server.Enabled && server.Fault == nil && !server.LastGood {
			offer := l.offer()
			if state := l.status.State; state == conn.Failed || state == conn.NeedsAuth ||
				(state != conn.Connected && l.memory.Version == 0) {
				offer.Tools, offer.HasResources, unknown = nil, false, append(unknown, server.Name)
			}
			servers = append(servers, offer)
		}
	}
	return servers, unknown
}

// Forecast returns what Pi's first request in this workspace would give the model.
func (c *Context) Forecast() view.Context {
	c.p.survey()
	conditions := c.p.conditions()
	servers, unknown := c.p.offers()
	predicted := forecast.Predict(servers, conditions)
	context := view.Context{
		Declared:   []view.Declared{},
		Servers:    []view.ServerCost{},
		Warnings:   []problem.Problem{},
		Tokens:     predicted.Cost(),
		Codemode:   predicted.Codemode,
		ToolSearch: predicted.Search,
		Counts: map[string]int{
			"declared":    0,
			"codemode":    0,
			"search":      0,
			"hidden":      0,
			"unreachable": 0,
		},
		Unknown:   unknown,
		PiVersion: string(conditions.Version),
	}
	for i, tool := range predicted.Tools {
		owner := cmp.Or(tool.Server, &forecast.Server{Policy: pi.Policy{Exposure: tool.Rule.Exposure}})
		if i == 0 || tool.Server != predicted.Tools[i-1].Server {
			context.Servers = append(
				context.Servers,
				view.ServerCost{ID: owner.ID, Name: owner.Name, Exposure: string(owner.Exposure)},
			)
		}
		cost := &context.Servers[len(context.Servers)-1]
		cost.Tools++
		context.Counts[string(tool.Route)]++
		switch tool.Route {
		case forecast.Declared:
			cost.Tokens += tool.Tokens
			context.Declared = append(
				context.Declared,
				view.Declared{Name: tool.CallName, Server: owner.Name, Tool: tool.Name, Tokens: tool.Tokens},
			)
		case forecast.ByCodemode, forecast.BySearch:
			cost.OnDemand += tool.Tokens
		}
	}
	slices.SortStableFunc(
		context.Servers,
		func(a, b view.ServerCost) int { return cmp.Or(b.Tokens-a.Tokens, b.OnDemand-a.OnDemand) },
	)
	warnings := predicted.Warnings(conditions.Settings)
	if !c.p.options.Window { // the window has them as banners
		warnings = append(warnings, c.p.choices()...)
		c.p.mu.Lock()
		findings := c.p.examiner().Files()
		c.p.mu.Unlock()
		for _, finding := range findings {
			if finding.IsError {
				warnings = append(warnings, finding.Problem)
			}
		}
	}
	for _, warning := range warnings {
		context.Warnings = append(context.Warnings, *c.p.shown(warning))
	}
	return context
}

// Heaviest is Forecast with only the costliest of the declared tools, which is all that the window shows.
func (c *Context) Heaviest(count int) view.Context {
	context := c.Forecast()
	slices.SortStableFunc(context.Declared, func(a, b view.Declared) int { return b.Tokens - a.Tokens })
	context.Declared = context.Declared[:min(max(count, 0), len(context.Declared))]
	return context
}

// Savings returns the tokens that each exposure would save, for a server or for one of its tools.
func (c *Context) Savings(id, tool string) map[string]int {
	conditions := c.p.conditions()
	servers, _ := c.p.offers()
	at := slices.IndexFunc(servers, func(server forecast.Server) bool { return server.ID == id })
	savings := map[string]int{}
	if at < 0 {
		return savings
	}
	now, rules := forecast.Predict(servers, conditions).Cost(), servers[at].Rules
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
