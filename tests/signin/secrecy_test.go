package signin

import (
	"fmt"
	"net/http"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func TestEditedURLStartsSignedOut(t *testing.T) {
	t.Parallel()
	s, other := authsite.New(t), authsite.New(t)
	u := signedIn(t, s)
	w := u.Open()
	w.State(id, "connected")
	draft, err := w.Editor.Open(id)
	kit.OK(t, err)
	draft.Name, draft.Fields["url"] = "moved", other.URL
	u.must(w.Editor.Save(draft, false))
	kit.Equal(t, w.State("global:moved", "needs-auth").Account.SignedIn, false)
	other.Last(t, "/mcp")
	kit.Lacks(t, fmt.Sprint(other.Seen("")), s.Secrets()...)
}

func TestNoTokenIsShown(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := newUser(t, s.Entry())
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

	s.RevokeAccess()
	s.Route("/token", repeat)
	look("unable to refresh", hasCode(problem.RefreshFailed))
	output, err := u.converse(
		u.command(patchbay, "login", name, "--no-browser"),
		func(link string) { shown = append(shown, authsite.Browse(link)) },
	)
	kit.Contains(t, fmt.Sprint(output, err), "you sent", "exit status 1")

	s.Route("/mcp", repeat)
	look("failed", hasCode(problem.HTTPStatus))
	kit.Contains(t, kit.JSON(shown), "you sent Bearer")
	kit.Lacks(t, kit.JSON(shown)+output, s.Secrets()...)
}
