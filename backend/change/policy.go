package change

import (
	"slices"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// An Adjustment sets whether a server is on and how its tools are exposed. Zero fields change nothing.
type Adjustment struct {
	Enabled  *bool
	Exposure pi.Exposure
	Rules    func(current []pi.Rule) []pi.Rule
}

// Adjust changes a server's definition, dropping defaults as Pi does.
func (a Adjustment) Adjust(config *jsonedit.Document, name string) error {
	entry, err := Entry(config, name)
	if err != nil {
		return err
	}
	if jsonedit.AsObject(entry) == nil {
		return problem.New(problem.EntryInvalid, "The entry for %q is not an object.", name).Try("Edit it first.")
	}
	put := func(key string, value any, isDefault bool) {
		if isDefault {
			config.Delete(section, name, key)
		} else {
			config.Set(value, section, name, key)
		}
	}
	if a.Enabled != nil {
		put("enabled", *a.Enabled, *a.Enabled)
	}
	if a.Exposure != "" {
		put("exposure", string(a.Exposure), a.Exposure == pi.Codemode)
	}
	if a.Rules != nil {
		rules := a.Rules(rulesOf(entry))
		put("toolExposure", RulesObject(rules), len(rules) == 0)
	}
	return nil
}

// Override changes a global server in one project. A project's rules replace
// the global ones whole, so a first rule brings those along.
func (a Adjustment) Override(project *jsonedit.Document, name string, global any) error {
	entry, exists := project.Lookup(section, name)
	if exists && !pi.IsOverride(entry) {
		return problem.New(problem.NameTaken, "The project has its own entry named %q.", name).
			Try("Change or remove that one.")
	}
	if a.Enabled != nil {
		project.Set(*a.Enabled, section, name, "enabled")
	}
	if a.Exposure != "" {
		project.Set(string(a.Exposure), section, name, "exposure")
	}
	if a.Rules != nil {
		if !jsonedit.AsObject(entry).Has("toolExposure") {
			entry = global
		}
		project.Set(RulesObject(a.Rules(rulesOf(entry))), section, name, "toolExposure")
	}
	return nil
}

// Carry repeats a global change in an override, for the fields that the override sets.
func (a Adjustment) Carry(project *jsonedit.Document, name string) error {
	override := project.Object(section, name)
	if !override.Has("enabled") {
		a.Enabled = nil
	}
	if !override.Has("exposure") {
		a.Exposure = ""
	}
	if !override.Has("toolExposure") {
		a.Rules = nil
	}
	return a.Override(project, name, nil)
}

// SetRules returns the change that sets some rules; one with no exposure is
// removed. A new pattern goes ahead of any that would cover it.
func SetRules(changes []pi.Rule) func([]pi.Rule) []pi.Rule {
	return func(current []pi.Rule) []pi.Rule {
		rules := slices.Clone(current)
		for _, change := range changes {
			at := indexOf(rules, change.Pattern)
			if at < 0 {
				at = slices.IndexFunc(rules, func(rule pi.Rule) bool { return rule.Matches(change.Pattern) })
				if at < 0 {
					at = len(rules)
				}
				rules = slices.Insert(rules, at, change)
			}
			rules[at] = change
		}
		return slices.DeleteFunc(rules, func(rule pi.Rule) bool { return rule.Exposure == "" })
	}
}

// ReplaceRules returns the change that turns the list before into after. Given
// another list, such as a project's, it makes the same additions, removals and
// moves, and leaves that list's own rules where they are.
func ReplaceRules(before, after []pi.Rule) func([]pi.Rule) []pi.Rule {
	return func(current []pi.Rule) []pi.Rule {
		rules := slices.DeleteFunc(slices.Clone(current), func(rule pi.Rule) bool {
			return indexOf(before, rule.Pattern) >= 0 && indexOf(after, rule.Pattern) < 0
		})
		next, lastBefore := 0, -1
		for _, rule := range after {
			was, at := indexOf(before, rule.Pattern), indexOf(rules, rule.Pattern)
			changed, moved := was < 0 || before[was] != rule, was >= 0 && was < lastBefore
			lastBefore = max(lastBefore, was)
			if at < 0 && !changed {
				continue
			}
			if at >= 0 && !changed {
				rule = rules[at]
			}
			if at >= 0 && at < next && moved {
				rules, at, next = slices.Delete(rules, at, at+1), -1, next-1
			}
			if at < 0 {
				rules, at = slices.Insert(rules, next, rule), next
			}
			rules[at], next = rule, max(next, at+1)
		}
		return rules
	}
}

func indexOf(rules []pi.Rule, pattern string) int {
	return slices.IndexFunc(rules, func(rule pi.Rule) bool { return rule.Pattern == pattern })
}

func rulesOf(entry any) []pi.Rule {
	server, _ := pi.Validate("", entry)
	return server.Rules
}

// RulesObject returns rules as a toolExposure object.
func RulesObject(rules []pi.Rule) *jsonedit.Object {
	object := jsonedit.NewObject()
	for _, rule := range rules {
		object.Set(rule.Pattern, string(rule.Exposure))
	}
	return object
}
