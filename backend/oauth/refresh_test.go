package oauth_test

import (
	"net/http"
	"sync"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func TestOneRefreshServesAllWhoWereRefused(t *testing.T) {
	s := authsite.New(t)
	u := signedIn(t, s)
	stale := u.stored("*.tokens.access_token").Str
	var programs sync.WaitGroup
	for range 8 {
		programs.Go(func() { kit.Equal(t, u.start().account.Rejected(t.Context(), stale, "Bearer"), nil) })
	}
	programs.Wait()
	kit.Equal(t, s.Refreshes(), 1)
	kit.Equal(t, s.Last(t, "/token").Form.Get("resource"), s.URL)
}

func TestFailedRefreshKeepsTheCredential(t *testing.T) {
	for failure, handler := range map[string]http.HandlerFunc{
		"connection cut": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"gateway down":   authsite.Answer(http.StatusBadGateway, "down"),
		"busy":           authsite.Answer(http.StatusBadRequest, object{"error": "temporarily_unavailable"}),
		"captive portal": authsite.Answer(http.StatusOK, "<html>"),
	} {
		t.Run(failure, func(t *testing.T) {
			s := authsite.New(t)
			u := signedIn(t, s)
			u.expire()
			before := kit.Read(t, u.store)
			s.Route("/token", handler)
			kit.Equal(t, u.check().State, conn.Connected) // the old token still does

			s.RevokeAccess()
			kit.Problem(t, u.check().Problem, problem.RefreshFailed, "is kept")
			kit.Equal(t, kit.Read(t, u.store), before)

			s.Route("/token", s.Grant)
			kit.Equal(t, u.check().State, conn.Connected)
		})
	}
}

func TestRefusedRefreshAsksForASignIn(t *testing.T) {
	for code, keepsClient := range map[string]bool{"invalid_grant": true, "invalid_client": false} {
		t.Run(code, func(t *testing.T) {
			s := authsite.New(t)
			u := signedIn(t, s)
			s.RevokeAccess()
			s.Route("/token", authsite.Answer(http.StatusOK, object{"error": code})) // any status may carry an error
			kit.Problem(t, u.check().Problem, problem.SignInNeeded, code)
			kit.Equal(t, u.stored("*.tokens").Exists(), false)
			kit.Equal(t, u.stored("*.clientInformation").Exists(), keepsClient)
			kit.Equal(t, s.Refreshes(), 1)
		})
	}
}

func TestRefreshKeepsWhatItsAnswerLeavesOut(t *testing.T) {
	s := authsite.New(t)
	u := signedIn(t, s)
	before := u.stored("*.tokens.[refresh_token,scope]").Raw
	s.Change(func(s *site) { s.Tokens = object{"refresh_token": nil, "expires_in": nil} })
	u.expire()
	kit.Equal(t, u.check().State, conn.Connected)
	kit.Equal(t, s.Refreshes(), 1)
	kit.Equal(t, u.stored("*.tokens.[refresh_token,scope]").Raw, before)
	kit.Equal(t, u.stored("*.tokensExpireAt").Exists(), false)
}

func TestClosedKeeperStartsNoRefresh(t *testing.T) {
	s := authsite.New(t)
	u := signedIn(t, s)
	u.expire()
	p := u.start()
	kit.OK(t, p.keeper.Close())
	token, err := p.account.Token(t.Context())
	kit.OK(t, err)
	kit.Equal(t, token, u.stored("*.tokens.access_token").Str)
	kit.Equal(t, s.Refreshes(), 0)
}

func TestSignOutInMidRefreshStaysSignedOut(t *testing.T) {
	s := authsite.New(t)
	u := signedIn(t, s)
	u.expire()
	awaitSpent, release := s.HoldGrants(t)
	found := make(chan conn.Status)
	go func() { found <- u.check() }()
	awaitSpent()
	_, err := u.slot().Remove(t.Context())
	kit.OK(t, err)
	release()
	kit.Equal(t, (<-found).State, conn.NeedsAuth)
	kit.Equal(t, u.stored("@keys|@ugly").Raw, "[]")
}

func TestEmptyStoreHoldsNoSignIns(t *testing.T) {
	u := newUser(t, authsite.New(t).Entry())
	kit.Save(t, u.store, "\n")
	kit.OK(t, u.signIn())
	kit.Equal(t, u.check().State, conn.Connected)
}
