package usage

import (
	"slices"
	"sync"

	"patchbay/backend/edit"
	"patchbay/backend/footprint"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/sessions"
	"patchbay/backend/status"
)

func rootsOf(screen present.Screen, plans edit.Plans) []sessions.Root {
	getenv := screen.Env.Get
	if screen.Demo {
		getenv = func(string) string { return "" }
	}
	var workspaces []string
	for _, there := range plans.Known {
		workspaces = append(workspaces, there.Workspace)
	}
	return sessions.Roots(plans.Current.Agent, getenv, workspaces)
}

// stampsOf returns a number that changes whenever anything about any server does.
func stampsOf(screen present.Screen) (sum int) {
	for _, server := range screen.Servers {
		sum += server.Stamp
	}
	return sum
}

// configuredIn returns the open workspace's servers, and after them those that only other workspaces have.
// A list that is not at hand is read from where a window last saved it, if some call needs it.
func configuredIn(screen present.Screen, plans edit.Plans, index *Index) []Server {
	var servers []Server
	var entries []plan.Server
	isListed := map[string]bool{}
	add := func(entry plan.Server, id string, tools []pi.Tool) {
		if !isListed[entry.Name] {
			isListed[entry.Name] = true
			servers = append(servers, Server{Name: entry.Name, ID: id, Tools: tools})
			entries = append(entries, entry)
		}
	}
	for _, server := range screen.Servers {
		if server.IsLoaded() { // it wins over an entry of the same name that Pi skips
			add(server.Server, server.ID(), server.Tools())
		}
	}
	for _, server := range screen.Servers {
		add(server.Server, server.ID(), server.Tools())
	}
	for _, there := range plans.Known {
		for _, entry := range there.Servers {
			add(entry, "", nil)
		}
	}
	unlisted := index.Unlisted(servers)
	for i := range servers {
		if servers[i].Tools == nil && unlisted[servers[i].Name] {
			servers[i].Tools = plans.Tools(entries[i])
		}
	}
	return servers
}

// setupFor returns what suggestions would change in the open workspace.
func setupFor(screen present.Screen, plans edit.Plans, version pi.Version) Setup {
	offers, conditions := screen.Offers(version)
	setup := Setup{Conditions: conditions, Workspace: screen.Plan.Workspace, Dismissed: screen.Remembered.Dismissed}
	meter := footprint.NewMeter()
	for _, offer := range offers {
		server, _ := screen.Server(offer.ID)
		setup.Subjects = append(setup.Subjects, Subject{
			Server:            offer,
			Source:            server.Source,
			Everywhere:        server.Scope == plan.Global,
			Here:              server.Scope == plan.Project || edit.CanChooseWhere(screen.Plan, server.Server),
			IsHiddenElsewhere: func(tool string) bool { return isHiddenAnywhere(plans, server.Server, tool) },
			Footprint:         sync.OnceValue(func() footprint.Footprint { return measure(meter, server) }),
		})
	}
	return setup
}

// measure returns nothing for a server whose process is not running, such as a resting one, rather than no memory.
func measure(meter footprint.Meter, server *status.Server) footprint.Footprint {
	measured := meter.Measure(server.Status)
	if !server.IsHTTP() && measured.Memory == 0 {
		return footprint.Footprint{}
	}
	return measured
}

// isHiddenAnywhere reports whether a global server's own entry, or any known workspace, hides a tool.
func isHiddenAnywhere(plans edit.Plans, server plan.Server, tool string) bool {
	hides := func(policy pi.Policy) bool { return policy.Decider()(tool).Exposure == pi.Hidden }
	return hides(server.Defined().Policy) || slices.ContainsFunc(plans.Known, func(there *plan.Plan) bool {
		same, isLoaded := there.Server(server.ID())
		return isLoaded && hides(same.Policy)
	})
}
