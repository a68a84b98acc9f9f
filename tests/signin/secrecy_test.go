package signin

import (
	"fmt"
	"net/http"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

// lacksSecretsOf checks that a site was asked something, but never with what another gave out.
func (s *site) lacksSecretsOf(t *testing.T, other *site) {
	t.Helper()
	s.last(t, "")
	kit.Lacks(t, fmt.Sprint(s.seen("")), other.secrets()...)
}

func redirectTo(url string) http.HandlerFunc {
	return http.RedirectHandler(url, http.StatusTemporaryRedirect).ServeHTTP
}

func TestTokenDoesNotFollowARedirect(t *testing.T) {
	t.Parallel()
	s, other := newSite(t), newSite(t)
	u := signedIn(t, s)
	s.route("/mcp", redirectTo(other.URL))
	kit.Equal(t, u.check().State, "needs-auth")
	other.lacksSecretsOf(t, s)
}

func TestGrantDoesNotFollowARedirect(t *testing.T) {
	t.Parallel()
	s, other := newSite(t), newSite(t)
	u := signedIn(t, s)
	s.route("/token", redirectTo(other.Origin+"/token"))
	s.revokeAccess()
	kit.Problem(t, u.signIn(u.panel()), problem.TokenRefused, "307")
	kit.Equal(t, s.refreshes(), 1)
	kit.Equal(t, len(other.seen("")), 0)
}

func TestEditedURLStartsSignedOut(t *testing.T) {
	t.Parallel()
	s, other := newSite(t), newSite(t)
	u := signedIn(t, s)
	w := u.Open()
	w.State(id, "connected")
	draft, err := w.Editor.Open(id)
	kit.OK(t, err)
	draft.Name, draft.Fields["url"] = "moved", other.URL
	u.must(w.Editor.Save(draft, false))
	kit.Equal(t, w.State("global:moved", "needs-auth").Account.SignedIn, false)
	other.lacksSecretsOf(t, s)
}

func TestCredentialForAnotherURLIsIgnored(t *testing.T) {
	t.Parallel()
	s, other := newSite(t), newSite(t)
	u := signedIn(t, s)
	u.editStore(func(store map[string]kit.Object) { store["mcp__my_docs|"+other.URL] = store["mcp__my_docs|"+s.URL] })
	u.Global(name, other.entry())
	kit.Equal(t, u.check().State, "needs-auth")
	other.lacksSecretsOf(t, s)
}

func TestRefreshTokenStaysWithItsIssuer(t *testing.T) {
	t.Parallel()
	for kind, bend := range map[string]func(*site){"with metadata": func(*site) {}, "without": func(s *site) { s.metadata = nil }} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			s, other := newSite(t, bend), newSite(t)
			u := signedIn(t, s)
			s.bend(func(s *site) { s.resource["authorization_servers"] = []string{other.Origin} })
			s.revokeAccess()
			kit.Equal(t, u.check().State, "connected")
			kit.Equal(t, len(other.seen("/token")), 0)
		})
	}
}

func TestHeadersGoOnlyToTheServer(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	u := newUser(t, kit.With(s.entry(), "headers", kit.Object{"X-Key": "for-the-server"}))
	kit.OK(t, u.signIn(u.panel()))
	for _, request := range s.seen("") {
		kit.Equal(t, request.header.Get("X-Key") != "", request.path == "/mcp")
	}
}

func TestNoTokenIsShown(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	u := newUser(t, s.entry())
	w := u.Open()
	shown := []any{u.login(patchbay)}
	look := func(what string, holds func(view.Card) bool) {
		kit.OK(t, w.Servers.Reconnect(id))
		card := w.Card(id, what, holds)
		log, err := w.Servers.Log(id, 0)
		kit.OK(t, err)
		details, err := w.Servers.Details(id, view.InProject)
		kit.OK(t, err)
		shown = append(shown, card, w.Current(), log, details, u.Patchbay("list"), u.Patchbay("list", "--json"))
	}
	repeat := func(w http.ResponseWriter, r *http.Request) {
		http.Error(
			w,
			"you sent "+r.Form.Get("refresh_token")+r.Form.Get("code")+r.Header.Get("Authorization"),
			http.StatusTeapot,
		)
	}
	hasCode := func(code string) func(view.Card) bool {
		return func(card view.Card) bool { return card.Problem != nil && card.Problem.Code == code }
	}
	look("connected", func(card view.Card) bool { return card.State == "connected" })

	s.revokeAccess()
	s.route("/token", repeat)
	look("unable to refresh", hasCode(problem.RefreshFailed))
	output, err := u.converse(
		u.command(patchbay, "login", name, "--no-browser"),
		func(link string) { shown = append(shown, browse(link)) },
	)
	kit.Contains(t, fmt.Sprint(output, err), "you sent", "exit status 1")

	s.route("/mcp", repeat)
	look("failed", hasCode(problem.HTTPStatus))
	kit.Contains(t, kit.JSON(shown), "you sent Bearer")
	kit.Lacks(t, kit.JSON(shown)+output, s.secrets()...)
}
