package edit

import (
	"fmt"
	"path/filepath"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/rules"
	"patchbay/backend/view"
)

// Adjusted is an adjustment to a server, with its place decided.
type Adjusted struct {
	change.Adjustment
	Name      string
	Workspace string // the one that it is for, or "" if it is to a global definition
	IsReset   bool
}

// Adjust switches a server on or off, or changes how its tools are exposed.
func Adjust(id string, wanted view.Adjustment) Request {
	return On(id, func(plans Plans, server plan.Server) (Change, error) {
		return adjust(plans, server, wanted, "this project")
	})
}

// AdjustIn is Adjust for the server that one workspace, open or not, loads under a name.
func AdjustIn(workspace, name string, wanted view.Adjustment) Request {
	wanted.Where = view.InProject
	return func(plans Plans) (Change, error) {
		plans, err := plans.In(workspace)
		if err != nil {
			return Change{}, err
		}
		id, err := Find(plans.Current, name, AsLoaded)
		if err != nil {
			return Change{}, err
		}
		server, _ := plans.Current.Entry(id)
		return adjust(plans, server, wanted, filepath.Base(workspace))
	}
}

// ResetIn makes a workspace follow a global server again, but for the tools that it hides by its own rules.
func ResetIn(workspace, name string) Request {
	return func(plans Plans) (Change, error) {
		plans, err := plans.In(workspace)
		if err != nil {
			return Change{}, err
		}
		global, _ := plans.Current.Entry(plan.ID(plan.Global, name))
		tools := plans.Tools(global)
		reset := func(config *jsonedit.Document) error {
			return change.ResetOverride(config, name, global.Defined(), tools)
		}
		return Change{
			Summary:  fmt.Sprintf("Reset %s in %s to your global settings.", name, filepath.Base(workspace)),
			Edits:    change.Overrides([]string{plans.Current.ProjectConfig.Path}, name, reset),
			Adjusted: []Adjusted{{Name: name, Workspace: workspace, IsReset: true}},
		}, nil
	}
}

func adjust(plans Plans, server plan.Server, wanted view.Adjustment, project string) (Change, error) {
	adjustment, err := adjustmentOf(wanted, plans.Tools(server))
	if err != nil {
		return Change{}, err
	}
	// With no place given, a change goes to where its value comes from. So must the next, which may take it back.
	adjustment.StaysInProject = wanted.Where == view.AtSource
	adjusted := Adjusted{Adjustment: adjustment, Name: server.Name}
	asked := describe([]string{server.Name}, adjustment)
	made := Change{CardID: server.ID(), Summary: asked + "."}
	define := func(config *jsonedit.Document) error { return adjustment.Adjust(config, server.Name) }

	switch where := whereFor(server, wanted); {
	case where == view.InProject:
		path, err := ConfigPath(plans.Current, plan.Project)
		if err != nil {
			return Change{}, err
		}
		global, _ := plans.Current.Entry(plan.ID(plan.Global, server.Name))
		override := func(config *jsonedit.Document) error {
			return adjustment.Override(config, server.Name, global.Defined())
		}
		adjusted.Workspace = plans.Current.Workspace
		made.Summary = asked + " in " + project + "."
		made.Edits = []change.Edit{change.Config(path, override)}
	case server.Scope == plan.Project:
		adjusted.Workspace = plans.Current.Workspace
		made.Edits = []change.Edit{change.Config(server.Source, define)}
	default:
		carry := func(config *jsonedit.Document) error {
			return adjustment.Carry(config, server.Name, server.Defined(), where == view.Everywhere)
		}
		made.Edits = []change.Edit{change.Config(server.Source, define)}
		made.Edits = append(made.Edits, change.Overrides(plans.OverridesInForce(server), server.Name, carry)...)
	}
	made.Adjusted = []Adjusted{adjusted}
	return made, nil
}

func adjustmentOf(wanted view.Adjustment, tools []pi.Tool) (change.Adjustment, error) {
	edit := rules.Edit{Swap: (*rules.Swap)(wanted.Swap), HideDestructive: wanted.HideDestructive, Tools: tools}
	var err error
	if edit.Exposure, err = parseExposure(wanted.Exposure); err != nil {
		return change.Adjustment{}, err
	}
	for _, rule := range wanted.Rules {
		exposure, err := parseExposure(rule.Exposure)
		if err != nil {
			return change.Adjustment{}, err
		}
		edit.Set = append(edit.Set, pi.Rule{Pattern: rule.Pattern, Exposure: exposure})
	}
	if edit.HideDestructive && len(tools) == 0 {
		return change.Adjustment{}, problem.New(problem.Waiting, "The server's tools are not known yet.").
			Try("Connect to it first.")
	}
	return change.Adjustment{Enabled: wanted.Enabled, Edit: edit}, nil
}

func parseExposure(given pi.Exposure) (pi.Exposure, error) {
	exposure, ok := pi.ParseExposure(string(given))
	if !ok && given != "" {
		return "", problem.New(problem.BadInput, "%q is not an exposure.", given).
			Try("Use codemode, deferred, direct or hidden.")
	}
	return exposure, nil
}
