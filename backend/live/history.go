package live

import (
	"time"

	"patchbay/backend/edit"
	"patchbay/backend/oauth"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Replay undoes or redoes the change with an ID, or with 0 the latest.
func (f *Files) Replay(direction edit.Direction, id int) (edit.Outcome, error) {
	return f.transact(func(before edit.Plans, locked oauth.Slot) (edit.Outcome, error) {
		record, ok := f.history.Find(direction, id)
		if !ok {
			return nothingToReplay(direction, before), nil
		}
		wanted, err := record.Replay(direction, before)
		if err != nil {
			return edit.Outcome{}, err
		}
		if err := checkRefreshLock(before.Current, wanted.SignIn, locked); err != nil {
			return edit.Outcome{}, err
		}
		receipt, err := f.commit(wanted.Edits, wanted.Step.Do)
		outcome := edit.Outcome{Change: wanted, Files: receipt.Paths()}
		if len(receipt) == 0 && wanted.Step.Do == nil {
			outcome.Summary = "Nothing needed changing: the file was already so."
		}
		if direction == edit.Undo {
			outcome.RedoID = record.ID
		} else {
			outcome.UndoID = record.ID
		}
		outcome.Effects = edit.Compare(before, f.plansAround(f.reload(byUser, receipt...)))
		return outcome, f.history.Settle(record.ID, err)
	})
}

func nothingToReplay(direction edit.Direction, plans edit.Plans) edit.Outcome {
	outcome := edit.Outcome{Effects: edit.Compare(plans, plans)}
	outcome.Summary = "There is nothing to undo."
	if direction == edit.Redo {
		outcome.Summary = "There is nothing to redo."
	}
	return outcome
}

// Note puts something that the user did outside Apply into the history, so that Undo does not reach past it to an
// unrelated change.
func (f *Files) Note(summary string, step edit.Step) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.record(edit.Record{Summary: summary, Step: step})
	f.board.update(func(*status.Snapshot) {}) // a new revision makes an open list of changes ask again
}

// NotePermanent is Note for something that cannot be undone.
func (f *Files) NotePermanent(summary string) { f.Note(summary, edit.Step{}) }

// Records returns the recent changes, oldest first.
func (f *Files) Records() []edit.Record {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.history.Records()
}

func (f *Files) record(record edit.Record) int {
	record.At = time.Now()
	return f.history.Add(record)
}

// windowTrustStep sets or ends the answer that holds for a folder in this window, and its undoing brings back the
// earlier one. Each takes effect together with the edits, so nothing starts in between.
func (f *Files) windowTrustStep(decided edit.Decided) edit.Step {
	type answer struct{ trusted, isGiven bool }
	get := func() (current answer) {
		current.trusted, current.isGiven = f.windowTrust[decided.Folder]
		return current
	}
	set := func(wanted answer) {
		delete(f.windowTrust, decided.Folder)
		if wanted.isGiven {
			f.windowTrust[decided.Folder] = wanted.trusted
		}
	}
	earlier := get()
	wanted := answer{trusted: decided.Answer == view.TrustWindow, isGiven: decided.IsForWindow()}
	if wanted == earlier {
		return edit.Step{}
	}
	return edit.Step{
		Do: edit.Then(func() error {
			set(wanted)
			return nil
		}),
		Undo: edit.Then(func() error {
			if get() == wanted { // else a later answer stands
				set(earlier)
			}
			return nil
		}),
	}
}

// DisconnectStep returns the step that repeats or takes back a Disconnect. For a server that has gone it does nothing.
func (c *Connections) DisconnectStep(id string) edit.Step {
	pause := func(paused bool) func(write func() error) error {
		return edit.Then(func() error {
			_ = c.change(id, func(e *entry) { e.paused = paused })
			return nil
		})
	}
	return edit.Step{Do: pause(true), Undo: pause(false)}
}
