package live

import (
	"context"

	"patchbay/backend/edit"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
)

// refreshLockNeeded ends a transaction that would move a sign-in without holding Pi's refresh lock on it.
// Without that lock, a refresh could save a newer token under the old name.
type refreshLockNeeded struct{ slot oauth.Slot }

func (*refreshLockNeeded) Error() string {
	return "The server's sign-in changed meanwhile, so nothing was written. Try again."
}

// checkRefreshLock fails unless locked is the slot that a credential is about to be moved out of, if any is.
func checkRefreshLock(current *plan.Plan, signIn *edit.SignIn, locked oauth.Slot) error {
	if signIn == nil {
		return nil
	}
	from := oauth.SlotOf(current.Agent, signIn.Name, signIn.URL)
	if from == locked || from.In(current.Credentials.Loaded()).Object == nil {
		return nil
	}
	return &refreshLockNeeded{from}
}

func signInStep(agent pi.Agent, signIn edit.SignIn) edit.Step {
	from := oauth.SlotOf(agent, signIn.Name, signIn.URL)
	if to := oauth.SlotOf(agent, signIn.NewName, signIn.URL); to != from {
		return movingSignIn(from, to)
	}
	return edit.Step{}
}

// movingSignIn makes a rename, and its undoing, take the server's sign-in along.
func movingSignIn(from, to oauth.Slot) edit.Step {
	var displaced oauth.Credential // of an earlier server with the new name
	wasAdopted := false            // the server had none, and found one under its new name
	return edit.Step{
		Do: func(write func() error) (err error) {
			displaced = oauth.Credential{}
			hasNone := isEmpty(from)
			wasAdopted = hasNone && !isEmpty(to)
			if hasNone {
				return write()
			}
			displaced, err = from.Move(to, oauth.Credential{}, write)
			return err
		},
		Undo: func(write func() error) error {
			if wasAdopted || (isEmpty(to) && displaced.Object == nil) {
				return write()
			}
			_, err := to.Move(from, displaced, write)
			return err
		},
	}
}

func isEmpty(slot oauth.Slot) bool {
	stored, err := slot.Load()
	return err == nil && stored.Object == nil
}

// removingSignIn makes a removal delete the server's sign-in, and its undoing restore it.
func removingSignIn(ctx context.Context, slot oauth.Slot) edit.Step {
	var putBack func() error // nil if there was no sign-in
	restore := func() error {
		if putBack == nil {
			return nil
		}
		return putBack()
	}
	return edit.Step{
		Do: func(write func() error) (err error) {
			if putBack, err = slot.Remove(ctx); err != nil {
				return err
			}
			if err = write(); err != nil {
				_ = restore() // the first error is the one to report
			}
			return err
		},
		Undo: edit.Then(restore),
	}
}
