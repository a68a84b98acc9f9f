package usage

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"patchbay/backend/redact"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// A Proposal is a suggestion, with what it takes to carry it out.
type Proposal struct {
	view.Suggestion
	subject *Subject
	tools   []string // the true names; none for the server itself
}

func newProposal(subject *Subject, kind view.SuggestionKind, tools []string, e evidence) Proposal {
	// The ID covers the tools, so that what is applied is what the user was shown.
	toolsHash := crc32.ChecksumIEEE([]byte(strings.Join(tools, "\x00")))
	p := Proposal{subject: subject, Suggestion: view.Suggestion{
		ID:       fmt.Sprintf("%s %s %x", kind, subject.ID, toolsHash),
		Kind:     kind,
		Server:   subject.Name,
		ServerID: subject.ID,
		Tools:    []string{},
		Where:    view.InProject,
	}}
	if e.scope.Workspace == "" {
		p.Where = view.Everywhere
		p.CanNarrow = subject.Here
	}
	if kind != view.SwitchOff {
		p.tools = tools
	}
	for _, tool := range p.tools {
		p.Tools = append(p.Tools, redact.Inert(tool))
	}
	which := redact.Inert(tools[0])
	if len(tools) > 1 {
		which = words.Counted(len(tools), "tool")
	}
	switch kind {
	case view.SwitchOff:
		p.Title = "Switch off " + subject.Name
		p.Evidence = "Pi had it in " + e.describe(toolName{Server: subject.Name}) + ", and never called it."
	case view.MakeCodemode:
		p.Title = fmt.Sprintf("Move %s of %s to codemode", which, subject.Name)
		newest := e.fewest(subject.Name, tools, func(tool toolName) int { return e.present[tool].sessions })
		p.Evidence = "Declared in every request of " + e.describe(newest) + ", and never called."
	case view.MakeDirect:
		p.Title = fmt.Sprintf("Make %s of %s direct", which, subject.Name)
		rarest := e.fewest(subject.Name, tools, func(tool toolName) int { return e.searched[tool] })
		had := e.describe(toolName{Server: subject.Name})
		p.Evidence = fmt.Sprintf("Searched for and then called in %d of %s.", e.searched[rarest], had)
	}
	return p
}

// fewest returns the tool with the least evidence, since what is said of a group must hold for each of them.
func (e evidence) fewest(server string, tools []string, count func(toolName) int) toolName {
	least := slices.MinFunc(
		tools,
		func(a, b string) int { return count(toolName{server, a}) - count(toolName{server, b}) },
	)
	return toolName{server, least}
}

// describe says in how many sessions something was there, where, and for how long.
func (e evidence) describe(subject toolName) string {
	p := e.present[subject]
	where := "in this workspace"
	if e.scope.Workspace == "" {
		where = "across all workspaces"
	}
	return fmt.Sprintf("%d sessions %s over %d days", p.sessions, where, e.scope.Now.Sub(p.first)/day)
}

func dismissalKey(subject *Subject, kind view.SuggestionKind, tool string) string {
	return strings.Join([]string{string(kind), subject.Source, subject.Name, tool}, "\n")
}

// Keys returns what to remember so that a proposal is not made again. A tool that joins it later is still suggested.
func (p Proposal) Keys() (keys []string) {
	if p.Kind == view.SwitchOff {
		return []string{dismissalKey(p.subject, p.Kind, "")}
	}
	for _, tool := range p.tools {
		keys = append(keys, dismissalKey(p.subject, p.Kind, tool))
	}
	return keys
}
