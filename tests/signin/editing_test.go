package signin

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func (u *user) refreshLock(s *site) string {
	hash := sha256.Sum256([]byte("mcp__my_docs|" + s.URL))
	return filepath.Join(u.Agent, fmt.Sprintf("mcp-auth-refresh-%x.lock", hash[:8]))
}

// must fails the test if a change does.
func (u *user) must(_ view.Done, err error) {
	u.t.Helper()
	kit.OK(u.t, err)
}

func TestRenameMovesTheSignIn(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	before, w := kit.Read(t, u.store), u.Open()
	w.State(id, "connected")
	u.must(w.Servers.Rename(id, "manual"))
	w.State("global:manual", "connected")
	kit.Equal(t, u.keys(), kit.JSON([]string{"mcp__manual|" + s.URL}))
	u.finds(currentPi, "connected")

	u.must(w.Servers.Undo(0))
	w.State(id, "connected")
	kit.Equal(t, kit.Read(t, u.store), before)

	u.must(w.Servers.Rename(id, "my_docs")) // the same key
	w.State("global:my_docs", "connected")
	kit.Equal(t, kit.Read(t, u.store), before)
}

func TestFailedRenameLeavesTheSignIn(t *testing.T) {
	t.Parallel()
	u := signedIn(t, authsite.New(t))
	before := kit.Read(t, u.store)
	kit.OK(t, os.Chmod(u.Config, 0o400))
	_, err := u.panel().Servers.Rename(id, "manual")
	kit.Problem(t, err, problem.FileReadOnly)
	kit.Equal(t, kit.Read(t, u.store), before)
}

func TestRenameWaitsForARefresh(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	u.expire()
	awaitSpent, release := s.HoldGrants(t)
	w := u.Open()
	awaitSpent()
	kit.Equal(t, kit.Exists(u.refreshLock(s)), true)
	renamed := make(chan error, 1)
	go func() {
		_, err := w.Servers.Rename(id, "manual")
		renamed <- err
	}()
	u.panel() // time for a rename that ignored the lock to go first
	release()
	kit.OK(t, <-renamed)
	w.State("global:manual", "connected")
	kit.Equal(t, u.keys(), kit.JSON([]string{"mcp__manual|" + s.URL}))
	kit.Equal(t, s.Refreshes(), 1)
}

func TestDuplicateStartsSignedOut(t *testing.T) {
	t.Parallel()
	u := signedIn(t, authsite.New(t))
	before, w := kit.Read(t, u.store), u.Open()
	u.must(w.Servers.Duplicate(id))
	kit.Equal(t, w.State(id+"-copy", "needs-auth").Account.SignedIn, false)
	w.State(id, "connected")

	done, err := w.SignIns.SignOut(id + "-copy")
	kit.OK(t, err)
	kit.Contains(t, done.Message, "had no sign-in")
	kit.Equal(t, kit.Read(t, u.store), before)
}

func TestRemoveDeletesTheSignInOnlyIfAsked(t *testing.T) {
	t.Parallel()
	u := signedIn(t, authsite.New(t))
	before, w := u.stored("@this").Value(), u.Open()
	impact, err := w.Servers.Impact([]string{id})
	kit.OK(t, err)
	kit.Equal(t, impact.SignedIn, true)

	u.must(w.Servers.Remove([]string{id}, false))
	kit.Equal(t, u.stored("@this").Value(), before)
	u.must(w.Servers.Undo(0))

	u.must(w.Servers.Remove([]string{id}, true))
	kit.Equal(t, u.keys(), "[]")
	u.must(w.Servers.Undo(0))
	kit.Equal(t, u.stored("@this").Value(), before)
	w.State(id, "connected")
}

func TestUndoingARenameRestoresTheNewNamesLeftoverSignIn(t *testing.T) {
	t.Parallel()
	for _, hasOwn := range []bool{true, false} {
		s := authsite.New(t)
		u := signedIn(t, s)
		u.editStore(func(store map[string]kit.Object) {
			store["mcp__manual|"+s.URL] = kit.Object{
				"serverUrl": s.URL,
				"tokens":    kit.Object{"access_token": "leftover"},
			}
			if !hasOwn {
				delete(store, "mcp__my_docs|"+s.URL)
			}
		})
		before, servers := u.stored("@this").Value(), u.panel().Servers
		u.must(servers.Rename(id, "manual"))
		u.must(servers.Undo(0))
		kit.Equal(t, u.stored("@this").Value(), before)

		kit.OK(t, os.Chmod(u.Config, 0o400))
		_, err := servers.Rename(id, "manual")
		kit.Problem(t, err, problem.FileReadOnly)
		kit.Equal(t, u.stored("@this").Value(), before)
	}
}
