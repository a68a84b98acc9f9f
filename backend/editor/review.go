package editor

import (
	"slices"
	"strings"

	"patchbay/backend/edit"
	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// Review validates a draft as it is typed.
func (e *Editor) Review(draft view.Draft) view.Review {
	env := e.needs.Env()
	current, read := e.needs.Plan(), e.read(draft)
	shown, _ := pi.Validate(draft.Name, read.shown)
	review := view.Review{
		Faults: read.faults,
		Hints:  hintsOn(draft, read, env),
		Entry:  jsonedit.Pretty(read.shown),
		Target: present.Target(shown.Launch, redact.Inert),
	}
	if fault := nameFault(current, draft); fault != "" {
		review.Faults["name"] = fault
	} else if hint := nameHint(current, draft); hint != "" {
		review.Hints["name"] = hint
	}
	if server, ok := current.Server(draft.ID); ok && present.LeavesSignIn(current, server, read.server.Launch) {
		review.Hints["url"] = "The sign-in belongs to the old URL and stays stored. This one will need its own."
	}
	if err := checkScope(current, draft, read.server); err != nil {
		review.Faults["scope"] = err.Error()
	} else if draft.Scope == plan.Project && !current.Trust.Trusted {
		review.Hints["scope"] = "This folder is not trusted, so Pi will ignore the server and its card will not show."
	}
	merged, _ := e.merged(current, draft, read.entry) // if the server is gone, saving says so
	review.Conflicts = merged.shown(e.showing(draft))
	review.Keys = e.needs.Vault.Review(draft, merged.entry)
	review.CanUseVariables = slices.ContainsFunc(newSecrets(current, draft, merged.entry), redact.Secret.CanBeVariable)
	return review
}

// hintsOn leaves out the keychain's commands, which the form explains as keys.
func hintsOn(draft view.Draft, read reading, env proc.Env) entryform.Fields {
	entry := read.entry
	for slot := range keychain.Commands(read.entry) {
		entry = slot.With(entry, "stored")
	}
	server, _ := pi.Validate(draft.Name, entry)
	return entryform.Hints(server, env.Get)
}

func nameFault(current *plan.Plan, draft view.Draft) string {
	own := ""
	if server, ok := current.Entry(draft.ID); ok && server.Scope == draft.Scope {
		own = server.Name
	}
	err := edit.CheckName(current, draft.Scope, draft.Name, own)
	switch {
	case draft.Name == "":
		return "Enter a name."
	case err == nil:
		return ""
	case draft.Scope == plan.Project && current.ProjectConfig.MayOverride(draft.Name):
		return "This project overrides the global server of this name. Reset the override first, in its Tools tab."
	}
	return problem.From(err).Cause
}

func nameHint(current *plan.Plan, draft view.Draft) string {
	if draft.Scope == plan.Project && current.Config.Entries().Has(draft.Name) && !comesFrom(draft, plan.Global) {
		return "This replaces the global server of the same name, in this project."
	}
	own, hasOwn := current.Server(plan.ID(plan.Project, draft.Name))
	if draft.Scope == plan.Global && hasOwn && own.Fault == nil && draft.ID != own.ID() {
		return "This project has its own entry of this name, which Pi runs here instead."
	}
	return ""
}

// comesFrom reports whether a draft edits a server that is now in a scope.
func comesFrom(draft view.Draft, scope plan.Scope) bool {
	return strings.HasPrefix(draft.ID, plan.ID(scope, ""))
}

func checkScope(current *plan.Plan, draft view.Draft, server pi.Server) error {
	touchesProject := draft.Scope == plan.Project || comesFrom(draft, plan.Project)
	if touchesProject && draft.Workspace != "" && draft.Workspace != current.Workspace {
		return problem.New(problem.BadInput,
			"This form belongs to %s, which is no longer the open workspace.", draft.Workspace).
			Try("To save it, open that folder again from a terminal.")
	}
	if draft.Scope == plan.Project && server.Provider != "" {
		return problem.New(problem.EntryInvalid, "A provider's credential can be used only in the global file.")
	}
	_, err := edit.ConfigPath(current, draft.Scope)
	return err
}
