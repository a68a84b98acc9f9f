package panel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// Paste returns a draft for each server in some text.
func (e *Editor) Paste(text string) ([]view.Pasted, error) {
	current := e.p.Plan()
	servers, err := e.p.machine(current).Paste(text)
	if err != nil {
		return nil, err
	}
	var pasted []view.Pasted
	var unusable string
	var leftOut []string
	for _, server := range servers {
		if unusable = cmp.Or(unusable, server.Unusable); server.Unusable == "" {
			draft := withEntry(view.Draft{Name: freeName(current, server.Name)}, server.Entry)
			pasted = append(
				pasted,
				view.Pasted{Draft: draft, Notes: e.p.texts(slices.Concat(server.Converted, server.Dropped))},
			)
		} else {
			leftOut = append(leftOut, fmt.Sprintf("%s was left out. %s", server.Name, server.Unusable))
		}
	}
	if pasted == nil {
		return nil, problem.New(problem.EntryInvalid, "%s", unusable)
	}
	pasted[0].Notes = append(pasted[0].Notes, e.p.texts(leftOut)...)
	return pasted, nil
}

// FromJSON returns the draft with its fields read from JSON that the user typed.
func (e *Editor) FromJSON(draft view.Draft, text string) (view.Draft, error) {
	value, err := jsonedit.ParseValue([]byte(text))
	if err == nil && jsonedit.AsObject(value) == nil {
		err = problem.New(problem.BadInput, "The entry must be a JSON object.")
	}
	return withEntry(draft, jsonedit.AsObject(value)), err
}

// newSecrets returns the literal secrets that saving a draft would add to a project's file.
func (e *Editor) newSecrets(draft view.Draft, entry *jsonedit.Object) []redact.Secret {
	if draft.Scope != string(plan.Project) {
		return nil
	}
	var known []redact.Secret
	if server, ok := e.p.Plan().Server(draft.ID); ok && server.Scope == plan.Project {
		known = redact.Literals(server.Entry)
	}
	return slices.DeleteFunc(
		redact.Literals(entry),
		func(secret redact.Secret) bool { return slices.Contains(known, secret) },
	)
}

func errSecretInProject(secrets []redact.Secret) error {
	stop := problem.New(
		problem.SecretInProject,
		"%s holds a secret, and a project's mcp.json is often committed.",
		secrets[0].Label(),
	)
	if !secrets[0].CanBeVariable() {
		return stop.Try("Pi expands no variable there, so keep this server in the global file.")
	}
	return stop.Try("Use a variable that you set in your shell, or keep this server in the global file.")
}

func (e *Editor) withVariables(draft view.Draft) (*jsonedit.Object, []redact.Assignment) {
	current, entry := e.p.Plan(), e.read(draft).entry
	return redact.VariablesIn(current.ProjectConfig.Root.Object("mcpServers"), current.Config.Root.Object("mcpServers")).
		Replace(draft.Name, entry, redact.Literals(entry))
}

// UseVariables returns the draft with ${NAME} in place of its secrets.
func (e *Editor) UseVariables(draft view.Draft) view.Pasted {
	entry, assignments := e.withVariables(draft)
	pasted := view.Pasted{Draft: withEntry(draft, jsonedit.AsObject(e.p.secrets.Veil(entry)))}
	for _, assignment := range assignments {
		pasted.Notes = append(pasted.Notes, assignment.Note)
	}
	return pasted
}

// Exports returns the shell lines, secrets included, that set what UseVariables makes of a draft.
func (e *Editor) Exports(draft view.Draft) (lines string) {
	_, assignments := e.withVariables(draft)
	for _, assignment := range assignments {
		lines += "export " + assignment.Name + "=" + entryform.ShellWord(assignment.Value) + "\n"
	}
	return lines
}

// Share returns a server as JSON or as a pi command, with placeholders for its secrets.
func (s *Servers) Share(id string, asCommand bool) (view.Shared, error) {
	server, ok := s.p.Plan().Server(id)
	if !ok {
		return view.Shared{}, errGone
	}
	secrets := redact.InEntry(server.Entry)
	entry := redact.WithPlaceholders(server.Name, jsonedit.AsObject(server.Entry), secrets)
	entry = jsonedit.AsObject(
		jsonedit.MapStrings(entry, func(_, text string) string { return s.p.secrets.Text(text) }),
	) // a secret known from elsewhere
	shared := view.Shared{
		Text: jsonedit.Pretty(jsonedit.NewObject().Set("mcpServers", jsonedit.NewObject().Set(server.Name, entry))),
	}
	if len(secrets) > 0 {
		shared.Note = "Its secrets are replaced by placeholders. "
	}
	if asCommand {
		var leftOut []string
		if shared.Text, leftOut = entryform.AddCommand(
			server.Name,
			entry,
			server.Scope == plan.Project,
		); leftOut != nil {
			shared.Note += "The command has no flag for " + strings.Join(leftOut, ", ") + "."
		}
	}
	return shared, nil
}
