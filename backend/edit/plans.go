package edit

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
)

// Plans are those that a change can touch, as they were read at one moment.
type Plans struct {
	Global  *plan.Plan   // of any folder that has no files of its own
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
	next := Plans{Global: after(p.Global), Current: after(p.Current), Tools: p.Tools}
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
func (p Plans) OverrideFiles(server plan.Server) []string {
	return p.projectFilesFor(
		server,
		func(there *plan.Plan) bool { return there.ProjectConfig.MayOverride(server.Name) },
	)
}

// OverridesInForce returns the project files whose override of a global server Pi applies.
func (p Plans) OverridesInForce(server plan.Server) []string {
	return p.projectFilesFor(server, func(there *plan.Plan) bool {
		own, _ := there.Server(server.ID())
		return own.Override != nil && there.ProjectConfig.Fault == nil
	})
}

// Policies returns a global server's policy outside any project, and in each that overrides it.
func (p Plans) Policies(server plan.Server) []pi.Policy {
	policies := []pi.Policy{server.Defined().Policy}
	for _, there := range p.Known {
		if own, _ := there.Server(server.ID()); own.Override != nil {
			policies = append(policies, own.Policy)
		}
	}
	return policies
}

// projectFilesFor names a file that several workspaces share through links only once.
func (p Plans) projectFilesFor(server plan.Server, concerns func(there *plan.Plan) bool) []string {
	if server.Scope != plan.Global {
		return nil
	}
	var paths []string
	seen := []string{p.Current.Config.Target}
	for _, there := range p.Known {
		if file := there.ProjectConfig; concerns(there) && !slices.Contains(seen, file.Target) {
			seen = append(seen, file.Target)
			paths = append(paths, file.Path)
		}
	}
	return paths
}
