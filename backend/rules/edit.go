// Package rules edits a server's exposure and tool rules by what they mean, and not as a list of text.
//
// In Pi a tool's exact name wins, then the first pattern that matches it, and a project's list replaces the
// global one whole. So where a rule stands, and what else a list holds, decides whether an edit does what it says.
package rules

import (
	"slices"

	"patchbay/backend/pi"
)

// An Edit is a change to a policy. Its parts are made in this order, and zero ones change nothing.
type Edit struct {
	Exposure        pi.Exposure
	Set             []pi.Rule // one with no exposure is removed
	Swap            *Swap
	HideDestructive bool

	Tools []pi.Tool // what the server is known to offer, which may be nothing
}

// A Swap puts one rule ahead of another that now comes before it.
type Swap struct{ Ahead, Behind string }

// Apply returns a policy after the edit.
func (e Edit) Apply(policy pi.Policy) pi.Policy {
	policy = withExposure(policy, e.Exposure)
	policy.Rules = Set(policy.Rules, e.Set)
	if e.Swap != nil {
		policy.Rules = swapped(policy.Rules, *e.Swap)
	}
	if e.HideDestructive {
		policy.Rules = allowlistOf(policy, e.Tools)
	}
	return policy
}

// withExposure sets the server's exposure. On an allowlist that alone would decide nothing, so the allowed tools
// move with it. One that was set apart from the others stays, unless the server is being hidden.
func withExposure(policy pi.Policy, exposure pi.Exposure) pi.Policy {
	if exposure == "" {
		return policy
	}
	next := pi.Policy{Exposure: exposure, Rules: slices.Clone(policy.Rules)}
	if !IsAllowlist(policy) {
		return next
	}
	followsServer := func(rule pi.Rule) bool { return !hides(rule) && rule.Exposure == policy.Exposure }
	movesAll := exposure == pi.Hidden || !slices.ContainsFunc(policy.Rules, followsServer)
	for i, rule := range next.Rules {
		if followsServer(rule) || (movesAll && !hides(rule)) {
			next.Rules[i].Exposure = exposure
		}
	}
	return next
}

// Set returns a list with some rules set, and those with no exposure removed.
func Set(list, changes []pi.Rule) []pi.Rule {
	list = withNames(list, slices.DeleteFunc(slices.Clone(changes), pi.Rule.IsPattern))
	for _, change := range changes {
		if change.IsPattern() {
			list = withPattern(list, change)
		}
	}
	return list
}

// withNames sets rules for exact names. A new one is written ahead of the first pattern that matches it,
// which makes no difference to Pi, but reads as it works.
func withNames(list, changes []pi.Rule) []pi.Rule {
	wanted := make(map[string]pi.Exposure, len(changes))
	for _, change := range changes {
		wanted[change.Pattern] = change.Exposure
	}
	isListed := make(map[string]bool, len(list))
	var patterns []pi.Rule
	for _, rule := range list {
		isListed[rule.Pattern] = true
		if rule.IsPattern() {
			patterns = append(patterns, rule)
		}
	}
	firstMatch := pi.Policy{Rules: patterns}.Decider()
	aheadOf := map[string][]pi.Rule{} // by pattern; under "" those that none matches
	for _, change := range changes {
		if !isListed[change.Pattern] {
			isListed[change.Pattern] = true
			pattern := firstMatch(change.Pattern).Pattern
			aheadOf[pattern] = append(aheadOf[pattern], change)
		}
	}
	var next []pi.Rule
	for _, rule := range list {
		if rule.IsPattern() {
			next = append(next, aheadOf[rule.Pattern]...)
		}
		next = append(next, rule)
	}
	next = append(next, aheadOf[""]...)
	for i, rule := range next {
		if exposure, isChanged := wanted[rule.Pattern]; isChanged {
			next[i].Exposure = exposure
		}
	}
	return slices.DeleteFunc(next, func(rule pi.Rule) bool { return rule.Exposure == "" })
}

// withPattern sets one pattern. A new one goes ahead of any that would cover it. One that hides also goes ahead
// of any that would expose part of what it matches, so that only a narrower rule is an exception to it.
func withPattern(list []pi.Rule, wanted pi.Rule) []pi.Rule {
	at := indexOf(list, wanted.Pattern)
	isNew := at < 0
	list = slices.Clone(list)
	if isNew {
		at = len(list)
	} else {
		list = slices.Delete(list, at, at+1)
	}
	if wanted.Exposure == "" {
		return list
	}
	mustPrecede := func(other pi.Rule) bool {
		return (isNew && covers(other, wanted)) || (hides(wanted) && compete(wanted, other) && !covers(wanted, other))
	}
	if first := slices.IndexFunc(list[:at], mustPrecede); first >= 0 {
		at = first
	}
	return slices.Insert(list, at, wanted)
}

// swapped makes a swap, if one of its rules can pass those in between without changing what they decide.
func swapped(list []pi.Rule, swap Swap) []pi.Rule {
	first, last := indexOf(list, swap.Behind), indexOf(list, swap.Ahead)
	if first < 0 || last <= first {
		return list
	}
	behind, between, ahead := list[first:first+1], list[first+1:last], list[last:last+1]
	canPass := func(rule pi.Rule) bool {
		return !slices.ContainsFunc(between, func(other pi.Rule) bool { return compete(rule, other) })
	}
	switch {
	case canPass(ahead[0]):
		return slices.Concat(list[:first], ahead, behind, between, list[last+1:])
	case canPass(behind[0]):
		return slices.Concat(list[:first], between, ahead, behind, list[last+1:])
	}
	return list
}

// allowlistOf returns rules that hide the destructive tools, keep the others as they are, and hide any that
// come later. A pattern that exposes would let a later tool in, so it gives way to the names that it now matches.
func allowlistOf(policy pi.Policy, tools []pi.Tool) []pi.Rule {
	decide := policy.Decider()
	var names []pi.Rule
	for _, tool := range tools {
		if tool.Destructive {
			names = append(names, pi.Rule{Pattern: tool.Name, Exposure: pi.Hidden})
		} else if now := decide(tool.Name); !hides(now) {
			names = append(names, pi.Rule{Pattern: tool.Name, Exposure: now.Exposure})
		}
	}
	kept := slices.DeleteFunc(slices.Clone(policy.Rules), func(rule pi.Rule) bool {
		return rule.Pattern == HideRest.Pattern || (rule.IsPattern() && !hides(rule))
	})
	return append(withNames(kept, names), HideRest)
}

// Targets returns the tools that the edit's rules are about. With no tools known, a stand-in takes a pattern's place.
func (e Edit) Targets() []string {
	var names []string
	for _, rule := range e.Set {
		if !rule.IsPattern() || len(e.Tools) == 0 {
			names = append(names, typicalName(rule))
		}
	}
	patterns := slices.DeleteFunc(slices.Clone(e.Set), func(rule pi.Rule) bool { return !rule.IsPattern() })
	match := pi.Policy{Rules: patterns}.Decider()
	for _, tool := range e.Tools {
		if match(tool.Name).Pattern != "" || (e.HideDestructive && tool.Destructive) {
			names = append(names, tool.Name)
		}
	}
	return names
}
