package edit

import (
	"fmt"
	"path/filepath"
	"slices"

	"patchbay/backend/jsonedit"
	"patchbay/backend/origins"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// Copy gives a trusted workspace, open or not, the server that another defines in its own file.
// It refuses to write a literal secret there unless it is told to.
func Copy(wanted view.Copy) Request {
	return func(plans Plans) (Change, error) {
		entry, _, err := CopiedEntry(plans, wanted)
		if err != nil {
			return Change{}, err
		}
		if secrets := redact.Literals(entry); len(secrets) > 0 && !wanted.AllowSecrets {
			return Change{}, problem.New(problem.SecretInProject,
				"%s holds a secret, and a project's mcp.json is often committed.", secrets[0].Label())
		}
		target, err := plans.In(wanted.To)
		if err != nil {
			return Change{}, err
		}
		added, err := Add(plan.Project, wanted.Name, entry, false)(target)
		summary := fmt.Sprintf(
			"Copied %s from %s to %s.",
			wanted.Name,
			filepath.Base(wanted.From),
			filepath.Base(wanted.To),
		)
		source, server, _ := copiedServer(plans, wanted) // CopiedEntry has found it
		twin := plan.Server{
			Scope:  plan.Project,
			Source: target.Current.ProjectConfig.Path,
			Name:   wanted.Name,
			Entry:  entry,
		}
		edits := slices.Concat(added.Edits, origins.Of(source).Copy(server, twin))
		return Change{Summary: summary, Edits: edits}, err
	}
}

// copiedServer returns the server to be copied, and the plan of its workspace.
func copiedServer(plans Plans, wanted view.Copy) (*plan.Plan, plan.Server, error) {
	source, err := plans.In(wanted.From)
	if err != nil {
		return nil, plan.Server{}, err
	}
	server := Loaded(source.Current)[wanted.Name]
	if server == nil || server.Scope != plan.Project {
		return nil, plan.Server{}, problem.New(problem.NotFound,
			"%s no longer has a server of its own named %q.", filepath.Base(wanted.From), wanted.Name)
	}
	return source.Current, *server, nil
}

// CopiedEntry returns the entry that a copy would write, and the variables that the user would have to set for it.
func CopiedEntry(plans Plans, wanted view.Copy) (*jsonedit.Object, []redact.Assignment, error) {
	source, server, err := copiedServer(plans, wanted)
	if err != nil {
		return nil, nil, err
	}
	entry, err := origins.Of(source).Portable(server, server.Entry)
	if err != nil || !wanted.UseVariables {
		return entry, nil, err
	}
	sections := []*jsonedit.Object{plans.Global.Config.Entries()}
	for _, there := range plans.Known {
		sections = append(sections, there.ProjectConfig.Entries())
	}
	entry, assignments := redact.VariablesIn(sections...).Replace(wanted.Name, entry, redact.Literals(entry))
	return entry, assignments, nil
}

// SecretsIn says what a copy would have to be told about the literal secrets in its server.
func SecretsIn(plans Plans, from, name string) (view.CopySecrets, error) {
	wanted := view.Copy{Name: name, From: from}
	entry, _, err := CopiedEntry(plans, wanted)
	if err != nil {
		return view.CopySecrets{}, err
	}
	var secrets view.CopySecrets
	for _, secret := range redact.Literals(entry) {
		if label := redact.Inert(secret.Label()); !slices.Contains(secrets.Places, label) {
			secrets.Places = append(secrets.Places, label)
		}
	}
	wanted.UseVariables = true
	entry, assignments, err := CopiedEntry(plans, wanted)
	if len(redact.Literals(entry)) == 0 {
		for _, assignment := range assignments {
			secrets.Variables = append(secrets.Variables, assignment.Name)
		}
	}
	return secrets, err
}
