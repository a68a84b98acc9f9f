package importer

import (
	"fmt"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/pi"
)

func (c *conversion) toolList(key string) []string {
	if _, isList := c.Original.Get(key).([]any); !isList {
		c.Unusable = fmt.Sprintf("%q is not a list, so it is unclear which tools are allowed.", key)
	}
	return c.Original.Texts(key)
}

func (c *conversion) allow(key string, _ any) {
	c.allowed, c.hasAllowlist = append(c.allowed, c.toolList(key)...), true
	c.note("%s became rules that hide every other tool.", key)
}

func (c *conversion) deny(key string, _ any) {
	if c.denied = append(c.denied, c.toolList(key)...); len(c.denied) > 0 {
		c.note("Denied tools became hidden.")
	}
}

func (c *conversion) directTools(key string, value any) {
	if c.direct = c.Original.Texts(key); value == true {
		c.set(c.Entry, "exposure", string(pi.Direct))
	}
	c.note("directTools became the exposure.")
}

// applyToolLists writes the lists as rules. A denial wins, and an allowlist ends in a rule that hides the rest.
func (c *conversion) applyToolLists() {
	if !c.hasAllowlist && len(c.denied)+len(c.direct) == 0 {
		return
	}
	server, _ := pi.Validate("name", c.Entry)
	wanted, decided := server.Rules, server.Decider()
	for _, tool := range c.direct {
		if decided(tool).Exposure == pi.Hidden {
			c.drop("directTools", tool+" is hidden, and stays so.")
		} else {
			wanted = append(wanted, pi.Rule{Pattern: tool, Exposure: pi.Direct})
		}
	}
	if c.hasAllowlist {
		decide := pi.Policy{Exposure: server.Exposure, Rules: wanted}.Decider()
		wanted = slices.DeleteFunc(
			slices.Clone(wanted),
			func(rule pi.Rule) bool { return rule.Exposure != pi.Hidden && !covers(c.allowed, rule.Pattern) },
		)
		for _, tool := range c.allowed {
			wanted = append(wanted, pi.Rule{Pattern: tool, Exposure: decide(tool).Exposure})
		}
		wanted = append(wanted, pi.Rule{Pattern: "*", Exposure: pi.Hidden})
	}
	var rules []pi.Rule
	for _, tool := range c.denied {
		rules = append(rules, pi.Rule{Pattern: tool, Exposure: pi.Hidden})
	}
	seen := map[string]bool{}
	for _, rule := range wanted {
		if !covers(c.denied, rule.Pattern) && !seen[rule.Pattern] {
			rules, seen[rule.Pattern] = append(rules, rule), true
		}
	}
	c.Entry.Set("toolExposure", change.RulesObject(rules))
}

func covers(patterns []string, tool string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return pi.Rule{Pattern: pattern}.Matches(tool) })
}

// bothRules returns rules that hide whatever either policy hides, and otherwise follow the user's.
func bothRules(own, imported pi.Policy) []pi.Rule {
	if len(imported.Rules) == 0 {
		return own.Rules
	}
	ownChoice, importedChoice := own.Decider(), imported.Decider()
	var denials, allowed, rest []pi.Rule // in the order that patterns are tried
	seen := map[string]bool{}
	for _, rule := range slices.Concat(own.Rules, imported.Rules) {
		chosen, other := ownChoice(rule.Pattern), importedChoice(rule.Pattern)
		if other.Exposure == pi.Hidden || (chosen.Pattern == "" && chosen.Exposure == pi.Codemode) {
			chosen = other
		}
		switch merged := (pi.Rule{Pattern: rule.Pattern, Exposure: chosen.Exposure}); {
		case seen[rule.Pattern]:
		case merged.Exposure != pi.Hidden:
			allowed = append(allowed, merged)
		case chosen.Pattern == rule.Pattern && rule.Pattern != "*":
			denials = append(denials, merged)
		default:
			rest = append(rest, merged)
		}
		seen[rule.Pattern] = true
	}
	return slices.Concat(denials, allowed, rest)
}
