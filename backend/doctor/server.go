package doctor

import (
	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

// Observed is what connecting to a server has shown.
type Observed struct {
	Connected    bool
	Tools        []pi.Tool
	OffersOthers bool // resources or prompts
	Problem      *problem.Problem
}

// An examination collects the findings about one server.
type examination struct {
	Doctor
	server   plan.Server
	entry    *jsonedit.Object
	seen     Observed
	findings []Finding
}

// Server returns one server's findings, the one that keeps it from working first.
func (d Doctor) Server(server plan.Server, seen Observed) []Finding {
	e := &examination{Doctor: d, server: server, entry: jsonedit.AsObject(server.Entry), seen: seen}
	e.checkState()
	if e.isEditable() {
		e.checkFields()
		e.checkRules()
		e.checkSecrets()
		e.checkKeychain()
		e.checkTeamFile()
	}
	return e.findings
}

// isEditable reports whether the entry stands in a file that can be edited now.
func (e *examination) isEditable() bool {
	return e.server.Scope != plan.Extension && !e.server.LastGood
}

// checkState reports why Pi skips the server, why connecting failed, or that it offers nothing.
func (e *examination) checkState() {
	switch {
	case e.server.Fault != nil:
		e.findings = append(e.findings, e.skippedFinding())
	case e.seen.Problem != nil:
		e.findings = append(e.findings, e.connectionFinding())
	case e.seen.Connected && len(e.seen.Tools) == 0 && !e.seen.OffersOthers:
		empty := problem.New(problem.NoTools, "The server is connected, and offers no tools.").
			Try("Check its options; many servers offer tools only once they are configured.")
		e.warn(empty, nil)
	}
}

func (e *examination) connectionFinding() Finding {
	failure := e.seen.Problem
	needsSignIn := failure.Code == problem.SignInNeeded
	switch {
	case failure.Remedy != "":
	case needsSignIn:
		failure = failure.Try("Sign in from its card, or run: patchbay login %s", e.server.Name)
	default:
		failure = failure.Try("Try it again, and go by what it printed if it fails once more.")
	}
	finding := Finding{Problem: failure, IsError: !needsSignIn && !e.seen.Connected, Path: e.server.Source}
	if failure.Code == problem.ArgumentsInCommand {
		finding.Fix = e.rewrite("Split it", e.machine().Split(e.entry))
	}
	if failure.Code == problem.HelperMissing {
		finding.Fix = e.useInstalledHelper()
	}
	return finding
}

// warn adds a warning. It belongs to the file that its fix edits, or else to the one that defines the server.
func (e *examination) warn(p *problem.Problem, fix *Fix) {
	finding := Finding{Problem: p, Path: e.server.Source, Fix: fix}
	if fix != nil && fix.Edit.Path != "" {
		finding.Path = fix.Edit.Path
	}
	e.findings = append(e.findings, finding)
}

// rewrite returns the fix that gives the server's entry a new content, or nil if there is none to give.
func (e *examination) rewrite(label string, wanted *jsonedit.Object) *Fix {
	if wanted == nil || !e.isEditable() {
		return nil
	}
	revise := func(config *jsonedit.Document) error { return change.Revise(config, e.server.Name, e.entry, wanted) }
	return &Fix{Label: label, Edit: change.Config(e.server.Source, revise)}
}
