package edit

import (
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// ConfigPath returns the file for a new entry. An untrusted workspace's may be created, but not changed.
func ConfigPath(current *plan.Plan, scope plan.Scope) (string, error) {
	if scope != plan.Project {
		return current.Config.Path, nil
	}
	if current.Workspace == "" {
		return "", problem.New(problem.BadInput, "No workspace is open.").Try("Open a folder first.")
	}
	path := pi.ProjectConfig(current.Workspace)
	if !current.Trust.Trusted && !current.CanCreateProjectConfig {
		return path, ErrUntrusted(path)
	}
	return path, nil
}

// ErrUntrusted is the refusal to touch a path in a workspace that is not trusted.
func ErrUntrusted(path string) error {
	return problem.New(problem.Untrusted, "%s is in a workspace that is not trusted, so it is left alone.", path).
		Try("Trust the workspace first.")
}

// PlacesOf says where a change to each of a server's values goes unless the user chooses:
// to the file that the value now comes from. A global list of rules always reaches the projects' lists.
func PlacesOf(server plan.Server) view.Places {
	source := func(key string, otherwise view.Where) view.Where {
		if server.Override.Has(key) {
			return view.InProject
		}
		return otherwise
	}
	return view.Places{
		Enabled:  source("enabled", view.InGlobal),
		Exposure: source("exposure", view.InGlobal),
		Rules:    source("toolExposure", view.Everywhere),
	}
}

// CanChooseWhere reports whether the user may send a server's changes to the open project instead of its own file.
func CanChooseWhere(current *plan.Plan, server plan.Server) bool {
	return server.Scope == plan.Global && server.Fault == nil && current.Trust.Trusted
}

// whereFor returns where an adjustment is written: in the project's override, or in the definition.
func whereFor(server plan.Server, wanted view.Adjustment) view.Where {
	places := PlacesOf(server)
	changesRules := wanted.Rules != nil || wanted.Swap != nil || wanted.HideDestructive
	switch {
	case server.Scope == plan.Project && pi.IsOverride(server.Entry):
		return view.InProject
	case server.Scope == plan.Project:
		return view.AtSource
	case wanted.Where != view.AtSource:
		return wanted.Where
	case wanted.Enabled != nil && places.Enabled == view.InProject,
		wanted.Exposure != "" && places.Exposure == view.InProject,
		changesRules && places.Rules == view.InProject:
		return view.InProject
	}
	return view.InGlobal
}
