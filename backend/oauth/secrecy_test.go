package oauth_test

import (
	"fmt"
	"net/http"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

// lacksSecrets checks that a site was asked something, but never with what another gave out.
func lacksSecrets(t *testing.T, asked, issuer *site) {
	t.Helper()
	asked.Last(t, "")
	kit.Lacks(t, fmt.Sprint(asked.Seen("")), issuer.Secrets()...)
}

func redirectTo(url string) http.HandlerFunc {
	return http.RedirectHandler(url, http.StatusTemporaryRedirect).ServeHTTP
}

func TestTokenDoesNotFollowARedirect(t *testing.T) {
	s, other := authsite.New(t), authsite.New(t)
	u := signedIn(t, s)
	s.Route("/mcp", redirectTo(other.URL))
	kit.Equal(t, u.check().State, conn.NeedsAuth)
	lacksSecrets(t, other, s)
}

func TestGrantDoesNotFollowARedirect(t *testing.T) {
	s, other := authsite.New(t), authsite.New(t)
	u := signedIn(t, s)
	s.Route("/token", redirectTo(other.Origin+"/token"))
	s.RevokeAccess()
	kit.Problem(t, u.signIn(), problem.TokenRefused, "307")
	kit.Equal(t, s.Refreshes(), 1)
	kit.Equal(t, len(other.Seen("")), 0)
}

func TestCredentialForAnotherURLIsIgnored(t *testing.T) {
	s, other := authsite.New(t), authsite.New(t)
	u := signedIn(t, s)
	u.editStore(func(store map[string]object) { store["mcp__docs|"+other.URL] = store["mcp__docs|"+s.URL] })
	u.entry = other.Entry()
	kit.Equal(t, u.check().State, conn.NeedsAuth)
	lacksSecrets(t, other, s)
}

func TestRefreshTokenStaysWithItsIssuer(t *testing.T) {
	for kind, change := range map[string]func(*site){
		"with metadata": func(*site) {},
		"without":       func(s *site) { s.Metadata = nil },
	} {
		t.Run(kind, func(t *testing.T) {
			s, other := authsite.New(t, change), authsite.New(t)
			u := signedIn(t, s)
			s.Change(func(s *site) { s.Resource["authorization_servers"] = []string{other.Origin} })
			s.RevokeAccess()
			kit.Equal(t, u.check().State, conn.Connected)
			kit.Equal(t, len(other.Seen("/token")), 0)
		})
	}
}

func TestHeadersGoOnlyToTheServer(t *testing.T) {
	s := authsite.New(t)
	u := newUser(t, kit.With(s.Entry(), "headers", object{"X-Key": "for-the-server"}))
	kit.OK(t, u.signIn())
	for _, request := range s.Seen("") {
		kit.Equal(t, request.Header.Get("X-Key") != "", request.Path == "/mcp")
	}
}
