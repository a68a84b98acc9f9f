package panel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"patchbay/backend/change"
	"patchbay/backend/conn"
	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// Editor is the form that adds and edits servers.
type Editor struct{ p *Panel }

// Editor returns that facet.
func (p *Panel) Editor() *Editor { return &Editor{p} }

// Open returns the draft for a server, with its secrets masked, or with no ID a blank one.
func (e *Editor) Open(id string) (view.Draft, error) {
	if id == "" {
		return withEntry(view.Draft{Scope: string(plan.Global)}, nil), nil
	}
	server, err := editable(e.p.Plan(), id)
	if err != nil {
		return view.Draft{}, err
	}
	veiled := e.p.secrets.Veil(server.Entry)
	return withEntry(
		view.Draft{ID: id, Name: server.Name, Scope: string(server.Scope), Base: jsonedit.Compact(veiled)},
		jsonedit.AsObject(veiled),
	), nil
}

func withEntry(draft view.Draft, entry *jsonedit.Object) view.Draft {
	draft.Fields, draft.Entry = entryform.Read(entry), jsonedit.Pretty(entry)
	return draft
}

// entryOf parses JSON that a draft carries, which Patchbay itself wrote.
func entryOf(text string) *jsonedit.Object {
	value, _ := jsonedit.ParseValue([]byte(text))
	return jsonedit.AsObject(value).Clone()
}

// A reading is a draft understood.
type reading struct {
	shown  *jsonedit.Object // with masks, as the form has it
	entry  *jsonedit.Object
	server pi.Server
	faults entryform.Fields
}

func (e *Editor) read(draft view.Draft) reading {
	var r reading
	r.shown, r.faults = entryform.Write(entryOf(draft.Entry), draft.Fields)
	r.entry = jsonedit.NewObject()
	for key, value := range r.shown.All() {
		plain, err := e.p.secrets.Unveil(value)
		if r.entry.Set(key, plain); err != nil {
			r.faults[cmp.Or(map[string]string{"oauth": "oauth.clientSecret"}[key], key)] = err.Error()
		}
	}
	entryform.Check(r.entry, draft.Fields["transport"], r.faults)
	r.server, _ = pi.Validate(draft.Name, r.entry)
	return r
}

// Reveal returns the draft with its secrets shown, or masked again.
func (e *Editor) Reveal(draft view.Draft, show bool) (view.Draft, error) {
	r := e.read(draft)
	for _, field := range []string{"args", "env", "headers", "bearerVar", "timeout", "oauth.clientSecret", "oauth.callbackPort"} {
		if fault := r.faults[field]; fault != "" { // its text is not in the entry, and would be lost
			return draft, problem.New(problem.BadInput, "%s", fault)
		}
	}
	if !show {
		r.entry = jsonedit.AsObject(e.p.secrets.Veil(r.entry))
	}
	transport := draft.Fields["transport"]
	draft = withEntry(draft, r.entry)
	draft.Fields["transport"] = transport
	return draft, nil
}

// Review validates a draft as it is typed.
func (e *Editor) Review(draft view.Draft) view.Review {
	<-e.p.ready
	current, r, scope := e.p.Plan(), e.read(draft), plan.Scope(draft.Scope)
	shown, _ := pi.Validate(draft.Name, r.shown)
	review := view.Review{
		Faults: r.faults,
		Hints:  entryform.Hints(r.server, e.p.env.Get),
		Entry:  jsonedit.Pretty(r.shown),
		Target: targetOf(shown.Launch, redact.Inert),
	}
	own := ""
	if server, ok := current.Server(draft.ID); ok && server.Scope == scope {
		own = server.Name
	}
	if draft.Name == "" {
		review.Faults["name"] = "Enter a name."
	} else if err := checkName(current, scope, draft.Name, own); err != nil {
		if review.Faults["name"] = problem.From(
			err,
		).Cause; scope == plan.Project &&
			current.ProjectConfig.MayOverride(draft.Name) {
			review.Faults["name"] = "This project overrides the global server of this name. Reset the override first, in its Tools tab."
		}
	} else if scope == plan.Project && current.Config.Root.Object("mcpServers").Has(draft.Name) && !strings.HasPrefix(draft.ID, string(plan.Global)) {
		review.Hints["name"] = "This replaces the global server of the same name, in this project."
	}
	if err := checkScope(current, draft, r.server); err != nil {
		review.Faults["scope"] = err.Error()
	}
	return review
}

func checkScope(current *plan.Plan, draft view.Draft, server pi.Server) error {
	scope := plan.Scope(draft.Scope)
	if cmp.Or(draft.Workspace, current.Workspace) != current.Workspace &&
		(scope == plan.Project || strings.HasPrefix(draft.ID, string(plan.Project))) {
		return problem.New(problem.BadInput, "This form belongs to %s, which is no longer the open workspace.", draft.Workspace).
			Try("To save it, open that folder again from a terminal.")
	}
	if scope == plan.Project && server.Provider != "" {
		return problem.New(problem.EntryInvalid, "A provider's credential can be used only in the global file.")
	}
	_, err := configPath(current, scope)
	return err
}

