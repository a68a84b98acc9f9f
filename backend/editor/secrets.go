package editor

import (
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/origins"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// newSecrets returns the literal secrets that saving a draft would add to a project's file.
func newSecrets(current *plan.Plan, draft view.Draft, entry *jsonedit.Object) []redact.Secret {
	if draft.Scope != plan.Project {
		return nil
	}
	var known []redact.Secret
	if server, ok := current.Server(draft.ID); ok && server.Scope == plan.Project {
		known = redact.Literals(server.Entry)
	} else if portable, err := origins.Of(current).Portable(server, entry); ok && err == nil {
		entry = portable // a pinned server gets npx's options back, and a registry's address may hold a password
	}
	isKnown := func(secret redact.Secret) bool { return slices.Contains(known, secret) }
	return slices.DeleteFunc(redact.Literals(entry), isKnown)
}

func (e *Editor) withVariables(draft view.Draft) (*jsonedit.Object, []redact.Assignment) {
	current, entry := e.needs.Plan(), e.read(draft).entry
	taken := redact.VariablesIn(current.ProjectConfig.Entries(), current.Config.Entries())
	return taken.Replace(draft.Name, entry, redact.Literals(entry))
}

// UseVariables returns the draft with ${NAME} in place of its secrets.
func (e *Editor) UseVariables(draft view.Draft) view.Pasted {
	entry, assignments := e.withVariables(draft)
	pasted := view.Pasted{Draft: withForm(draft, formOf(draft).Showing(e.showing(draft)(entry)))}
	for _, assignment := range assignments {
		pasted.Notes = append(pasted.Notes, assignment.Note)
	}
	return pasted
}

// Exports returns the shell lines, secrets included, that set what UseVariables makes of a draft.
func (e *Editor) Exports(draft view.Draft) string {
	_, assignments := e.withVariables(draft)
	var lines strings.Builder
	for _, assignment := range assignments {
		fmt.Fprintf(&lines, "export %s=%s\n", assignment.Name, entryform.ShellWord(assignment.Value))
	}
	return lines.String()
}
