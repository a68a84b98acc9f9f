package live

import (
	"context"
	"errors"
	"os"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/store"
	"patchbay/backend/teamfile"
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
		record := edit.Record{
			Summary: wanted.Summary,
			Step:    f.stepFor(wanted),
			SignIn:  wanted.SignIn,
			Trusted: before.ProjectFiles(),
		}
		if record.Receipt, err = f.commit(wanted.Edits, record.Step.Do); err != nil {
			return edit.Outcome{}, f.keepStanding(record, err)
		}
		outcome.Files = record.Receipt.Paths()
		outcome.Personal = teamfile.Written(f.life, record.Receipt, before.Current.Agent.Home, f.board.Snapshot().Env)
		f.rememberEdited(outcome.Files)
		outcome.Effects = edit.Compare(before, f.plansAround(f.reload(byUser, record.Receipt...)))
		record.Summary = wanted.SummaryOf(outcome.Effects)
		if !record.IsPermanent() { // else nothing was changed
			outcome.UndoID = f.record(record)
		}
		return outcome, nil
	})
}

// keepStanding gives an Undo to the writes that a failed change has left, if there are any. A step has taken its own
// work back by then, so it is no part of that.
func (f *Files) keepStanding(failed edit.Record, err error) error {
	if len(failed.Receipt) == 0 {
		return err
	}
	partial := problem.From(err)
	partial.UndoID = f.record(edit.Record{
		Summary: "Only in part: " + failed.Summary,
		Receipt: failed.Receipt,
		Trusted: failed.Trusted,
	})
	f.reload(byUser, failed.Receipt...)
	return partial
}

// Exclusively runs work that writes a file by itself, between transactions, and then reads the files again.
// The work gets the current plan, and a context that ends when the core closes.
func (f *Files) Exclusively(work func(context.Context, *plan.Plan) error) error {
	current, end := f.begin()
	defer end()
	defer f.reload(byUser)
	return work(f.life, current)
}

// transact runs work with the files to itself. If the work finds that it needs Pi's refresh lock for a
// sign-in, the transaction is given up during the long wait for that, and then starts again.
func (f *Files) transact(work func(edit.Plans, oauth.Slot) (edit.Outcome, error)) (edit.Outcome, error) {
	attempt := func(locked oauth.Slot) (edit.Outcome, error) {
		current, end := f.begin()
		defer end()
		if err := f.life.Err(); err != nil {
			return edit.Outcome{}, err
		}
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

// commit makes the edits, inside a step's function if there is one. If it fails with writes standing, the error
// says so, and the receipt lists them.
func (f *Files) commit(edits []change.Edit, around func(write func() error) error) (receipt change.Receipt, err error) {
	write := func() (err error) {
		receipt, err = change.CommitContext(f.life, edits...)
		return err
	}
	if around == nil {
		err = write()
	} else {
		err = around(write)
	}
	if err != nil && len(receipt) > 0 && !problem.Is(err, problem.PartlyWritten) {
		err = change.ErrPartial(receipt, err)
	}
	return receipt, err
}

// stepFor returns the work that goes with a change's edits.
func (f *Files) stepFor(wanted edit.Change) edit.Step {
	step := wanted.Step
	if wanted.SignIn != nil {
		step = step.Around(signInStep(f.at.agent, *wanted.SignIn))
	}
	for _, slot := range wanted.SignOuts {
		step = step.Around(removingSignIn(f.life, slot))
	}
	if mode := wanted.Mode; mode != nil {
		step = step.Around(edit.Step{
			Do:   edit.Then(func() error { return os.Chmod(mode.Path, mode.After) }),
			Undo: edit.Then(func() error { return os.Chmod(mode.Path, mode.Before) }),
		})
	}
	if wanted.Decided != nil {
		step = step.Around(f.windowTrustStep(*wanted.Decided))
	}
	return step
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
