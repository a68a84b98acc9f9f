// Package toolfilter turns other clients' allow and deny lists into Pi's tool rules. Where the two cannot be made to
// agree exactly, the result hides more, never less.
package toolfilter

import (
	"slices"
	"strings"

	"patchbay/backend/pi"
)

// A Rule allows or denies the tools that match a pattern, in which only * is special.
type Rule struct {
	Pattern string
	Allows  bool
}

// A Filter is a list of rules. The first that matches a tool decides, and a tool that none matches is allowed.
type Filter []Rule

// Deny returns the filter that denies some tools.
func Deny(patterns ...string) (filter Filter) {
	for _, pattern := range patterns {
		filter = append(filter, Rule{Pattern: pattern})
	}
	return filter
}

// Only returns the filter that denies all but some tools.
func Only(patterns ...string) (filter Filter) {
	for _, pattern := range patterns {
		filter = append(filter, Rule{Pattern: pattern, Allows: true})
	}
	return append(filter, Rule{Pattern: "*"})
}

// Of returns the filter that denies what a policy hides.
func Of(policy pi.Policy) Filter {
	var names, patterns Filter
	for _, rule := range policy.Rules {
		converted := Rule{Pattern: rule.Pattern, Allows: rule.Exposure != pi.Hidden}
		if rule.IsPattern() {
			patterns = append(patterns, converted)
		} else {
			names = append(names, converted)
		}
	}
	rest := Filter{{Pattern: "*", Allows: policy.Exposure != pi.Hidden}}
	return slices.Concat(names, patterns, rest).Simplified()
}

// IsPattern reports whether the rule has a wildcard.
func (r Rule) IsPattern() bool { return strings.Contains(r.Pattern, "*") }

// Simplified returns the filter without the rules that change nothing. It is empty if nothing is denied.
func (f Filter) Simplified() Filter {
	var reached Filter
	var earlier index
	for _, rule := range f {
		if _, isCovered := earlier.decide(rule.Pattern); !isCovered {
			reached = append(reached, rule)
			earlier.add(rule)
		}
	}
	// An allowance matters only as an exception to a later pattern that denies.
	var needed Filter
	var laterDenials []string
	for _, rule := range slices.Backward(reached) {
		overlaps := func(denial string) bool { return mayOverlap(denial, rule.Pattern) }
		if !rule.Allows || slices.ContainsFunc(laterDenials, overlaps) {
			needed = append(needed, rule)
		}
		if !rule.Allows && rule.IsPattern() {
			laterDenials = append(laterDenials, rule.Pattern)
		}
	}
	slices.Reverse(needed)
	return needed
}

// Restrict returns a policy that hides what the filter denies, and otherwise follows the given one. It is not exact if
// two patterns overlap in a way that one pattern cannot state, and may then hide more.
func (f Filter) Restrict(policy pi.Policy) (restricted pi.Policy, isExact bool) {
	f = f.Simplified()
	if len(f) == 0 {
		return policy, true
	}
	patterns, isExact := f.patternRules(policy)
	return pi.Policy{Exposure: policy.Exposure, Rules: append(f.nameRules(policy), patterns...)}, isExact
}

// nameRules returns a rule for each tool that the policy or the filter names. In Pi these win over every pattern.
func (f Filter) nameRules(policy pi.Policy) []pi.Rule {
	var names []string
	var filter index
	for _, rule := range policy.Rules {
		names = append(names, rule.Pattern)
	}
	for _, rule := range f {
		names = append(names, rule.Pattern)
		filter.add(rule)
	}
	var rules []pi.Rule
	decide := policy.Decider()
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] || strings.Contains(name, "*") {
			continue
		}
		seen[name] = true
		exposure := decide(name).Exposure
		if rule, found := filter.decide(name); found && !rule.Allows {
			exposure = pi.Hidden
		}
		rules = append(rules, pi.Rule{Pattern: name, Exposure: exposure})
	}
	return rules
}

// patternRules follows the filter's patterns in order. Within each that allows, and after the last, the policy decides.
func (f Filter) patternRules(policy pi.Policy) (rules []pi.Rule, isExact bool) {
	own := slices.DeleteFunc(slices.Clone(policy.Rules), func(rule pi.Rule) bool { return !rule.IsPattern() })
	add := func(more ...pi.Rule) {
		for _, rule := range more {
			if !slices.ContainsFunc(rules, func(earlier pi.Rule) bool { return earlier.Matches(rule.Pattern) }) {
				rules = append(rules, rule)
			}
		}
	}
	isExact = true
	for _, rule := range f {
		switch {
		case !rule.IsPattern():
		case rule.Allows:
			inside, isWhole := within(rule.Pattern, own, policy.Exposure)
			add(inside...)
			isExact = isExact && isWhole
		default:
			add(pi.Rule{Pattern: rule.Pattern, Exposure: pi.Hidden})
		}
	}
	add(own...)
	return rules, isExact
}

// within returns the rules by which a policy's patterns decide the tools that match an allowed pattern. One that only
// overlaps it is kept whole if it hides, and otherwise left out.
func within(allowed string, own []pi.Rule, fallback pi.Exposure) (rules []pi.Rule, isExact bool) {
	isExact = true
	var exceptions []string // the earlier patterns that do not hide
	for _, rule := range own {
		overlaps := func(exception string) bool { return mayOverlap(exception, rule.Pattern) }
		switch {
		case rule.Matches(allowed):
			return append(rules, pi.Rule{Pattern: allowed, Exposure: rule.Exposure}), isExact
		case !mayOverlap(allowed, rule.Pattern):
		case covers(allowed, rule.Pattern):
			rules = append(rules, rule)
		case rule.Exposure == pi.Hidden:
			rules = append(rules, rule)
			isExact = isExact && !slices.ContainsFunc(exceptions, overlaps)
		default:
			isExact = false
		}
		if rule.Exposure != pi.Hidden {
			exceptions = append(exceptions, rule.Pattern)
		}
	}
	return append(rules, pi.Rule{Pattern: allowed, Exposure: fallback}), isExact
}

// An index finds a filter's first matching rule without trying each of the names in it.
type index struct {
	names    map[string]Rule
	patterns []Rule
}

// add appends a rule that no earlier one covers.
func (x *index) add(rule Rule) {
	if rule.IsPattern() {
		x.patterns = append(x.patterns, rule)
		return
	}
	if x.names == nil {
		x.names = map[string]Rule{}
	}
	x.names[rule.Pattern] = rule
}

// decide returns the first rule that covers a name, or all of a pattern.
func (x *index) decide(pattern string) (Rule, bool) {
	if rule, found := x.names[pattern]; found {
		return rule, true
	}
	for _, rule := range x.patterns {
		if covers(rule.Pattern, pattern) {
			return rule, true
		}
	}
	return Rule{}, false
}
