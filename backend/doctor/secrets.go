package doctor

import (
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
)

// checkSecrets finds a secret written out in a project's file, or in a global file that other users can read.
func (e *examination) checkSecrets() {
	const readableByOthers = 0o004
	isProject := e.server.Scope == plan.Project
	if !isProject && e.Plan.ConfigMode&readableByOthers == 0 {
		return
	}
	secrets := redact.Literals(e.entry)
	if len(secrets) == 0 {
		return
	}
	if isProject {
		const cause = "%s holds a secret, and a project's mcp.json is often committed."
		committed := problem.New(problem.SecretInProject, cause, secrets[0].Label()).
			Seen(e.server.Source).
			Try("Put the value in a variable and write ${NAME}, or move the server to the global file.")
		e.warn(committed, nil)
		return
	}
	const cause = "%s holds a secret, in a file that every user of this machine can read."
	readable := problem.New(problem.SecretReadable, cause, secrets[0].Label()).
		Seen(e.server.Source).
		Try("Make the file private, or use ${NAME}.")
	e.warn(readable, &Fix{Label: "Make it private", Mode: 0o600})
}
