package signin

import (
	"os"
	"testing"
	"time"

	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/signin"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func TestSignInTimesOut(t *testing.T) {
	t.Parallel()
	u := newUser(t, authsite.New(t).Entry("callbackPort", authsite.SparePort()))
	p := u.panel()
	_, err := signin.Login(p.SignIns, id, 300*time.Millisecond, func(string) {})
	kit.Problem(t, err, problem.SignInTimeout, "paste")
	kit.OK(t, u.signIn(p)) // the port is free again
}

func TestWrongBearerTokenIsNoSignInMatter(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	w := newUser(t, kit.With(s.Entry(), "headers", kit.Object{"Authorization": "Bearer wrong-token-1234"})).Open()
	card := w.State(id, "failed")
	kit.Problem(t, card.Problem, problem.Unauthorized, "Replace the token")
	kit.Equal(t, card.Account, nil)
	kit.Lacks(t, kit.JSON(card), "wrong-token-1234") // the site repeats it
	_, err := signin.Login(w.SignIns, id, kit.Patience, func(string) { t.Error("it offered a page") })
	kit.Problem(t, err, problem.BadInput, "does not use OAuth")
	kit.Equal(t, len(s.Seen("")), len(s.Seen("/mcp")))
}

func TestLockedStoreIsLeftAlone(t *testing.T) {
	t.Parallel()
	u := signedIn(t, authsite.New(t))
	before := kit.Read(t, u.store)
	release, err := safefile.Lock{Path: u.store + ".lock", Stale: time.Second}.Acquire(t.Context())
	kit.OK(t, err)
	defer release()
	_, err = u.panel().SignIns.SignOut(id)
	kit.Problem(t, err, problem.StoreLocked, "Try again")
	kit.Equal(t, kit.Read(t, u.store), before)
}

func TestLocksLeftByACrashAreTakenOver(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	for _, lock := range []string{u.store + ".lock", u.refreshLock(s)} {
		kit.OK(t, os.Mkdir(lock, 0o700))
		kit.OK(t, os.Chtimes(lock, time.Time{}, time.Now().Add(-21*time.Second)))
	}
	u.refreshes(patchbay)
	kit.Equal(t, kit.Exists(u.refreshLock(s)), false)
}

func TestUnreadableStoreIsNeverOverwritten(t *testing.T) {
	t.Parallel()
	for damage, spoil := range map[string]func(string) string{
		"cut short": func(good string) string { return good[:len(good)-5] },
		"a comment": func(good string) string { return "// mine\n" + good },
		"an array":  func(good string) string { return "[" + good + "]" },
	} {
		t.Run(damage, func(t *testing.T) {
			t.Parallel()
			s := authsite.New(t)
			u := signedIn(t, s)
			good := kit.Read(t, u.store)
			kit.Save(t, u.store, spoil(good))
			w := u.Open()
			kit.Problem(t, w.State(id, "failed").Problem, problem.StoreUnreadable, u.store)
			kit.Problem(t, u.signIn(w.Panel), problem.StoreUnreadable)
			_, err := w.SignIns.SignOut(id)
			kit.Problem(t, err, problem.StoreUnreadable)
			kit.Equal(t, kit.Read(t, u.store), spoil(good))
			kit.Lacks(t, kit.JSON([]any{w.Current(), w.Explain(err)}), s.Secrets()...)

			kit.Save(t, u.store, good)
			w.State(id, "connected")
		})
	}
}
