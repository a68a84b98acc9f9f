package rules

import (
	"slices"
	"strings"

	"patchbay/backend/pi"
)

// HideRest is the rule that ends an allowlist, by hiding every tool that no other rule decides.
var HideRest = pi.Rule{Pattern: "*", Exposure: pi.Hidden}

// IsAllowlist reports whether a policy hides every tool that its rules do not expose, whatever the server's exposure.
func IsAllowlist(policy pi.Policy) bool {
	return slices.Contains(policy.Rules, HideRest)
}

func hides(rule pi.Rule) bool { return rule.Exposure == pi.Hidden }

// covers reports whether a matches every name that b does.
func covers(a, b pi.Rule) bool { return a.Matches(b.Pattern) }

// compete reports whether the order of two rules can decide whether or how some tool is exposed.
// An exact name wins wherever it stands. Two patterns share a name if their fixed starts and ends agree.
func compete(a, b pi.Rule) bool {
	if !a.IsPattern() || !b.IsPattern() || a.Exposure == b.Exposure {
		return false
	}
	startA, endA := fixedEnds(a.Pattern)
	startB, endB := fixedEnds(b.Pattern)
	startsAgree := strings.HasPrefix(startA, startB) || strings.HasPrefix(startB, startA)
	endsAgree := strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA)
	return startsAgree && endsAgree
}

func fixedEnds(pattern string) (start, end string) {
	return pattern[:strings.IndexByte(pattern, '*')], pattern[strings.LastIndexByte(pattern, '*')+1:]
}

// AnyText takes the place of a wildcard in a name that stands in for tools that are not known.
const AnyText = "\x00"

// typicalName returns a name that a rule matches, and that no narrower rule does.
func typicalName(rule pi.Rule) string { return strings.ReplaceAll(rule.Pattern, "*", AnyText) }

// Probes returns names on which to compare policies: the tools known now, and a stand-in
// for those that each rule, or no rule, would decide if the server offered them later.
func Probes(tools []pi.Tool, policies ...pi.Policy) []string {
	names := append(namesIn(tools, policies...), typicalName(HideRest))
	for _, policy := range policies {
		for _, rule := range policy.Rules {
			if rule.IsPattern() {
				names = append(names, typicalName(rule))
			}
		}
	}
	return names
}

// namesIn returns the names of some tools and those that some policies have exact rules for, each once.
func namesIn(tools []pi.Tool, policies ...pi.Policy) []string {
	var names []string
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	for _, tool := range tools {
		add(tool.Name)
	}
	for _, policy := range policies {
		for _, rule := range policy.Rules {
			if !rule.IsPattern() {
				add(rule.Pattern)
			}
		}
	}
	return names
}

// Agree reports whether two policies expose every tool alike, now and later.
func Agree(a, b pi.Policy, tools []pi.Tool) bool {
	decideA, decideB := a.Decider(), b.Decider()
	return !slices.ContainsFunc(Probes(tools, a, b), func(name string) bool {
		return decideA(name).Exposure != decideB(name).Exposure
	})
}

// Reveals reports whether going from one policy to another makes a hidden tool reachable, now or later.
func Reveals(before, after pi.Policy, tools []pi.Tool) bool {
	was, is := before.Decider(), after.Decider()
	return slices.ContainsFunc(Probes(tools, before, after), func(name string) bool {
		return hides(was(name)) && !hides(is(name))
	})
}

func indexOf(list []pi.Rule, pattern string) int {
	return slices.IndexFunc(list, func(rule pi.Rule) bool { return rule.Pattern == pattern })
}

// exposureIn returns the exposure that a list gives a pattern, or "" if it lacks that rule.
func exposureIn(list []pi.Rule, pattern string) pi.Exposure {
	if at := indexOf(list, pattern); at >= 0 {
		return list[at].Exposure
	}
	return ""
}
