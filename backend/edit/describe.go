package edit

import (
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/pi"
	"patchbay/backend/words"
)

// describe says what an adjustment asks for, as a sentence without its full stop.
func describe(name string, wanted change.Adjustment) string {
	var parts []string
	if wanted.Enabled != nil && *wanted.Enabled {
		parts = append(parts, "enabled "+name)
	} else if wanted.Enabled != nil {
		parts = append(parts, "disabled "+name)
	}
	if wanted.Exposure != "" {
		parts = append(parts, fmt.Sprintf("set %s to %s", name, wanted.Exposure))
	}
	if len(wanted.Set) > 0 {
		parts = append(parts, describeRules(name, wanted.Set))
	}
	if swap := wanted.Swap; swap != nil {
		parts = append(parts, fmt.Sprintf("moved %s's rule %s ahead of %s", name, swap.Ahead, swap.Behind))
	}
	if wanted.HideDestructive {
		parts = append(parts, fmt.Sprintf("hid %s's destructive tools", name))
	}
	if parts == nil {
		return "Left " + name + " as it is"
	}
	sentence := strings.Join(parts, " and ")
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

func describeRules(name string, set []pi.Rule) string {
	exposure := set[0].Exposure
	if slices.ContainsFunc(set, func(rule pi.Rule) bool { return rule.Exposure != exposure }) {
		return "changed the tool rules of " + name
	}
	var patterns []string
	for _, rule := range set {
		patterns = append(patterns, rule.Pattern)
	}
	if exposure == "" {
		return fmt.Sprintf("removed %s's rule for %s", name, words.SomeOf(patterns))
	}
	return fmt.Sprintf("set %s's %s to %s", name, words.SomeOf(patterns), exposure)
}
