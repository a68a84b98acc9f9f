package doctor

import (
	"slices"
	"strings"

	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

// sharedFile compares a project's .mcp.json, which other clients read and Pi does not, with Pi's servers. In an
// untrusted workspace the file is not read, so it is always reported.
func (d Doctor) sharedFile() (findings []Finding) {
	shared := d.Plan.Stray
	if shared.Path == "" || d.Handler != "" {
		return nil
	}
	servers, err := d.machine().Shared(shared.Root)
	isUnread := !d.Plan.Trust.Trusted || shared.Fault != nil || err != nil
	if isUnread || slices.ContainsFunc(servers, d.lacks) {
		unread := problem.New(problem.StrayConfig, "The project has a .mcp.json, which Pi does not read.").
			Seen(shared.Path).
			Try("Import its servers into .pi/mcp.json.")
		findings = append(findings, Finding{Problem: unread, Path: shared.Path})
	}
	if drift := d.drift(servers); !isUnread && drift != nil {
		const cause = "The project's .mcp.json and .pi/mcp.json have drifted apart: %s."
		drifted := problem.New(problem.SharedDrifted, cause, strings.Join(drift, "; ")).
			Seen(shared.Path).
			Try("Import it to see the difference and update Pi's, or export Pi's for Claude Code.")
		findings = append(findings, Finding{Problem: drifted, Path: shared.Path})
	}
	return findings
}

// lacks reports whether Pi has no server of a shared one's name, and none that is the same under another.
func (d Doctor) lacks(shared importer.Server) bool {
	name := importer.ValidName(shared.Name)
	hasName := func(own plan.Server) bool { return own.Name == name }
	isSame := func(own plan.Server) bool { return shared.Is(jsonedit.AsObject(own.Entry)) }
	return !slices.ContainsFunc(d.Plan.Servers, hasName) && !slices.ContainsFunc(d.Plan.Servers, isSame)
}

// drift says, for each server that both of the project's files define, in which fields they differ.
func (d Doctor) drift(servers []importer.Server) (drift []string) {
	for _, shared := range servers {
		own, isDefined := d.Plan.Server(plan.ID(plan.Project, importer.ValidName(shared.Name)))
		if !isDefined || own.Fault != nil || shared.Unusable != "" {
			continue
		}
		if fields := shared.Differences(jsonedit.AsObject(own.Entry)); fields != nil {
			drift = append(drift, own.Name+" differs in "+strings.Join(fields, ", "))
		}
	}
	return drift
}
