package edit

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
)

// Plans are those that a change can touch, as they were read at one moment.
type Plans struct {
	Current *plan.Plan   // of the open workspace, or of none
	Known   []*plan.Plan // of every workspace that Patchbay knows, the open one first

	// Tools returns what a server is known to offer, which may be nothing.
	Tools func(plan.Server) []pi.Tool
}

// In returns the plans as seen from another known workspace, which must be trusted.
func (p Plans) In(workspace string) (Plans, error) {
	for _, there := range p.Known {
		if there.Workspace == workspace && there.Trust.Trusted {
			p.Current = there
			return p, nil
		}
	}
	return p, ErrUntrusted(pi.ProjectConfig(workspace))
}

// With returns the plans as they would be after some writes.
func (p Plans) With(writes change.Receipt) Plans {
	after := func(there *plan.Plan) *plan.Plan {
		for _, write := range writes {
			there = there.With(write.Path, write.After)
		}
		return there
	}
	next := Plans{Current: after(p.Current), Tools: p.Tools}
	for _, there := range p.Known {
		next.Known = append(next.Known, after(there))
	}
	return next
}

// ProjectFiles returns the mcp.json of each trusted workspace.
func (p Plans) ProjectFiles() []string {
	var paths []string
	for _, there := range p.Known {
		if there.Trust.Trusted {
			paths = append(paths, there.ProjectConfig.Path)
		}
	}
	return paths
}

// OverrideFiles returns the trusted project files that override a global server, or are broken and may.
// A file that several workspaces share through links is named once.
func (p Plans) OverrideFiles(server plan.Server) []string {
	if server.Scope != plan.Global {
		return nil
	}
	var paths []string
	seen := []string{p.Current.Config.Target}
	for _, there := range p.Known {
		file := there.ProjectConfig
		if file.MayOverride(server.Name) && !slices.Contains(seen, file.Target) {
			seen = append(seen, file.Target)
			paths = append(paths, file.Path)
		}
	}
	return paths
}
