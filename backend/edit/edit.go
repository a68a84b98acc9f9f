// Package edit turns what the user asks for into edits to Pi's files, and says what those do in each workspace.
// It is pure: it reads no file and writes none. The live core gives it the plans and commits the result.
package edit

import (
	"io/fs"

	"patchbay/backend/change"
	"patchbay/backend/oauth"
	"patchbay/backend/plan"
	"patchbay/backend/teamfile"
)

// A Request is something that the user has asked for. It may be run more than once.
type Request func(Plans) (Change, error)

// A Change is how a request is carried out: all of it, or none.
type Change struct {
	Summary string // what was asked, as a sentence; the effects say what came of it
	CardID  string // the server to show afterwards
	Edits   []change.Edit
	BackUp  string // a file whose old text is to be kept

	// Retell words the summary anew once the effects are known. It may be nil.
	Retell func(Effects) string

	Adjusted []Adjusted // the values that were asked for, to check the outcome against
	Decided  *Decided
	SignIn   *SignIn
	SignOuts []oauth.Slot // sign-ins to delete
	Mode     *Mode
	Step     Step
}

// SummaryOf returns the sentence for a change that has had some effects.
func (c Change) SummaryOf(effects Effects) string {
	if c.Retell == nil {
		return c.Summary
	}
	return c.Retell(effects)
}

// A SignIn is a server's credential that goes along with a rename.
type SignIn struct{ URL, Name, NewName string }

// A Mode is a change to a file's permissions.
type Mode struct {
	Path          string
	Before, After fs.FileMode
}

// A Step is work outside Pi's files that stands or falls with the edits. Each function must call
// write once, and take its own work back if that fails. Either may be nil. Redo calls Do again.
type Step struct {
	Do, Undo func(write func() error) error
}

// Then returns the half of a step that does some work once the edits are made.
func Then(work func() error) func(write func() error) error {
	return func(write func() error) error {
		if err := write(); err != nil {
			return err
		}
		return work()
	}
}

// Around returns one step that runs another inside this one.
func (s Step) Around(inner Step) Step {
	return Step{Do: nest(s.Do, inner.Do), Undo: nest(s.Undo, inner.Undo)}
}

func nest(outer, inner func(write func() error) error) func(write func() error) error {
	switch {
	case outer == nil:
		return inner
	case inner == nil:
		return outer
	}
	return func(write func() error) error {
		return outer(func() error { return inner(write) })
	}
}

// An Outcome is what a change, or its undoing, did.
type Outcome struct {
	Change
	Effects
	Files  []string // those written
	Backup string   // where the old text is
	UndoID int      // 0 if there is nothing to undo
	RedoID int      // after an Undo

	Personal []teamfile.Finding // what it has put in a shared file that works only for this user
}

// On returns the request to change the entry behind an ID.
func On(id string, prepare func(Plans, plan.Server) (Change, error)) Request {
	return func(plans Plans) (Change, error) {
		server, err := Editable(plans.Current, id)
		if err != nil {
			return Change{}, err
		}
		return prepare(plans, server)
	}
}
