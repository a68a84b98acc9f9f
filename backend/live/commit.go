package live

import (
	"errors"
	"os"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/safefile"
	"patchbay/backend/store"
)

// Apply plans a request against the files as they are now, makes the change, and remembers how to undo it.
func (f *Files) Apply(request edit.Request) (edit.Outcome, error) {
	return f.transact(func(before edit.Plans, locked oauth.Slot) (edit.Outcome, error) {
		wanted, err := request(before)
		if err != nil {
			return edit.Outcome{}, err
		}
		if err := checkRefreshLock(before.Current, wanted.SignIn, locked); err != nil {
			return edit.Outcome{}, err
		}
		outcome := edit.Outcome{Change: wanted}
		if outcome.Backup, err = f.backUp(wanted.BackUp); err != nil {
			return edit.Outcome{}, err
		}
		step := f.stepFor(wanted)
		receipt, err := commit(wanted.Edits, step.Do)
		if err != nil {
			return edit.Outcome{}, err
		}
		outcome.Files = receipt.Paths()
		f.rememberEdited(outcome.Files)
		if len(receipt) > 0 || step.Undo != nil {
			outcome.UndoID = f.history.Add(edit.Record{
				Summary: wanted.Summary,
				Receipt: receipt,
				Step:    step,
				SignIn:  wanted.SignIn,
				Trusted: before.ProjectFiles(),
			})
		}
		outcome.Effects = edit.Compare(before, f.plansAround(f.reload(byUser, receipt...)))
		return outcome, nil
	})
}

// Undo takes back a change, or with 0 the latest.
func (f *Files) Undo(undoID int) (edit.Outcome, error) {
	return f.transact(func(before edit.Plans, locked oauth.Slot) (edit.Outcome, error) {
		var outcome edit.Outcome
		record, ok := f.history.Find(undoID)
		if !ok {
			outcome.Summary = "There is nothing to undo."
			outcome.Effects = edit.Compare(before, before)
			return outcome, nil
		}
		if err := record.CheckTrust(before); err != nil {
			return outcome, err
		}
		if err := checkRefreshLock(before.Current, reversed(record.SignIn), locked); err != nil {
			return outcome, err
		}
		_, err := commit(record.Receipt.Reversed(), record.Step.Undo)
		outcome.Summary = "Undone: " + record.Summary
		outcome.Effects = edit.Compare(before, f.plansAround(f.reload(byUser)))
		return outcome, f.history.Settle(record.ID, err)
	})
}

// transact runs work with the files to itself. If the work finds that it needs Pi's refresh lock for a
// sign-in, the transaction is given up during the long wait for that, and then starts again.
func (f *Files) transact(work func(edit.Plans, oauth.Slot) (edit.Outcome, error)) (edit.Outcome, error) {
	attempt := func(locked oauth.Slot) (edit.Outcome, error) {
		current, end := f.begin()
		defer end()
		return work(f.plansAround(current), locked)
	}
	outcome, err := attempt(oauth.Slot{})
	needed, ok := errors.AsType[*refreshLockNeeded](err)
	if !ok {
		return outcome, err
	}
	release, err := needed.slot.LockRefresh(f.life)
	if err != nil {
		return edit.Outcome{}, err
	}
	defer release()
	return attempt(needed.slot)
}

// commit makes the edits, inside a step's function if there is one.
func commit(edits []change.Edit, around func(write func() error) error) (receipt change.Receipt, err error) {
	write := func() (err error) {
		receipt, err = change.Commit(edits...)
		return err
	}
	if around == nil {
		err = write()
	} else {
		err = around(write)
	}
	return receipt, err
}

// stepFor returns the work that goes with a change's edits.
func (f *Files) stepFor(wanted edit.Change) edit.Step {
	step := wanted.Step
	if wanted.SignIn != nil {
		step = step.Around(signInStep(f.at.agent, *wanted.SignIn))
	}
	if mode := wanted.Mode; mode != nil {
		step = step.Around(edit.Step{
			Do:   then(func() error { return os.Chmod(mode.Path, mode.After) }),
			Undo: then(func() error { return os.Chmod(mode.Path, mode.Before) }),
		})
	}
	if decided := wanted.Decided; decided != nil {
		step = step.Around(edit.Step{Do: then(func() error {
			delete(f.windowTrust, decided.Folder)
			return nil
		})})
	}
	return step
}

// then returns the half of a step that does some work once the edits are made.
func then(work func() error) func(write func() error) error {
	return func(write func() error) error {
		if err := write(); err != nil {
			return err
		}
		return work()
	}
}

// backUp keeps a copy of a file that has any content, and returns where.
func (f *Files) backUp(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	content, _ := safefile.Read(path, safefile.MaxSize) // if it cannot be read, the commit says why
	if len(content) == 0 {
		return "", nil
	}
	return f.at.store.Backup(path, content)
}

// rememberEdited keeps the open workspace among the known ones once its mcp.json has been written.
func (f *Files) rememberEdited(written []string) {
	workspace := f.at.workspace
	if slices.Contains(written, pi.ProjectConfig(workspace)) && !slices.Contains(f.at.store.Load().Edited, workspace) {
		// The edit itself is made, so a failure here is not one of the change.
		_ = f.remember(func(state *store.State) { state.Edited = append(state.Edited, workspace) })
	}
}
