package panel

import (
	"fmt"
	"path/filepath"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/view"
)

// Projects shows and switches servers across workspaces. It starts none.
type Projects struct{ p *Panel }

// Projects returns that facet.
func (p *Panel) Projects() *Projects { return &Projects{p} }

// planIn returns the plan of any workspace, reusing the global files already read.
func (p *Panel) planIn(current *plan.Plan, workspace string) *plan.Plan {
	return plan.Load(current.Agent, workspace, p.windowTrust, current)
}

// Grid returns each server's state in each known workspace.
func (s *Projects) Grid() view.Grid {
	current, unlock := s.p.lockFiles()
	defer unlock()
	var grid view.Grid
	workspaces, rowOf := s.p.knownWorkspaces(current), map[string]int{}
	for i, workspace := range workspaces {
		there := s.p.planIn(current, workspace)
		column := view.Column{Path: workspace, Trusted: there.Trust.Trusted}
		if fault := there.ProjectConfig.Fault; fault != nil {
			column.Fault, there.ProjectConfig.Root = s.p.shown(fault).Cause, nil
		}
		grid.Columns = append(grid.Columns, column)
		for _, server := range plan.Merge(there.Config, there.ProjectConfig) {
			if server.Fault != nil {
				continue
			}
			if _, ok := rowOf[server.Name]; !ok {
				rowOf[server.Name] = len(grid.Rows)
				grid.Rows = append(grid.Rows, view.Row{Name: server.Name, Cells: make([]view.Cell, len(workspaces))})
			}
			cell := view.Cell{Source: "user", Enabled: server.Enabled, Exposure: string(server.Exposure)}
			if server.Scope == plan.Project {
				cell.Source = "project"
			} else if server.Override != nil {
				cell.Source = "override"
			}
			grid.Rows[rowOf[server.Name]].Cells[i] = cell
		}
	}
	for _, decision := range pi.Decisions(current.TrustStore.Loaded()) {
		grid.Decisions = append(grid.Decisions, view.Decision(decision))
	}
	return grid
}

// Adjust changes a server in one workspace only.
func (s *Projects) Adjust(workspace, name string, wanted view.Adjustment) (view.Done, error) {
	return s.performIn(workspace, func(there *plan.Plan) (deed, error) {
		id := plan.ID(plan.Global, name)
		if server, ok := there.Server(plan.ID(plan.Project, name)); ok && server.Fault == nil {
			id = server.ID()
		}
		wanted.Where = inProject
		d, err := s.p.adjusting(there, id, wanted)
		d.message = strings.Replace(d.message, "this project", filepath.Base(workspace), 1)
		return d, err
	})
}

// Reset removes a workspace's override of a global server.
func (s *Projects) Reset(workspace, name string) (view.Done, error) {
	return s.performIn(workspace, func(there *plan.Plan) (deed, error) {
		return deed{
			message: fmt.Sprintf("Reset %s in %s to your global settings.", name, filepath.Base(workspace)),
			edits:   removingOverrides([]string{there.ProjectConfig.Path}, name),
		}, nil
	})
}

func (s *Projects) performIn(workspace string, prepare func(there *plan.Plan) (deed, error)) (view.Done, error) {
	return s.p.perform(func(current *plan.Plan) (deed, error) {
		there := s.p.planIn(current, workspace)
		if !there.Trust.Trusted {
			return deed{}, errUntrusted(pi.ProjectConfig(workspace))
		}
		return prepare(there)
	})
}
