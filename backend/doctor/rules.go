package doctor

import (
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/rules"
)

// maxDeadRules limits the findings about one server's rules, since a flood of them would hide everything else.
const maxDeadRules = 20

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

// checkDeadRules finds the rules that decide no tool. A last "*": "hidden" is spared: it is for tools yet to come.
func (e *examination) checkDeadRules() {
	dead := slices.DeleteFunc(e.server.Audit(e.seen.Tools), func(use pi.RuleUse) bool {
		return use.Decided > 0 || use.Rule == rules.HideRest
	})
	for _, use := range dead[:min(len(dead), maxDeadRules)] {
		e.warn(e.whyDead(use))
	}
}

func (e *examination) whyDead(use pi.RuleUse) (*problem.Problem, *Fix) {
	if use.Matched > 0 {
		const cause = "The rule %q never applies, since other rules decide every tool that it matches."
		return problem.New(problem.DeadRule, cause, use.Pattern).Try("Move it up, or remove it."), nil
	}
	unmatched := problem.New(problem.DeadRule, "The rule %q matches none of the server's tools.", use.Pattern)
	tool := e.toolMeantBy(use.Pattern)
	if tool == "" {
		return unmatched.Try("Correct it or remove it."), nil
	}
	removed := pi.Rule{Pattern: use.Pattern}
	added := pi.Rule{Pattern: tool, Exposure: use.Exposure}
	return unmatched.Try("Rules use the server's own name for a tool, here %q.", tool),
		e.setRules("Rename the rule", removed, added)
}

// toolMeantBy returns the tool, with no rule of its own, that a pattern calls by the model's name for it, or "".
func (e *examination) toolMeantBy(pattern string) string {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "_")) }
	wanted := strings.TrimPrefix(plain(pattern), plain(pi.Namespace(e.server.Name))+"__")
	for _, tool := range e.seen.Tools {
		isOwnRule := func(rule pi.Rule) bool { return rule.Pattern == tool.Name }
		if plain(tool.Name) == wanted && !slices.ContainsFunc(e.server.Rules, isOwnRule) {
			return tool.Name
		}
	}
	return ""
}

// setRules returns the fix that changes the rules in effect, in whichever file has them.
func (e *examination) setRules(label string, changes ...pi.Rule) *Fix {
	adjustment := change.Adjustment{Edit: rules.Edit{Set: changes}}
	if e.server.Override.Has("toolExposure") {
		override := func(project *jsonedit.Document) error {
			return adjustment.Override(project, e.server.Name, e.server.Defined())
		}
		return &Fix{Label: label, Edit: change.Config(e.Plan.ProjectConfig.Path, override)}
	}
	adjust := func(config *jsonedit.Document) error { return adjustment.Adjust(config, e.server.Name) }
	return &Fix{Label: label, Edit: change.Config(e.server.Source, adjust)}
}

// checkUnhidden finds the global hiding rules that a project's override drops, as its rules replace the global ones.
// A pattern that the override names itself was changed on purpose, and is not reported.
func (e *examination) checkUnhidden() {
	global, _ := pi.Validate(e.server.Name, e.entry)
	projectRules := e.server.Override.Object("toolExposure")
	decide := e.server.Decider()
	var lost []pi.Rule
	var patterns []string
	for _, rule := range global.Rules {
		if rule.Exposure == pi.Hidden && !projectRules.Has(rule.Pattern) && decide(rule.Pattern).Exposure != pi.Hidden {
			lost = append(lost, rule)
			patterns = append(patterns, rule.Pattern)
		}
	}
	if lost == nil {
		return
	}
	const cause = "This project's rules replace the global ones whole, and so expose %s, which you hide elsewhere."
	exposed := problem.New(problem.OverrideUnhides, cause, quoted(patterns)).
		Seen(e.Plan.ProjectConfig.Path).
		Try("Repeat the hiding rules in the project.")
	e.warn(exposed, e.setRules("Hide them here too", lost...))
}
