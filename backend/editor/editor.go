// Package editor is the form that adds and edits servers. The page holds the draft, and each call gets it whole.
package editor

import (
	"context"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/edit"
	"patchbay/backend/entryform"
	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keys"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// testTask names the one test connection that may be under way.
const testTask = "trial"

// Needs are the parts of the core that the editor uses.
type Needs struct {
	Tasks interface {
		Begin(name string) (ctx context.Context, end func())
		Cancel(name string)
	}
	Plan    func() *plan.Plan
	Env     func() proc.Env
	Machine func(*plan.Plan) importer.Machine
	Try     func(ctx context.Context, server plan.Server, minimalEnv bool) (conn.Status, error)
	Vault   *keys.Vault
	Mask    present.Mask
}

// An Editor has no state of its own. The window binds all of its methods.
type Editor struct{ needs Needs }

// New returns the editor.
func New(needs Needs) *Editor { return &Editor{needs} }

// Open returns the draft for a server, with its secrets masked, or with no ID a blank one.
func (e *Editor) Open(id string) (view.Draft, error) {
	if id == "" {
		return WithEntry(view.Draft{Scope: plan.Global}, nil), nil
	}
	server, err := edit.Editable(e.needs.Plan(), id)
	if err != nil {
		return view.Draft{}, err
	}
	veiled := e.needs.Mask.Secrets.Veil(server.Entry)
	draft := view.Draft{ID: id, Name: server.Name, Scope: server.Scope, Base: jsonedit.Compact(veiled)}
	return WithEntry(draft, jsonedit.AsObject(veiled)), nil
}

// Save adds the server, or writes what was changed in it. With replace, a new one may take an existing one's place.
func (e *Editor) Save(draft view.Draft, replace bool) (view.Done, error) {
	read := e.read(draft)
	if err := entryform.FirstFault(read.faults); err != nil {
		return view.Done{}, err
	}
	e.needs.Mask.Secrets.AddFound(redact.InEntry(read.entry))
	// A key counts as typed only if it wins the merge: the form may still hold one that was replaced outside it.
	merged, _ := e.merged(e.needs.Plan(), draft, read.entry) // if the server is gone, entryToSave says so
	placement, err := e.needs.Vault.Place(draft, merged.entry)
	if err != nil {
		return view.Done{}, err
	}
	return e.needs.Vault.Apply(placement.Transfer, func(plans edit.Plans) (edit.Change, error) {
		entry, err := e.entryToSave(plans.Current, draft, read, placement)
		if err != nil {
			return edit.Change{}, err
		}
		if draft.ID == "" {
			return edit.Add(draft.Scope, draft.Name, entry, replace)(plans)
		}
		return edit.Revise(draft.ID, edit.Revision{Name: draft.Name, Scope: draft.Scope, Entry: entry})(plans)
	})
}

// entryToSave merges a draft with the file as a plan has it, and fails if the result may not be written.
func (e *Editor) entryToSave(
	current *plan.Plan,
	draft view.Draft,
	read reading,
	placement keys.Placement,
) (*jsonedit.Object, error) {
	if err := checkScope(current, draft, read.server); err != nil {
		return nil, err
	}
	merged, err := e.merged(current, draft, read.entry)
	if err != nil {
		return nil, err
	}
	if err := merged.check(); err != nil {
		return nil, err
	}
	entry, err := placement.Entry(merged.entry)
	if err != nil {
		return nil, err
	}
	if secrets := newSecrets(current, draft, entry); len(secrets) > 0 && !draft.AllowSecrets {
		return nil, redact.InProject(secrets)
	}
	return entry, nil
}

// Reveal returns the draft with its secrets shown, or masked again.
func (e *Editor) Reveal(draft view.Draft, show bool) view.Draft {
	draft.Revealed = show
	return withForm(draft, formOf(draft).Map(e.showing(draft)))
}

// Test connects to a draft once, without saving it.
func (e *Editor) Test(draft view.Draft) (view.Trial, error) {
	read := e.read(draft)
	if err := entryform.FirstFault(read.faults); err != nil {
		return view.Trial{}, err
	}
	e.needs.Mask.Secrets.AddFound(redact.InEntry(read.entry))
	return Try(e, plan.Server{Server: read.server, Name: draft.Name}, false)
}

// Try connects to a server once and times it. With minimalEnv it gets only the basic variables and its own.
func Try(e *Editor, server plan.Server, minimalEnv bool) (view.Trial, error) {
	ctx, end := e.needs.Tasks.Begin(testTask)
	defer end()
	started := time.Now()
	found, err := e.needs.Try(ctx, server, minimalEnv)
	return e.needs.Mask.Trial(found, time.Since(started).Milliseconds()), err
}

// CancelTest stops a running Test.
func (e *Editor) CancelTest() { e.needs.Tasks.Cancel(testTask) }
