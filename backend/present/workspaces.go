package present

import (
	"patchbay/backend/edit"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// Grid returns each server's state in each known workspace.
func (m Mask) Grid(plans edit.Plans) view.Grid {
	var grid view.Grid
	rowOf := map[string]int{}
	for i, there := range plans.Known {
		column := view.Column{Path: there.Workspace, Trusted: there.Trust.Trusted}
		if fault := there.ProjectConfig.Fault; fault != nil {
			column.Fault = m.Problem(fault).Cause
			there = there.Global()
		}
		grid.Columns = append(grid.Columns, column)
		for _, server := range there.Servers {
			if server.Fault != nil || server.Scope == plan.Extension {
				continue
			}
			if _, ok := rowOf[server.Name]; !ok {
				rowOf[server.Name] = len(grid.Rows)
				grid.Rows = append(grid.Rows, view.Row{Name: server.Name, Cells: make([]view.Cell, len(plans.Known))})
			}
			grid.Rows[rowOf[server.Name]].Cells[i] = cellOf(server)
		}
	}
	for _, decision := range pi.Decisions(plans.Current.TrustStore.Loaded()) {
		grid.Decisions = append(grid.Decisions, view.Decision(decision))
	}
	return grid
}

func cellOf(server plan.Server) view.Cell {
	cell := view.Cell{Source: view.FromUser, Enabled: server.Enabled, Exposure: server.Exposure}
	if server.Scope == plan.Project {
		cell.Source = view.FromProject
	} else if server.Override != nil {
		cell.Source = view.FromOverride
	}
	return cell
}

// Peek says what the servers in a project's file would run.
func Peek(file plan.File) []view.Peek {
	peeks := []view.Peek{}
	for name, entry := range file.Entries().All() {
		peeks = append(peeks, view.Peek{Name: redact.Inert(name), Lines: whatItWouldDo(entry)})
	}
	return peeks
}

// whatItWouldDo masks only plain credentials: a repository must not be able to hide a command behind a mask.
func whatItWouldDo(entry any) []string {
	if pi.IsOverride(entry) {
		return []string{"Adjusts your own server of this name: " + redact.Inert(jsonedit.Compact(entry))}
	}
	masked := redact.Rewrite(entry, func(secret redact.Secret) string {
		if secret.IsPlainCredential() {
			return redact.Mask
		}
		return secret.Text
	})
	server, _ := pi.Validate("", masked)
	verb := "Runs "
	if server.IsHTTP() {
		verb = "Connects to "
	}
	lines := []string{verb + Target(server.Launch, redact.Inert)}
	if server.Cwd != "" {
		lines = append(lines, "In the folder "+redact.Inert(server.Cwd))
	}
	for _, pair := range server.Values() {
		if command, ok := pi.ValueCommand(pair.Value); ok {
			lines = append(lines, "Runs in a shell, for "+redact.Inert(pair.Name)+": "+redact.Inert(command))
		} else {
			lines = append(lines, "Sets "+redact.Inert(pair.Name)+" to "+redact.Inert(pair.Value))
		}
	}
	return lines
}
