package pi

import (
	"slices"
	"strings"
)

// An Exposure says how a tool reaches the model.
type Exposure string

// The exposures.
const (
	Codemode Exposure = "codemode"
	Deferred Exposure = "deferred"
	Direct   Exposure = "direct"
	Hidden   Exposure = "hidden"
)

// ParseExposure returns the exposure that text names.
func ParseExposure(text string) (Exposure, bool) {
	if text == "codemode-deferred" {
		return Codemode, true
	}
	return Exposure(text), slices.Contains([]Exposure{Codemode, Deferred, Direct, Hidden}, Exposure(text))
}

// A Rule is a member of toolExposure: a tool's name, or a pattern in which * is special.
type Rule struct {
	Pattern  string
	Exposure Exposure
}

// IsPattern reports whether the rule has a wildcard.
func (r Rule) IsPattern() bool { return strings.Contains(r.Pattern, "*") }

// Matches reports whether the rule covers a tool.
func (r Rule) Matches(tool string) bool {
	prefix, rest, isPattern := strings.Cut(r.Pattern, "*")
	if !isPattern || r.Pattern == tool {
		return r.Pattern == tool
	}
	tool, ok := strings.CutPrefix(tool, prefix)
	for ok {
		part, after, more := strings.Cut(rest, "*")
		if !more {
			// Pi's wildcard is a regular expression's dot, which stops at a line end.
			return strings.HasSuffix(tool, part) && !hasLineEnd(tool[:len(tool)-len(part)])
		}
		var skipped string
		skipped, tool, ok = strings.Cut(tool, part)
		ok = ok && !hasLineEnd(skipped)
		rest = after
	}
	return false
}

func hasLineEnd(text string) bool { return strings.ContainsAny(text, "\n\r\u2028\u2029") }

// A Policy is a server's exposure and its rules, in the order that Pi tries them.
type Policy struct {
	Exposure Exposure
	Rules    []Rule
}

// Decider returns a function that gives a tool's exposure and the rule that
// decides it: an exact name, else the first pattern, else the server's own
// exposure with an empty Pattern.
func (p Policy) Decider() func(tool string) Rule {
	exact := make(map[string]Rule, len(p.Rules))
	var patterns []Rule
	for _, rule := range p.Rules {
		exact[rule.Pattern] = rule
		if rule.IsPattern() {
			patterns = append(patterns, rule)
		}
	}
	return func(tool string) Rule {
		if rule, ok := exact[tool]; ok {
			return rule
		}
		for _, rule := range patterns {
			if rule.Matches(tool) {
				return rule
			}
		}
		return Rule{Exposure: p.Exposure}
	}
}

// WithRule returns the policy with a tool's own rule, in place of any that it had.
func (p Policy) WithRule(own Rule) Policy {
	isReplaced := func(rule Rule) bool { return rule.Pattern == own.Pattern }
	p.Rules = append(slices.DeleteFunc(slices.Clone(p.Rules), isReplaced), own)
	return p
}

// Uses reports whether the server or any of its rules has an exposure.
func (p Policy) Uses(exposure Exposure) bool {
	hasExposure := func(rule Rule) bool { return rule.Exposure == exposure }
	return p.Exposure == exposure || slices.ContainsFunc(p.Rules, hasExposure)
}

// A RuleUse says what a rule does for a list of tools.
type RuleUse struct {
	Rule
	Matched, Decided int // a rule that matches tools and decides none is shadowed
}

// Audit returns the use of each rule.
func (p Policy) Audit(tools []Tool) []RuleUse {
	decide := p.Decider()
	decided := map[string]int{}
	for _, tool := range tools {
		decided[decide(tool.Name).Pattern]++
	}
	uses := make([]RuleUse, len(p.Rules))
	for i, rule := range p.Rules {
		uses[i].Rule = rule
		if rule.Pattern == "" { // the tools counted under "" are those that no rule decides
			continue
		}
		uses[i].Decided = decided[rule.Pattern]
		if !rule.IsPattern() {
			uses[i].Matched = uses[i].Decided
			continue
		}
		for _, tool := range tools {
			if rule.Matches(tool.Name) {
				uses[i].Matched++
			}
		}
	}
	return uses
}
