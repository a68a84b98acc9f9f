package present

import (
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// Grid returns the user's servers, and how each known workspace differs from them.
func (m Mask) Grid(plans edit.Plans) view.Grid {
	var grid view.Grid
	rowAt := map[string]int{}
	rowFor := func(name string) *view.Row {
		if _, exists := rowAt[name]; !exists {
			rowAt[name] = len(grid.Rows)
			grid.Rows = append(grid.Rows, view.Row{Name: name, Cells: make([]view.Cell, len(plans.Known))})
		}
		return &grid.Rows[rowAt[name]]
	}
	users := edit.Loaded(plans.Global)
	for _, server := range plans.Global.Servers {
		if users[server.Name] != nil {
			rowFor(server.Name).User = cellOf(server, nil)
		}
	}
	for i, there := range plans.Known {
		column := view.Column{Path: there.Workspace, Trusted: there.Trust.Trusted}
		if fault := there.ProjectConfig.Fault; fault != nil {
			column.Fault = m.Problem(fault).Cause
			there = there.Global()
		}
		grid.Columns = append(grid.Columns, column)
		for _, server := range there.Servers {
			switch {
			case server.IsLoaded() && server.Scope != plan.Extension:
				rowFor(server.Name).Cells[i] = cellOf(server, users[server.Name])
			case server.Fault != nil && server.Scope == plan.Project:
				rowFor(redact.Inert(server.Name)).Cells[i].Fault = m.Problem(server.Fault).Cause
			}
		}
	}
	for i, row := range grid.Rows {
		grid.Rows[i].Differs = slices.ContainsFunc(row.Cells, func(cell view.Cell) bool {
			return cell.Source == view.FromOverride || cell.Source == view.FromProject || cell.Fault != ""
		})
	}
	for _, decision := range pi.Decisions(plans.Current.TrustStore.Loaded()) {
		grid.Decisions = append(grid.Decisions, view.Decision(decision))
	}
	return grid
}

// cellOf compares a server with the user's of that name or, given none, with Pi's defaults.
func cellOf(server plan.Server, user *plan.Server) view.Cell {
	base := pi.Server{Enabled: true, Policy: pi.Policy{Exposure: pi.Codemode}}
	if user != nil {
		base = user.Server
	}
	cell := view.Cell{
		Source:          view.FromUser,
		Enabled:         server.Enabled,
		Exposure:        server.Exposure,
		EnabledDiffers:  server.Enabled != base.Enabled,
		ExposureDiffers: server.Exposure != base.Exposure,
		RulesDiffer:     !slices.Equal(server.Rules, base.Rules),
	}
	if cell.RulesDiffer {
		cell.Rules = differingRules(server.Rules, base.Rules)
	}
	if server.Scope == plan.Project {
		cell.Source = view.FromProject
	} else if server.Override != nil {
		cell.Source = view.FromOverride
	}
	return cell
}

// differingRules returns the rules that only own has, and then, with no exposure, the patterns that it lacks.
func differingRules(own, base []pi.Rule) (differing []view.Rule) {
	inBase := map[string]pi.Exposure{}
	for _, rule := range base {
		inBase[rule.Pattern] = rule.Exposure
	}
	for _, rule := range own {
		if inBase[rule.Pattern] != rule.Exposure {
			differing = append(differing, view.Rule{Pattern: redact.Inert(rule.Pattern), Exposure: rule.Exposure})
		}
		delete(inBase, rule.Pattern)
	}
	for _, rule := range base {
		if _, isLacking := inBase[rule.Pattern]; isLacking {
			differing = append(differing, view.Rule{Pattern: redact.Inert(rule.Pattern)})
		}
	}
	return differing
}
