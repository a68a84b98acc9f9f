package doctor

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/oauth"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/teamfile"
	"patchbay/backend/words"
)

// Surroundings are what only git, the keychain and other workspaces can tell.
// A card is worded without asking them, so any may be unset.
type Surroundings struct {
	Team     teamfile.File
	CheckKey keychain.Checker
	Helper   func() (string, error) // the installed program that prints keys

	UnusedSignIns []oauth.Slot
}

// checkSecrets finds secrets that are written out: a fault in a project's file or in one that other users can read,
// and otherwise a matter for advice.
func (e *examination) checkSecrets() {
	const readableByOthers = 0o004
	secrets := redact.Literals(e.entry)
	if len(secrets) == 0 {
		return
	}
	if e.server.Scope == plan.Project {
		e.warn(redact.InProject(secrets).Seen(e.server.Source), nil)
		return
	}
	if e.Plan.ConfigMode&readableByOthers != 0 {
		const cause = "%s holds a secret, in a file that every user of this machine can read."
		readable := problem.New(problem.SecretReadable, cause, secrets[0].Label()).
			Seen(e.server.Source).
			Try("Make the file private.")
		e.warn(readable, &Fix{Label: "Make it private", Mode: 0o600})
	}
	if keys := keychain.Movable(e.entry); keys != nil {
		labels := words.SomeOf(keychain.Labels(keys))
		plain := problem.New(problem.KeyInFile, "The file holds %s in plain text.", labels).
			Try("Move it to your keychain from its card, or run: patchbay secret move %s", e.server.Name)
		e.findings = append(e.findings, Finding{Problem: plain, IsAdvice: true, Path: e.server.Source})
	}
}

// checkKeychain finds the keys that Pi could not read now. A connection shows only the first, and none that it has
// read already or, like a client secret, does not need yet.
func (e *examination) checkKeychain() {
	if e.CheckKey == nil || !e.server.Enabled {
		return
	}
	for _, command := range keychain.Commands(e.entry) {
		fault := e.CheckKey(command)
		if fault == nil || slices.ContainsFunc(e.findings, func(known Finding) bool { return isSame(known, fault) }) {
			continue
		}
		finding := Finding{Problem: fault, IsError: true, Path: e.server.Source}
		if fault.Code == problem.HelperMissing {
			finding.Fix = e.useInstalledHelper()
		}
		e.findings = append(e.findings, finding)
	}
}

// isSame reports whether a finding already says what a fault would. One fix mends all of a server's commands.
func isSame(known Finding, fault *problem.Problem) bool {
	return known.Code == fault.Code && (known.Cause == fault.Cause || fault.Code == problem.HelperMissing)
}

// useInstalledHelper returns the fix for a helper that has moved. It looks for the new one only when it is applied.
func (e *examination) useInstalledHelper() *Fix {
	if !e.isEditable() {
		return nil
	}
	revise := func(config *jsonedit.Document) error {
		helper, err := e.Helper()
		if err != nil {
			return err
		}
		return change.Revise(config, e.server.Name, e.entry, keychain.WithHelper(e.entry, helper))
	}
	return &Fix{Label: "Use the installed one", Edit: change.Config(e.server.Source, revise)}
}

// checkTeamFile finds what the project's file says about this server that would not work for a teammate.
func (e *examination) checkTeamFile() {
	entry := e.server.Override
	if e.server.Scope == plan.Project && e.server.Fault == nil {
		entry = e.entry
	}
	if entry == nil {
		return
	}
	for _, personal := range e.Team.Check(e.server.Name, entry) {
		finding := Finding{Problem: personal.Problem, Path: e.Plan.ProjectConfig.Path}
		if personal.Mended != nil {
			finding.Fix = e.rewrite("Make it portable", personal.Mended)
		}
		e.findings = append(e.findings, finding)
	}
}
