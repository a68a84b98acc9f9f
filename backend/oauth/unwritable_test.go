package oauth_test

import (
	"os"
	"path/filepath"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func (u *user) allowWriting(allowed bool) {
	mode := os.FileMode(0o400)
	if allowed {
		mode = 0o600
	}
	kit.OK(u.t, os.Chmod(u.store, mode))
}

func (u *user) refreshLocks() []string {
	locks, _ := filepath.Glob(filepath.Join(u.agent.Dir, "mcp-auth-refresh-*.lock"))
	return locks
}

func TestNoTokenIsSpentWhileTheStoreCannotBeWritten(t *testing.T) {
	s := authsite.New(t)
	u := signedIn(t, s)
	u.expire()
	u.allowWriting(false)
	status := u.check()
	kit.Equal(t, status.State, conn.Connected)
	kit.Problem(t, status.Problem, problem.RefreshFailed, "waits until", u.store, "writable")

	s.RevokeAccess()
	kit.Problem(t, u.check().Problem, problem.RefreshFailed, "waits until")
	kit.Problem(t, u.signIn(), problem.FileReadOnly)
	kit.Equal(t, s.Refreshes(), 0)
	kit.Equal(t, len(s.Seen("/authorize")), 1)

	u.allowWriting(true)
	kit.Equal(t, u.check().Problem, nil)
	kit.Equal(t, s.Refreshes(), 1)
}

// renewedButUnsaved returns a program whose store became read-only just after it had spent the refresh token.
func renewedButUnsaved(t *testing.T, s *site, u *user) program {
	u.expire()
	awaitSpent, release := s.HoldGrants(t)
	p := u.start()
	found := make(chan conn.Status)
	go func() { found <- conn.Check(t.Context(), p.spec) }()
	awaitSpent()
	s.Change(func(s *site) { delete(s.Access, u.stored("*.tokens.access_token").Str) })
	u.allowWriting(false)
	release()
	status := <-found
	kit.Equal(t, status.State, conn.Connected)
	kit.Problem(t, status.Problem, problem.RefreshFailed, "not saved yet")
	return p
}

func TestARenewalThatCannotBeSavedIsUsedAndSavedLater(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	p := renewedButUnsaved(t, s, u)
	kit.Equal(t, len(u.refreshLocks()), 1) // or Pi would send the spent token

	s.RevokeAccess()
	kit.Problem(t, conn.Check(t.Context(), p.spec).Problem, problem.RefreshFailed, "not saved yet")
	kit.Equal(t, s.Refreshes(), 1)

	_, changed := p.account.Warning()
	u.allowWriting(true)
	<-changed
	warning, _ := p.account.Warning()
	kit.Equal(t, warning, nil)
	kit.OK(t, p.keeper.Close())
	kit.Equal(t, u.refreshLocks(), nil)
	u.refreshes()
}

func TestClosingSavesARenewalOrSaysThatItIsLost(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	p := renewedButUnsaved(t, s, u)
	u.allowWriting(true)
	kit.OK(t, p.keeper.Close())
	u.refreshes()

	p = renewedButUnsaved(t, s, u)
	kit.Problem(t, p.keeper.Close(), problem.RefreshFailed, "is lost", "sign in to docs again")
	kit.Equal(t, u.refreshLocks(), nil)
}
