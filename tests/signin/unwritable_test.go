package signin

import (
	"os"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func TestTheCardSaysThatARenewalIsNotSavedUntilItIs(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	u.expire()
	awaitSpent, release := s.HoldGrants(t)
	w := u.Open()
	awaitSpent()
	kit.OK(t, os.Chmod(u.store, 0o400))
	release()
	kit.Problem(t, w.State(id, view.Connected).Problem, problem.RefreshFailed, "not saved yet", "writable")

	kit.OK(t, os.Chmod(u.store, 0o600))
	w.Card(id, "well again", func(card view.Card) bool { return card.State == view.Connected && card.Problem == nil })
	u.finds(currentPi, "connected")
	kit.Equal(t, s.Refreshes(), 1)
}
