package panel

import (
	"fmt"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Where an adjustment to a global server is written.
const (
	inGlobal   = "global"
	inProject  = "project"
	everywhere = "everywhere"
)

// Adjust switches a server on or off, or changes how its tools are exposed.
func (s *Servers) Adjust(id string, wanted view.Adjustment) (view.Done, error) {
	return s.p.perform(func(current *plan.Plan) (deed, error) { return s.p.adjusting(current, id, wanted) })
}

func (p *Panel) adjusting(current *plan.Plan, id string, wanted view.Adjustment) (deed, error) {
	server, err := editable(current, id)
	if err != nil {
		return deed{}, err
	}
	where := wanted.Where
	if where == "" &&
		((wanted.Enabled != nil && server.Override.Has("enabled")) || (wanted.Exposure != "" && server.Override.Has("exposure"))) {
		where = inProject
	}
	shown := server.Rules
	if where != inProject {
		defined, _ := pi.Validate(server.Name, server.Entry)
		shown = defined.Rules
	}
	adjustment, err := adjustmentOf(wanted, shown)
	if err != nil {
		return deed{}, err
	}
	d := deed{cardID: id, message: describe(server.Name, wanted)}
	if (server.Scope == plan.Global && where == inProject) ||
		(server.Scope == plan.Project && pi.IsOverride(server.Entry)) {
		path, err := configPath(current, plan.Project)
		d.message += " in this project." + stillExposed(adjustment, server.Rules)
		d.edits = []change.Edit{
			change.Config(
				path,
				func(project *jsonedit.Document) error { return adjustment.Override(project, server.Name, server.Entry) },
			),
		}
		return d, err
	}
	carried := adjustment
	if where != everywhere {
		carried = change.Adjustment{
			Rules: adjustment.Rules,
		} // else a project's own list would keep a newly hidden tool exposed
	}
	d.message += "." + stillExposed(adjustment, server.Rules)
	d.edits = []change.Edit{
		change.Config(
			server.Source,
			func(config *jsonedit.Document) error { return adjustment.Adjust(config, server.Name) },
		),
	}
	if where == everywhere || carried.Rules != nil {
		d.edits = append(
			d.edits,
			change.Overrides(
				p.overrideFiles(current, server),
				server.Name,
				func(project *jsonedit.Document) error { return carried.Carry(project, server.Name) },
			)...)
	}
	return d, nil
}

func adjustmentOf(wanted view.Adjustment, shown []pi.Rule) (change.Adjustment, error) {
	var err error
	parse := func(text string) pi.Exposure {
		exposure, ok := pi.ParseExposure(text)
		if !ok && text != "" {
			err = problem.New(problem.BadInput, "%q is not an exposure.", text).
				Try("Use codemode, deferred, direct or hidden.")
		}
		return exposure
	}
	adjustment := change.Adjustment{Enabled: wanted.Enabled, Exposure: parse(wanted.Exposure)}
	var rules []pi.Rule
	for _, rule := range wanted.Rules {
		rules = append(rules, pi.Rule{Pattern: rule.Pattern, Exposure: parse(rule.Exposure)})
	}
	if wanted.AllRules {
		adjustment.Rules = change.ReplaceRules(shown, rules)
	} else if len(rules) > 0 {
		adjustment.Rules = change.SetRules(rules)
	}
	return adjustment, err
}

func describe(name string, wanted view.Adjustment) string {
	var parts []string
	if wanted.Enabled != nil {
		parts = append(parts, map[bool]string{true: "enabled ", false: "disabled "}[*wanted.Enabled]+name)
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
		parts = append(parts, fmt.Sprintf("set %s's %s to %s", name, someOf(patterns), wanted.Rules[0].Exposure))
	} else if len(wanted.Rules) > 0 || len(parts) == 0 {
		parts = append(parts, "changed the tool rules of "+name)
	}
	sentence := strings.Join(parts, " and ")
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

// stillExposed warns that hiding a server leaves its rules in force.
func stillExposed(adjustment change.Adjustment, rules []pi.Rule) string {
	if adjustment.Rules != nil {
		rules = adjustment.Rules(rules)
	}
	var patterns []string
	for _, rule := range rules {
		if adjustment.Exposure == pi.Hidden && rule.Exposure != pi.Hidden {
			patterns = append(patterns, rule.Pattern)
		}
	}
	if patterns == nil {
		return ""
	}
	return " Its rules still expose " + someOf(patterns) + "."
}
