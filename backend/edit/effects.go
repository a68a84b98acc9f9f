package edit

import (
	"reflect"
	"slices"

	"patchbay/backend/pi"
	"patchbay/backend/plan"
)

// Effects are the difference that a change makes to what Pi loads.
type Effects struct {
	Before, After Plans
	Servers       []Effect
}

// An Effect is what a change does to the server of one name in one workspace.
type Effect struct {
	Workspace     string // "" stands for every folder that has no files of its own
	Name          string
	Before, After *plan.Server // nil where Pi loads none
	Tools         []ToolEffect // among those that the server is known to offer
}

// A ToolEffect is a tool whose exposure changes. It has none while its server is off or absent.
type ToolEffect struct {
	Name          string
	Before, After pi.Exposure
}

// Compare returns the effects of going from some plans to others, in each workspace that both know.
func Compare(before, after Plans) Effects {
	effects := Effects{Before: before, After: after}
	effects.compareIn(before.Current.Global(), after.Current.Global())
	for _, now := range after.Known {
		at := slices.IndexFunc(before.Known, func(then *plan.Plan) bool { return then.Workspace == now.Workspace })
		if at >= 0 {
			effects.compareIn(before.Known[at], now)
		}
	}
	return effects
}

func (e *Effects) compareIn(before, after *plan.Plan) {
	was, is := loadedByName(before), loadedByName(after)
	compared := map[string]bool{}
	for _, servers := range [][]plan.Server{after.Servers, before.Servers} {
		for i := range servers {
			name := servers[i].Name
			if compared[name] || isSame(was[name], is[name]) {
				continue
			}
			compared[name] = true
			effect := Effect{Workspace: after.Workspace, Name: name, Before: was[name], After: is[name]}
			effect.Tools = e.toolEffects(effect)
			e.Servers = append(e.Servers, effect)
		}
	}
}

// loadedByName returns the servers that Pi takes from the files.
func loadedByName(there *plan.Plan) map[string]*plan.Server {
	loaded := make(map[string]*plan.Server, len(there.Servers))
	for i := range there.Servers {
		if server := &there.Servers[i]; server.IsLoaded() && server.Scope != plan.Extension {
			loaded[server.Name] = server
		}
	}
	return loaded
}

func isSame(before, after *plan.Server) bool {
	if before == nil || after == nil {
		return before == after
	}
	return before.Scope == after.Scope && reflect.DeepEqual(&before.Server, &after.Server)
}

func (e *Effects) toolEffects(effect Effect) []ToolEffect {
	server := effect.Before
	if server == nil {
		server = effect.After
	}
	before, after := exposures(effect.Before), exposures(effect.After)
	var changed []ToolEffect
	for _, tool := range e.Before.Tools(*server) {
		if was, is := before(tool.Name), after(tool.Name); was != is {
			changed = append(changed, ToolEffect{Name: tool.Name, Before: was, After: is})
		}
	}
	return changed
}

func exposures(server *plan.Server) func(tool string) pi.Exposure {
	if server == nil || !server.Enabled {
		return func(string) pi.Exposure { return "" }
	}
	decide := server.Decider()
	return func(tool string) pi.Exposure { return decide(tool).Exposure }
}
