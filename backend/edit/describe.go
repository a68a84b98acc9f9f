package edit

import (
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/pi"
	"patchbay/backend/words"
)

// describe says what an adjustment asks of some servers, as a sentence without its full stop.
func describe(names []string, wanted change.Adjustment) string {
	name := serversNamed(names)
	var parts []string
	if wanted.Enabled != nil && *wanted.Enabled {
		parts = append(parts, "enabled "+name)
	} else if wanted.Enabled != nil {
		parts = append(parts, "disabled "+name)
	}
	if wanted.Exposure == pi.Hidden {
		parts = append(parts, "hid "+name)
	} else if wanted.Exposure != "" {
		parts = append(parts, fmt.Sprintf("set %s to %s", name, wanted.Exposure))
	}
	if len(wanted.Set) > 0 {
		parts = append(parts, describeRules(names, wanted.Set))
	}
	if swap := wanted.Swap; swap != nil {
		parts = append(parts, fmt.Sprintf("moved %s ahead of %s", owned(names, "rule "+swap.Ahead), swap.Behind))
	}
	if wanted.HideDestructive {
		parts = append(parts, "hid "+owned(names, "destructive tools"))
	}
	if parts == nil {
		return "Left " + name + " as it is"
	}
	sentence := strings.Join(parts, " and ")
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

func describeRules(names []string, set []pi.Rule) string {
	exposure := set[0].Exposure
	if slices.ContainsFunc(set, func(rule pi.Rule) bool { return rule.Exposure != exposure }) {
		return "changed the tool rules of " + serversNamed(names)
	}
	var patterns []string
	for _, rule := range set {
		patterns = append(patterns, rule.Pattern)
	}
	if exposure == "" {
		return "removed " + owned(names, "rule for "+words.SomeOf(patterns))
	}
	return fmt.Sprintf("set %s to %s", owned(names, words.SomeOf(patterns)), exposure)
}

// owned returns "a's thing" for one server, and "thing of a and b" for several.
func owned(names []string, thing string) string {
	if len(names) == 1 {
		return names[0] + "'s " + thing
	}
	return thing + " of " + serversNamed(names)
}

func serversNamed(names []string) string { return words.NamedOrCounted(names, "server") }
