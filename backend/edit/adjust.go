package edit

import (
	"fmt"
	"path/filepath"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Adjusted is an adjustment to a server, with its place decided.
type Adjusted struct {
	view.Adjustment
	ID string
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

// ResetIn removes a workspace's override of a global server.
func ResetIn(workspace, name string) Request {
	return func(plans Plans) (Change, error) {
		plans, err := plans.In(workspace)
		if err != nil {
			return Change{}, err
		}
		remove := func(config *jsonedit.Document) error { return change.Remove(config, name) }
		return Change{
			Summary: fmt.Sprintf("Reset %s in %s to your global settings.", name, filepath.Base(workspace)),
			Edits:   change.Overrides([]string{plans.Current.ProjectConfig.Path}, name, remove),
		}, nil
	}
}

func adjust(plans Plans, server plan.Server, wanted view.Adjustment, project string) (Change, error) {
	wanted.Where = whereFor(server, wanted)
	shown := server.Defined().Rules
	if wanted.Where == view.InProject {
		shown = server.Rules
	}
	adjustment, err := adjustmentOf(wanted, shown)
	if err != nil {
		return Change{}, err
	}
	made := Change{CardID: server.ID(), Adjusted: &Adjusted{Adjustment: wanted, ID: server.ID()}}
	if wanted.Where == view.InProject {
		path, err := ConfigPath(plans.Current, plan.Project)
		override := func(config *jsonedit.Document) error {
			return adjustment.Override(config, server.Name, server.Entry)
		}
		made.Summary = describe(server.Name, wanted) + " in " + project + "."
		made.Edits = []change.Edit{change.Config(path, override)}
		return made, err
	}
	define := func(config *jsonedit.Document) error { return adjustment.Adjust(config, server.Name) }
	made.Summary = describe(server.Name, wanted) + "."
	made.Edits = []change.Edit{change.Config(server.Source, define)}

	// Rules always follow into overrides, or a project's own list would keep a newly hidden tool exposed.
	carried := change.Adjustment{Rules: adjustment.Rules}
	if wanted.Where == view.Everywhere {
		carried = adjustment
	}
	if wanted.Where == view.Everywhere || carried.Rules != nil {
		carry := func(config *jsonedit.Document) error { return carried.Carry(config, server.Name) }
		made.Edits = append(made.Edits, change.Overrides(plans.OverrideFiles(server), server.Name, carry)...)
	}
	return made, nil
}

func adjustmentOf(wanted view.Adjustment, shown []pi.Rule) (change.Adjustment, error) {
	exposure, err := parseExposure(wanted.Exposure)
	if err != nil {
		return change.Adjustment{}, err
	}
	var rules []pi.Rule
	for _, rule := range wanted.Rules {
		exposure, err := parseExposure(rule.Exposure)
		if err != nil {
			return change.Adjustment{}, err
		}
		rules = append(rules, pi.Rule{Pattern: rule.Pattern, Exposure: exposure})
	}
	adjustment := change.Adjustment{Enabled: wanted.Enabled, Exposure: exposure}
	if wanted.AllRules {
		adjustment.Rules = change.ReplaceRules(shown, rules)
	} else if len(rules) > 0 {
		adjustment.Rules = change.SetRules(rules)
	}
	return adjustment, nil
}

func parseExposure(given pi.Exposure) (pi.Exposure, error) {
	exposure, ok := pi.ParseExposure(string(given))
	if !ok && given != "" {
		return "", problem.New(problem.BadInput, "%q is not an exposure.", given).
			Try("Use codemode, deferred, direct or hidden.")
	}
	return exposure, nil
}

// describe says what an adjustment asks for, as a sentence without its full stop.
func describe(name string, wanted view.Adjustment) string {
	var parts []string
	if wanted.Enabled != nil && *wanted.Enabled {
		parts = append(parts, "enabled "+name)
	} else if wanted.Enabled != nil {
		parts = append(parts, "disabled "+name)
	}
	if wanted.Exposure != "" {
		parts = append(parts, fmt.Sprintf("set %s to %s", name, wanted.Exposure))
	}
	var patterns []string
	for _, rule := range wanted.Rules {
		if rule.Exposure != "" && rule.Exposure == wanted.Rules[0].Exposure {
			patterns = append(patterns, rule.Pattern)
		}
	}
	if len(patterns) > 0 && len(patterns) == len(wanted.Rules) && !wanted.AllRules {
		parts = append(parts, fmt.Sprintf("set %s's %s to %s", name, words.SomeOf(patterns), wanted.Rules[0].Exposure))
	} else if len(wanted.Rules) > 0 || len(parts) == 0 {
		parts = append(parts, "changed the tool rules of "+name)
	}
	sentence := strings.Join(parts, " and ")
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}
