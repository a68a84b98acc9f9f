package rules

import (
	"slices"

	"patchbay/backend/pi"
)

// A Project is a global server's policy in a project that overrides it.
type Project struct {
	pi.Policy
	SetsExposure bool // else it has the global one
}

// Carry returns a project's policy after an edit to the global one, such that:
//
//   - what the edit hides is hidden in the project too, whatever rules it has;
//   - what the project hides stays hidden, unless it was hidden globally and the edit reveals it.
//
// The project's own exposure is changed only if the edit is for everywhere.
func (e Edit) Carry(project Project, global pi.Policy, everywhere bool) Project {
	hidesServer := project.SetsExposure && project.Exposure == pi.Hidden && global.Exposure != pi.Hidden
	c := carrier{Edit: e, before: global, after: e.Apply(global), hidesServer: hidesServer, everywhere: everywhere}

	next := project
	if e.Exposure != "" && (!project.SetsExposure || (everywhere && (!hidesServer || e.Exposure == pi.Hidden))) {
		next = Project{Policy: withExposure(project.Policy, e.Exposure)}
	}
	if e.Exposure == pi.Hidden && everywhere {
		next.Rules = c.withoutOwnExceptions(next.Rules, HideRest)
	}
	next.Rules = c.set(next.Policy)
	if e.Swap != nil && c.isShared(next.Rules, *e.Swap) {
		next.Rules = swapped(next.Rules, *e.Swap)
	}
	if e.HideDestructive {
		next.Rules = allowlistOf(next.Policy, e.Tools)
	}
	next.Rules = withNames(next.Rules, c.corrections(project.Policy, next.Policy))
	return next
}

// A carrier takes one edit from the global policy to a project's.
type carrier struct {
	Edit
	before, after pi.Policy // the global one
	hidesServer   bool      // the project has hidden the whole server by itself
	everywhere    bool
}

// set repeats the edit's rules in a project's list.
func (c carrier) set(project pi.Policy) []pi.Rule {
	here, globally := project.Decider(), c.before.Decider()
	var names []pi.Rule
	for _, change := range c.Set {
		own, global := here(change.Pattern), globally(change.Pattern)
		isOwnHiding := c.hidesServer || (hides(own) && !hides(global))
		isRemoval := change.Exposure == ""
		switch {
		case change.IsPattern():
		case isRemoval && own != global: // the project's rule is its own
		case !isRemoval && !hides(change) && isOwnHiding:
		default:
			names = append(names, change)
		}
	}
	list := withNames(project.Rules, names)
	for _, change := range c.Set {
		if change.IsPattern() {
			list = c.setPattern(list, change)
		}
	}
	return list
}

func (c carrier) setPattern(list []pi.Rule, change pi.Rule) []pi.Rule {
	own, global := exposureIn(list, change.Pattern), exposureIn(c.before.Rules, change.Pattern)
	switch {
	case hides(change):
		return withPattern(c.withoutOwnExceptions(list, change), change)
	case change.Exposure == "" && own == global:
		return withPattern(list, change)
	case change.Exposure == "", c.hidesServer, own == pi.Hidden && global != pi.Hidden:
		return list // the project's own rule, or its own hiding, stays
	}
	return c.behindHidingRules(withPattern(list, change), change)
}

// withoutOwnExceptions drops the rules that would expose, in the project alone, part of what a rule is to hide.
func (c carrier) withoutOwnExceptions(list []pi.Rule, hiding pi.Rule) []pi.Rule {
	globally := c.after.Decider()
	return slices.DeleteFunc(slices.Clone(list), func(rule pi.Rule) bool {
		return !hides(rule) && covers(hiding, rule) && hides(globally(typicalName(rule)))
	})
}

// behindHidingRules moves a pattern that exposes behind every hiding rule that it does not also precede globally.
// Where one of those covers it, it would decide nothing, and is left out.
func (c carrier) behindHidingRules(list []pi.Rule, exposing pi.Rule) []pi.Rule {
	laterGlobally := c.after.Rules[indexOf(c.after.Rules, exposing.Pattern)+1:]
	at := indexOf(list, exposing.Pattern)
	list = slices.Delete(list, at, at+1)
	for i := at; i < len(list); i++ {
		if other := list[i]; hides(other) && compete(exposing, other) && !slices.Contains(laterGlobally, other) {
			if covers(other, exposing) {
				return list
			}
			at = i + 1
		}
	}
	return slices.Insert(list, at, exposing)
}

// isShared reports whether a swap decides anything, and is between two rules that the project has as they are globally.
func (c carrier) isShared(list []pi.Rule, swap Swap) bool {
	ahead := pi.Rule{Pattern: swap.Ahead, Exposure: exposureIn(c.after.Rules, swap.Ahead)}
	behind := pi.Rule{Pattern: swap.Behind, Exposure: exposureIn(c.after.Rules, swap.Behind)}
	return compete(ahead, behind) && slices.Contains(list, ahead) && slices.Contains(list, behind)
}

// corrections checks the outcome tool by tool, and returns exact rules for those that the patterns got wrong.
func (c carrier) corrections(before, after pi.Policy) (corrected []pi.Rule) {
	was, is := before.Decider(), after.Decider()
	wasGlobally, isGlobally := c.before.Decider(), c.after.Decider()
	askedToHide := pi.Policy{Rules: slices.DeleteFunc(slices.Clone(c.Set), func(r pi.Rule) bool { return !hides(r) })}
	if c.Exposure == pi.Hidden && c.everywhere {
		askedToHide.Exposure = pi.Hidden
	}
	isAsked := askedToHide.Decider()
	// A project may keep its own exposure, so a global one reaches it only if the edit is for everywhere.
	followsGlobal := c.Exposure == "" || c.everywhere
	for _, name := range namesIn(c.Tools, before, c.before, c.after) {
		isNewlyHidden := !hides(wasGlobally(name)) && followsGlobal
		mustBeHidden := hides(isGlobally(name)) && (isNewlyHidden || hides(isAsked(name)))
		isRevealed := hides(wasGlobally(name)) && !hides(isGlobally(name)) && !c.hidesServer
		mustStayHidden := hides(was(name)) && !isRevealed
		isCaughtByChance := c.Exposure == "" && hides(is(name)) && !hides(was(name)) && !hides(isGlobally(name))
		switch {
		case (mustBeHidden || mustStayHidden) && !hides(is(name)):
			corrected = append(corrected, pi.Rule{Pattern: name, Exposure: pi.Hidden})
		case isCaughtByChance:
			corrected = append(corrected, pi.Rule{Pattern: name, Exposure: was(name).Exposure})
		}
	}
	return corrected
}
