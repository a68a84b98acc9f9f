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
	Servers       []Effect // those outside any project first
}

// An Effect is what a change does to the server of one name in one workspace.
type Effect struct {
	Workspace     string // "" stands for every folder that has no files of its own
	Name          string
	Before, After *plan.Server // nil where Pi loads none
	Tools         []ToolEffect // among those that the server is known to offer
}

// A ToolEffect is a tool whose exposure changes.
type ToolEffect struct {
	Name          string
	Before, After pi.Exposure
}

// Compare returns the effects of going from some plans to others, in each workspace that both know.
func Compare(before, after Plans) Effects {
	effects := Effects{Before: before, After: after}
	for was, is := range effects.Workspaces {
		effects.compareIn(was, is)
	}
	return effects
}

// Workspaces yields the plans before and after: outside any project, and then in each known workspace.
func (e Effects) Workspaces(yield func(before, after *plan.Plan) bool) {
	if !yield(e.Before.Global, e.After.Global) {
		return
	}
	for _, is := range e.After.Known {
		at := slices.IndexFunc(e.Before.Known, func(was *plan.Plan) bool { return was.Workspace == is.Workspace })
		if at >= 0 && !yield(e.Before.Known[at], is) {
			return
		}
	}
}

func (e *Effects) compareIn(before, after *plan.Plan) {
	was, is := Loaded(before), Loaded(after)
	compared := map[string]bool{}
	for _, servers := range [][]plan.Server{after.Servers, before.Servers} {
		for i := range servers {
			name := servers[i].Name
			if compared[name] || isSame(was[name], is[name]) {
				continue
			}
			compared[name] = true
			effect := Effect{Workspace: after.Workspace, Name: name, Before: was[name], After: is[name]}
			effect.Tools = e.toolEffects(effect.Before, effect.After)
			e.Servers = append(e.Servers, effect)
		}
	}
}

// Changed returns the names of the servers that differ in some workspace. One that Pi skips differs if its entry does.
func (e Effects) Changed() map[string]bool {
	changed := map[string]bool{}
	for _, effect := range e.Servers {
		changed[effect.Name] = true
	}
	for _, server := range e.After.Current.Servers {
		if server.IsLoaded() {
			continue
		}
		if was, _ := e.Before.Current.Entry(server.ID()); !reflect.DeepEqual(was.Entry, server.Entry) {
			changed[server.Name] = true
		}
	}
	return changed
}

// Loaded returns the servers that Pi takes from a workspace's files, by name.
func Loaded(there *plan.Plan) map[string]*plan.Server {
	if there.ProjectConfig.Fault != nil {
		there = there.Global() // the plan still has the last good overrides, which Pi does not
	}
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

func (e *Effects) toolEffects(before, after *plan.Server) (changed []ToolEffect) {
	if before == nil || after == nil || reflect.DeepEqual(before.Policy, after.Policy) {
		return nil
	}
	was, is := before.Decider(), after.Decider()
	for _, tool := range e.After.Tools(*after) {
		if then, now := was(tool.Name).Exposure, is(tool.Name).Exposure; then != now {
			changed = append(changed, ToolEffect{Name: tool.Name, Before: then, After: now})
		}
	}
	return changed
}