// Save adds the server, or writes what was changed in it. With replace, a new one may take an existing one's place.
func (e *Editor) Save(draft view.Draft, replace bool) (view.Done, error) {
	r, scope := e.read(draft), plan.Scope(draft.Scope)
	if err := entryform.FirstFault(r.faults); err != nil {
		return view.Done{}, err
	}
	if secrets := e.newSecrets(draft, r.entry); len(secrets) > 0 && !draft.AllowSecrets {
		return view.Done{}, errSecretInProject(secrets)
	}
	e.p.secrets.AddFound(redact.InEntry(r.entry))
	return e.p.perform(func(current *plan.Plan) (deed, error) {
		if err := checkScope(current, draft, r.server); err != nil {
			return deed{}, err
		}
		if draft.ID == "" {
			return adding(current, scope, draft.Name, r.entry, replace)
		}
		server, err := editable(current, draft.ID)
		if err != nil {
			return deed{}, problem.New(
				problem.EditConflict,
				"The server was removed or renamed outside Patchbay, so nothing was written.",
			)
		}
		base, _ := jsonedit.ParseValue([]byte(draft.Base))
		base, _ = e.p.secrets.Unveil(base)
		revise := func(config *jsonedit.Document) error { return change.Revise(config, server.Name, base, r.entry) }
		if scope != server.Scope {
			return e.p.moving(current, server, scope, draft.Name, revise)
		}
		d, err := e.p.renaming(current, server, draft.Name, revise)
		d.message = fmt.Sprintf("Saved %s.", draft.Name)
		return d, err
	})
}

func adding(current *plan.Plan, scope plan.Scope, name string, entry any, replace bool) (deed, error) {
	path, err := configPath(current, scope)
	if err == nil {
		err = checkName(current, scope, name, map[bool]string{true: name}[replace])
	}
	return deed{
		message: fmt.Sprintf("Added %s.", name),
		cardID:  plan.ID(scope, name),
		edits: []change.Edit{
			change.Config(
				path,
				func(config *jsonedit.Document) error { return change.Add(config, name, entry, replace) },
			),
		},
	}, err
}

// moving returns the deed that revises a server and moves it to the other file.
func (p *Panel) moving(
	current *plan.Plan,
	server plan.Server,
	scope plan.Scope,
	name string,
	revise func(*jsonedit.Document) error,
) (deed, error) {
	if overrides := p.overrideFiles(current, server); len(overrides) > 0 {
		return deed{}, problem.New(problem.OverrideWrong, "%s overrides this server, and would be left with nothing to override.", overrides[0]).
			Try("Reset the override first.")
	}
	source, _ := jsonedit.Parse(
		[]byte(
			jsonedit.Compact(
				jsonedit.NewObject().Set("mcpServers", jsonedit.NewObject().Set(server.Name, server.Entry)),
			),
		),
	)
	if err := revise(source); err != nil {
		return deed{}, err
	}
	entry, _ := change.Entry(source, server.Name)
	d, err := adding(current, scope, name, entry, false)
	if d.message = fmt.Sprintf(
		"Moved %s to the %s file.",
		name,
		scope,
	); len(
		redact.Literals(entry),
	) < len(
		redact.Literals(server.Entry),
	) {
		d.backUp = server.Source // it may hold the only copy of a secret
	}
	d.edits = append(
		d.edits,
		change.Config(
			server.Source,
			func(config *jsonedit.Document) error { return change.Remove(config, server.Name) },
		),
	)
	return p.withSignInMoved(d, current, server, name), err
}

// Rebase keeps a draft after a conflict, so that saving it overwrites the fields that both sides changed.
func (e *Editor) Rebase(draft view.Draft) (view.Draft, error) {
	latest, err := e.Open(draft.ID)
	if err != nil {
		draft.ID, draft.Base = "", ""
		return draft, nil //nolint:nilerr // the server is gone, so saving adds it again
	}
	base, mine, merged := entryOf(draft.Base), entryOf(draft.Entry), entryOf(latest.Entry)
	for field, original := range entryform.Read(base) {
		if draft.Fields[field] != original {
			latest.Fields[field] = draft.Fields[field]
		}
	}
	// The JSON view reaches keys that have no field.
	for _, key := range slices.Concat(base.Keys(), mine.Keys()) {
		if value, kept := mine.Lookup(key); !kept {
			merged.Delete(key)
		} else if !jsonedit.Equal(value, base.Get(key)) {
			merged.Set(key, value)
		}
	}
	latest.Name, latest.Scope, latest.Workspace, latest.Entry = draft.Name, draft.Scope, draft.Workspace, jsonedit.Pretty(
		merged,
	)
	return latest, nil
}

const trialTask = "trial"

// Test connects to a draft once, without saving it.
func (e *Editor) Test(draft view.Draft) (view.Trial, error) {
	r := e.read(draft)
	if err := entryform.FirstFault(r.faults); err != nil {
		return view.Trial{}, err
	}
	e.p.secrets.AddFound(redact.InEntry(r.entry))
	return e.p.try(plan.Server{Server: r.server, Name: draft.Name}, false)
}

// CancelTest stops a running Test.
func (e *Editor) CancelTest() { e.p.cancel(trialTask) }

// try connects once, in the folder where the card's connection would.
func (p *Panel) try(server plan.Server, minimalEnv bool) (view.Trial, error) {
	ctx, end := p.begin(trialTask)
	defer end()
	p.mu.Lock()
	spec, trusted := p.specFor(server, &logring.Ring{}), p.plan.Trust.Trusted
	p.mu.Unlock()
	if p.options.Window && !trusted && conn.NeedsWorkspace(spec.Agent, server.Launch) {
		return view.Trial{}, errNeedsWorkspace
	}
	if p.options.Window && !trusted {
		safefile.EnsureFolder(spec.Dir) // as for a card's connection
	}
	spec.Minimal = minimalEnv
	started := time.Now()
	status := conn.Check(ctx, spec)
	trial := view.Trial{
		State:        string(status.State),
		Problem:      p.shown(status.Problem),
		Milliseconds: time.Since(started).Milliseconds(),
	}
	for _, tool := range status.Tools {
		trial.Tools = append(trial.Tools, redact.Inert(tool.Name))
	}
	return trial, nil
}
