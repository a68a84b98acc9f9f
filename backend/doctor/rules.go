package doctor

import (
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

func (e *examination) checkRules() {
	if e.server.Fault != nil {
		return
	}
	if e.seen.Connected && len(e.seen.Tools) > 0 {
		e.checkDeadRules()
	}
	if e.server.Override.Has("toolExposure") {
		e.checkUnhidden()
	}
}

func (e *examination) checkDeadRules() {
	const most = 20 // a flood of them would hide everything else
	uses := slices.DeleteFunc(e.server.Audit(e.seen.Tools), func(use pi.RuleUse) bool {
		return use.Decided > 0 ||
			(use.Pattern == "*" && use.Exposure == pi.Hidden) // that one guards against tools yet to come
	})
	for _, use := range uses[:min(len(uses), most)] {
		dead := problem.New(problem.DeadRule, "The rule %q matches none of the server's tools.", use.Pattern).
			Try("Correct it or remove it.")
		var fix *Fix
		if use.Matched > 0 {
			dead = problem.New(problem.DeadRule, "The rule %q never applies, since other rules decide every tool that it matches.", use.Pattern).
				Try("Move it up, or remove it.")
		} else if tool := e.toolMeantBy(use.Pattern); tool != "" {
			dead = dead.Try("Rules use the server's own name for a tool, here %q.", tool)
			fix = e.setRules(
				"Rename the rule",
				pi.Rule{Pattern: use.Pattern},
				pi.Rule{Pattern: tool, Exposure: use.Exposure},
			)
		}
		e.warn(dead, fix)
	}
}

// toolMeantBy returns the tool that a rule names as the model would, or "".
func (e *examination) toolMeantBy(pattern string) string {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "_")) }
	for _, tool := range e.seen.Tools {
		hasRule := func(rule pi.Rule) bool { return rule.Pattern == tool.Name }
		if plain(tool.Name) == strings.TrimPrefix(plain(pattern), plain(pi.Namespace(e.server.Name))+"__") &&
			!slices.ContainsFunc(e.server.Rules, hasRule) {
			return tool.Name
		}
	}
	return ""
}

// setRules returns the fix that changes the rules in effect, in whichever file has them.
func (e *examination) setRules(label string, rules ...pi.Rule) *Fix {
	adjustment, name := change.Adjustment{Rules: change.SetRules(rules)}, e.server.Name
	if e.server.Override.Has("toolExposure") {
		return &Fix{
			Label: label,
			Edit: change.Config(
				e.Plan.ProjectConfig.Path,
				func(project *jsonedit.Document) error { return adjustment.Override(project, name, nil) },
			),
		}
	}
	return &Fix{
		Label: label,
		Edit: change.Config(
			e.server.Source,
			func(config *jsonedit.Document) error { return adjustment.Adjust(config, name) },
		),
	}
}

// checkUnhidden finds the global hiding rules that an override drops. One that it names itself is changed on purpose.
func (e *examination) checkUnhidden() {
	global, _ := pi.Validate(e.server.Name, e.entry)
	own, decide := e.server.Override.Object("toolExposure"), e.server.Decider()
	var lost []pi.Rule
	var patterns []string
	for _, rule := range global.Rules {
		if rule.Exposure == pi.Hidden && !own.Has(rule.Pattern) && decide(rule.Pattern).Exposure != pi.Hidden {
			lost, patterns = append(lost, rule), append(patterns, rule.Pattern)
		}
	}
	if lost != nil {
		e.warn(
			problem.New(problem.OverrideUnhides, "This project's rules replace the global ones whole, and so expose %s, which you hide elsewhere.", quoted(patterns)).
				Seen(e.Plan.ProjectConfig.Path).
				Try("Repeat the hiding rules in the project."),
			e.setRules("Hide them here too", lost...),
		)
	}
}
