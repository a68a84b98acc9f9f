package signin

import (
	"net/http"
	"net/url"
	"os"
	"strconv"
	"testing"
	"time"

	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/signin"
	"patchbay/tests/kit"
)

func TestEachFailureHasItsOwnCause(t *testing.T) {
	t.Parallel()
	taken, _ := takePort(t)
	for failure, c := range map[string]struct {
		bend       func(*site)
		oauth      []any
		code, says string
	}{
		"no registration endpoint": {func(s *site) { delete(s.metadata, "registration_endpoint") }, nil, problem.RegistrationUnsupported, "client ID"},
		"no metadata and no /register": {
			func(s *site) { s.metadata, s.routes["/register"] = nil, nil }, nil, problem.RegistrationUnsupported, "404",
		},
		"documents not taken": {func(*site) {}, []any{"clientRegistration", "cimd"}, problem.RegistrationUnsupported, "Metadata Documents"},
		"registration rejected": {
			func(s *site) {
				s.routes["/register"] = answer(http.StatusForbidden, kit.Object{"error": "unapproved_client"})
			}, nil, problem.RegistrationRejected, "unapproved_client",
		},
		"port taken": {func(*site) {}, []any{"callbackPort", taken}, problem.PortTaken, strconv.Itoa(taken)},
		"access denied": {
			func(s *site) {
				s.response = url.Values{"error": {"access_denied"}, "error_description": {"not on the team"}}
			}, nil, problem.AccessDenied, "not on the team",
		},
		"scope refused":              {func(s *site) { s.response.Set("error", "invalid_scope") }, nil, problem.TokenRefused, "invalid_scope"},
		"another issuer in metadata": {func(s *site) { s.metadata["issuer"] = s.Origin + "/other" }, nil, problem.IssuerMismatch, "/other"},
		"another issuer answers":     {func(s *site) { s.response.Set("iss", s.Origin+"/other") }, nil, problem.IssuerMismatch, "/other"},
		"promised issuer missing":    {func(s *site) { sendsIssuer(s); s.response.Del("iss") }, nil, problem.IssuerMismatch, "got none"},
		"another resource":           {func(s *site) { s.resource["resource"] = s.Origin + "/mc" }, nil, problem.ResourceMismatch, "/mc"},
		"metadata broken":            {func(s *site) { s.routes[metadataPath] = answer(http.StatusInternalServerError, "") }, nil, problem.DiscoveryFailed, "500"},
		"no S256":                    {func(s *site) { s.metadata["code_challenge_methods_supported"] = []string{"plain"} }, nil, problem.DiscoveryFailed, "PKCE"},
		"page is a file":             {func(s *site) { s.metadata["authorization_endpoint"] = "file:///missing" }, nil, problem.DiscoveryFailed, "incomplete"},
		// Only 127.0.0.1 counts as this machine, so its neighbour stands in for a remote host.
		"page is not secure":           {func(s *site) { s.metadata["authorization_endpoint"] = "http://127.0.0.2:0/" }, nil, problem.InsecureEndpoint, "sign-in page"},
		"token endpoint is not secure": {func(s *site) { s.metadata["token_endpoint"] = "http://127.0.0.2:0/" }, nil, problem.InsecureEndpoint, "token endpoint"},
	} {
		t.Run(failure, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, c.bend)
			u := newUser(t, s.entry(c.oauth...))
			err := u.signIn(u.panel())
			kit.Problem(t, err, c.code, c.says)
			if problem.From(err).Remedy == "" {
				t.Error("it has no remedy")
			}
			kit.Equal(t, len(s.seen("/token")), 0)
			kit.Equal(t, kit.Exists(u.store), false)
		})
	}
}

func TestSignInTimesOut(t *testing.T) {
	t.Parallel()
	u := newUser(t, newSite(t).entry("callbackPort", sparePort()))
	p := u.panel()
	_, err := signin.Login(p.SignIns, id, 300*time.Millisecond, func(string) {})
	kit.Problem(t, err, problem.SignInTimeout, "paste")
	kit.OK(t, u.signIn(p)) // the port is free again
}

func TestWrongBearerTokenIsNoSignInMatter(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	w := newUser(t, kit.With(s.entry(), "headers", kit.Object{"Authorization": "Bearer wrong-token-1234"})).Open()
	card := w.State(id, "failed")
	kit.Problem(t, card.Problem, problem.Unauthorized, "Replace the token")
	kit.Equal(t, card.Account, nil)
	kit.Lacks(t, kit.JSON(card), "wrong-token-1234") // the site repeats it
	_, err := signin.Login(w.SignIns, id, kit.Patience, func(string) { t.Error("it offered a page") })
	kit.Problem(t, err, problem.BadInput, "does not use OAuth")
	kit.Equal(t, len(s.seen("")), len(s.seen("/mcp")))
}

func TestLockedStoreIsLeftAlone(t *testing.T) {
	t.Parallel()
	u := signedIn(t, newSite(t))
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
	s := newSite(t)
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
			s := newSite(t)
			u := signedIn(t, s)
			good := kit.Read(t, u.store)
			kit.Save(t, u.store, spoil(good))
			w := u.Open()
			kit.Problem(t, w.State(id, "failed").Problem, problem.StoreUnreadable, u.store)
			kit.Problem(t, u.signIn(w.Panel), problem.StoreUnreadable)
			_, err := w.SignIns.SignOut(id)
			kit.Problem(t, err, problem.StoreUnreadable)
			kit.Equal(t, kit.Read(t, u.store), spoil(good))
			kit.Lacks(t, kit.JSON([]any{w.Current(), w.Explain(err)}), s.secrets()...)

			kit.Save(t, u.store, good)
			w.State(id, "connected")
		})
	}
}

func TestEmptyStoreHoldsNoSignIns(t *testing.T) {
	t.Parallel()
	u := newUser(t, newSite(t).entry())
	kit.Save(t, u.store, "\n")
	kit.OK(t, u.signIn(u.panel()))
	kit.Equal(t, u.check().State, "connected")
}
