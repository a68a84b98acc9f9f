package usage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"patchbay/backend/footprint"
	"patchbay/backend/forecast"
	"patchbay/backend/pi"
	"patchbay/backend/view"
)

// maxSuggestions bounds the forecasts that are made for one list. More appear once these are dealt with.
const maxSuggestions = 40

// A Subject is a server that Pi would start in the open workspace.
type Subject struct {
	forecast.Server
	Source     string // the file that defines it
	Everywhere bool   // it can be changed for all workspaces
	Here       bool   // it can be changed for the open one alone

	IsHiddenElsewhere func(tool string) bool // in any known workspace
	Footprint         func() footprint.Footprint
}

// A Setup is the configuration that suggestions would change.
type Setup struct {
	Subjects   []Subject
	Conditions forecast.Conditions
	Workspace  string
	Dismissed  []string // see Proposal.Keys
}

// Threshold says how much evidence a suggestion needs.
func Threshold() string {
	const format = "A suggestion looks at the last %d days. It needs at least %d sessions that had the server " +
		"or tool, the first of them at least %d days ago."
	return fmt.Sprintf(format, evidenceDays, leastSessions, leastDays)
}

// Suggest returns the changes that the sessions speak for, and how many more the user has dismissed.
func (h *History) Suggest(setup Setup, now time.Time) (proposals []Proposal, dismissed int) {
	a := adviser{
		Setup:      setup,
		everywhere: h.evidence(Scope{Now: now, Days: evidenceDays}),
		tools:      map[string][]forecast.Tool{},
	}
	if setup.Workspace != "" {
		a.here = h.evidence(Scope{Workspace: setup.Workspace, Now: now, Days: evidenceDays})
	}
	before := setup.predict(nil)
	for _, tool := range before.Tools {
		if tool.Server != nil {
			a.tools[tool.Server.ID] = append(a.tools[tool.Server.ID], tool)
		}
	}
	for i := range setup.Subjects {
		for _, proposal := range a.proposalsFor(&setup.Subjects[i]) {
			if len(proposals) < maxSuggestions && setup.appraise(&proposal, before) {
				proposals = append(proposals, proposal)
			}
		}
	}
	slices.SortStableFunc(proposals, func(a, b Proposal) int {
		return cmp.Or(cmp.Compare(rank(a.Kind), rank(b.Kind)), b.Saving.Tokens-a.Saving.Tokens)
	})
	return proposals, a.dismissed
}

func rank(kind view.SuggestionKind) int {
	return slices.Index([]view.SuggestionKind{view.SwitchOff, view.MakeCodemode, view.MakeDirect}, kind)
}

// An adviser applies the rules to one server after another.
type adviser struct {
	Setup
	everywhere, here evidence
	tools            map[string][]forecast.Tool // by their server's ID
	dismissed        int
}

func (a *adviser) proposalsFor(subject *Subject) (proposals []Proposal) {
	if off, ok := a.propose(subject, view.SwitchOff); ok {
		return []Proposal{off} // its tools go with it
	}
	for _, kind := range []view.SuggestionKind{view.MakeCodemode, view.MakeDirect} {
		if proposal, ok := a.propose(subject, kind); ok {
			proposals = append(proposals, proposal)
		}
	}
	return proposals
}

// propose tries a rule on the evidence of all workspaces, and failing that on the open one's alone.
func (a *adviser) propose(subject *Subject, kind view.SuggestionKind) (Proposal, bool) {
	var tools []string
	shown := a.everywhere
	if subject.Everywhere {
		tools = a.matching(subject, kind, shown)
		if kind != view.SwitchOff { // a global rule would let such a tool out where it is hidden
			tools = slices.DeleteFunc(tools, subject.IsHiddenElsewhere)
		}
	}
	if len(tools) == 0 && subject.Here {
		shown = a.here
		tools = a.matching(subject, kind, shown)
	}
	wanted := slices.DeleteFunc(slices.Clone(tools), func(tool string) bool {
		return slices.Contains(a.Dismissed, dismissalKey(subject, kind, tool))
	})
	if len(wanted) < len(tools) {
		a.dismissed++
	}
	if len(wanted) == 0 {
		return Proposal{}, false
	}
	return newProposal(subject, kind, wanted, shown), true
}

// matching returns the tools that a rule holds for, with "" for the server itself. A hidden tool is never among them.
func (a *adviser) matching(subject *Subject, kind view.SuggestionKind, shown evidence) (tools []string) {
	if kind == view.SwitchOff && shown.isIdle(toolName{Server: subject.Name}) {
		return []string{""}
	}
	for _, tool := range a.tools[subject.ID] {
		name := toolName{subject.Name, tool.Name}
		isLookedUp := tool.Route == forecast.BySearch || tool.Route == forecast.ByCodemode
		switch {
		case strings.Contains(tool.Name, "*"): // a rule of this name would be a pattern, and cover other tools
		case kind == view.MakeCodemode && tool.Route == forecast.Declared && shown.isIdle(name),
			kind == view.MakeDirect && isLookedUp && tool.Rule.Exposure != pi.Direct && shown.isSoughtAfter(name):
			tools = append(tools, tool.Name)
		}
	}
	return tools
}
