package signin

import (
	"os"
	"strings"
	"testing"
	"time"

	"patchbay/backend/view"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func eachPi(t *testing.T, test func(t *testing.T, pi program)) {
	for _, pi := range []program{currentPi, oldestPi} {
		t.Run(string(pi), func(t *testing.T) {
			t.Parallel()
			test(t, pi)
		})
	}
}

func TestEachSideUsesAndEndsTheOthersSignIn(t *testing.T) {
	t.Parallel()
	url := startExample(t)
	eachPi(t, func(t *testing.T, pi program) {
		u := newUser(t, kit.Object{"url": url})
		for _, sides := range [][2]program{{patchbay, pi}, {pi, patchbay}} {
			u.login(sides[0])
			u.finds(sides[1], "connected")
			u.logout(sides[1])
			u.finds(sides[0], "needs-auth")
		}
	})
}

func TestEachSideRefreshesTheOthersSignIn(t *testing.T) {
	t.Parallel()
	eachPi(t, func(t *testing.T, pi program) {
		url := startOIDC(t, "3600")
		u := newUser(t, kit.Object{"url": url})
		for _, sides := range [][2]program{{patchbay, pi}, {pi, patchbay}} {
			u.login(sides[0])
			u.refreshes(sides[1])
			u.refreshes(sides[0])
			u.logout(sides[1])
			kit.Equal(t, u.keys(), "[]")
		}
		kit.Equal(t, tallyOf(url), tally{byPatchbay: 2, byPi: 2})
	})
}

func TestWindowFollowsPi(t *testing.T) {
	t.Parallel()
	eachPi(t, func(t *testing.T, pi program) {
		s := authsite.New(t)
		u := newUser(t, s.Entry())
		w := u.Open()
		kit.Equal(t, w.State(id, "needs-auth").Account.SignedIn, false)

		u.login(pi)
		account := w.Card(
			id,
			"signed in",
			func(card view.Card) bool { return card.State == "connected" && card.Account.SignedIn },
		).Account
		kit.Equal(
			t,
			account,
			&view.Account{
				SignedIn:  true,
				Scopes:    []string{"read"},
				Renews:    true,
				ExpiresAt: u.stored("*.tokensExpireAt").Int(),
			},
		)

		u.logout(pi)
		card := w.State(id, "needs-auth")
		kit.Equal(t, card.Account.SignedIn, false)
		kit.Equal(t, card.LastSeen, true)
	})
}

func TestStoredFormIsPis(t *testing.T) {
	t.Parallel()
	s := authsite.New(t, func(s *site) { s.Client["client_id"] = "same" })
	ours, pis := newUser(t, kit.Object{"url": strings.Replace(s.URL, "http", "HTTP", 1)}), newUser(t, s.Entry())
	ours.login(patchbay)
	pis.login(currentPi)
	kit.Equal(t, ours.keys(), kit.JSON([]string{"mcp__my_docs|" + s.URL}))
	for _, path := range []string{
		"@keys", "*.serverUrl", "*.discovery", "*.tokens.scope", "*.tokens.expires_in", "*.tokens.token_type",
		"*.clientInformation.{client_id,client_name,grant_types,response_types}",
		"*.clientInformation.{token_endpoint_auth_method,application_type,scope}",
	} {
		kit.Equal(t, ours.stored(path).Value(), pis.stored(path).Value())
	}
	kit.Equal(t, time.Until(time.UnixMilli(ours.stored("*.tokensExpireAt").Int())).Round(10*time.Minute), time.Hour)
	info, err := os.Stat(ours.store)
	kit.OK(t, err)
	kit.Equal(t, info.Mode().Perm(), 0o600)
}

func TestOlderKeyIsTakenOverAndUnknownFieldsStay(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u, key := signedIn(t, s), "mcp__my_docs|"+s.URL
	u.editStore(func(store map[string]kit.Object) {
		store[s.URL], store["other"] = kit.With(
			store[key],
			"future",
			[]int{1},
		), kit.Object{
			"big": uint64(9007199254740993),
		}
		delete(store, key)
	})
	kit.Equal(t, u.check().State, "connected")
	kit.Equal(t, u.keys(), kit.JSON([]string{key, "other"}))

	s.RevokeAccess()
	kit.Equal(t, u.check().State, "connected")
	kit.Equal(t, s.Refreshes(), 1)
	s.Change(func(s *site) { clear(s.Access); clear(s.Refresh) })
	kit.OK(t, u.signIn(u.panel()))
	kit.Equal(t, u.stored("mcp__*.future|@ugly").Raw, "[1]")

	u.logout(patchbay)
	kit.Equal(t, u.stored("@ugly").Raw, `{"other":{"big":9007199254740993}}`)
}
