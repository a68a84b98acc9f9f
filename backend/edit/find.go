package edit

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/status"
)

// A Lookup says which entry a name means where both files have one.
type Lookup int

// The lookups.
const (
	AsLoaded    Lookup = iota // the one that Pi runs
	GlobalFirst               // the global one, even if the project replaces it
	OnlyGlobal
	OnlyProject
)

// Find returns the ID of the entry with a name.
func Find(current *plan.Plan, name string, lookup Lookup) (string, error) {
	scopes := []plan.Scope{plan.Global, plan.Project}
	switch lookup {
	case OnlyGlobal:
		scopes = []plan.Scope{plan.Global}
	case OnlyProject:
		scopes = []plan.Scope{plan.Project}
	case AsLoaded:
		if own, ok := current.Server(plan.ID(plan.Project, name)); ok && own.Fault == nil {
			scopes = []plan.Scope{plan.Project}
		}
	}
	for _, scope := range scopes {
		file := current.ConfigOf(scope)
		if file.Fault != nil {
			return "", problem.New(file.Fault.Code, "%s cannot be read. %s", file.Path, file.Fault.Error())
		}
		if file.Entries().Has(name) {
			return plan.ID(scope, name), nil
		}
	}
	return "", errNoSuchName(current, name)
}

func errNoSuchName(current *plan.Plan, name string) error {
	missing := problem.New(problem.NotFound, "There is no server named %q.", name)
	switch {
	case current.ProjectConfig.Entries().Has(name):
		return missing.Try("The project has one; add -l.")
	case current.Config.Entries().Has(name):
		return missing.Try("There is a global one; leave out -l.")
	}
	return missing.Try("%s", IgnoredNote(current))
}

// IgnoredNote says so if Pi passes over the project's mcp.json for want of trust.
func IgnoredNote(current *plan.Plan) string {
	if !current.IgnoresProjectConfig() {
		return ""
	}
	return pi.ProjectConfig(current.Workspace) +
		" is ignored because the project is not trusted. To trust it, run: patchbay trust"
}

// Editable returns the entry behind an ID, unless an extension owns it.
func Editable(current *plan.Plan, id string) (plan.Server, error) {
	server, ok := current.Entry(id)
	if !ok {
		return server, status.ErrGone
	}
	if server.Scope == plan.Extension {
		return server, problem.New(problem.BadInput, "%s comes from an extension, and is read-only here.", server.Name).
			Try("Add a server of the same name to override it.")
	}
	return server, nil
}

// CheckName fails if a name cannot be used in a scope by the server that is now called own, if any.
// A project may reuse a global name, which replaces that server.
func CheckName(current *plan.Plan, scope plan.Scope, name, own string) error {
	file, other := current.Config, current.ProjectConfig
	if scope == plan.Project {
		file, other = other, file
	}
	if err := change.CheckFree(file.Entries().Keys(), name, own); err != nil {
		return err
	}
	otherNames := slices.DeleteFunc(slices.Clone(other.Entries().Keys()), func(key string) bool { return key == name })
	return change.CheckFree(otherNames, name, own)
}

// FreeName returns a name like wanted that both files could take.
func FreeName(current *plan.Plan, wanted string) string {
	return pi.FreeName(wanted, func(name string) bool {
		return CheckName(current, plan.Global, name, "") != nil || CheckName(current, plan.Project, name, "") != nil
	})
}
