package signin

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func TestLoginSignsInToAServerThatListsForAnyone(t *testing.T) {
	t.Parallel()
	s := authsite.New(t, authsite.GuardsOnlyCalls)
	u := newUser(t, s.Entry())
	u.finds(currentPi, "connected")
	u.finds(patchbay, "connected")
	kit.Contains(t, u.Patchbay("call", name, "search_docs", `{"query":"a"}`).Stderr, "needs a sign-in")

	u.login(patchbay)
	u.Must(u.Patchbay("call", name, "search_docs", `{"query":"a"}`))
	u.refreshes(currentPi) // so Pi uses the sign-in too
}

func TestLoginSaysWhenAServerOffersNoSignIn(t *testing.T) {
	t.Parallel()
	u := newUser(t, kit.Object{"url": kit.ServeHTTP(t).URL})
	kit.Contains(t, u.Must(u.Patchbay("login", name)), "needs no sign-in, and offers none")
}

func TestAnOptionalSignInIsInTheMenuAndStartsANewSession(t *testing.T) {
	t.Parallel()
	s := authsite.New(t, authsite.GuardsOnlyCalls)
	u := newUser(t, s.Entry())
	w := u.Open()
	card := w.State(id, view.Connected)
	kit.Equal(t, slices.Contains(card.Actions, view.ActionSignIn), true)
	kit.Equal(t, card.NextStep, view.NoAction)

	kit.OK(t, u.signIn(w.Panel))
	kit.Eventually(t, "a session with the token", func() bool {
		return slices.ContainsFunc(s.Seen("/mcp"), func(visit authsite.Visit) bool {
			return strings.Contains(visit.Body, `"initialize"`) && visit.Header.Get("Authorization") != ""
		})
	})
	kit.Equal(t, slices.Contains(w.State(id, view.Connected).Actions, view.ActionSignIn), false)
}

func TestTheSettingNamedForAnIssuerWithoutItsTenantHelpsPiToo(t *testing.T) {
	t.Parallel()
	const document = "/tenant/.well-known/openid-configuration"
	s := authsite.New(t, func(s *site) {
		s.Resource["authorization_servers"] = []string{s.Origin + "/tenant"}
		s.Routes[document] = s.Routes[authsite.MetadataPath]
	})
	u := newUser(t, s.Entry())
	kit.Contains(t, u.Pi("mcp", "login", name).Stderr, "issuer")
	remedy := problem.From(u.signIn(u.panel())).Remedy
	kit.Contains(t, remedy, `"oauth.authServerMetadataUrl"`)
	suggested := remedy[strings.LastIndexByte(remedy, ' ')+1:]
	kit.Equal(t, suggested, s.Origin+document)

	u.Global(name, s.Entry("authServerMetadataUrl", suggested))
	u.login(currentPi)
	u.logout(patchbay)
	u.login(patchbay)
}

func TestAProviderThatRefusesTheResourceRefusesPiToo(t *testing.T) {
	t.Parallel()
	s := authsite.New(t, func(s *site) { s.Response = url.Values{"error": {"invalid_target"}} })
	u := newUser(t, s.Entry())
	visit := func(link string) { authsite.Browse(link) }
	_, err := u.converse(u.command(currentPi, "login", name), visit)
	kit.Equal(t, err != nil, true)
	kit.Equal(t, s.Last(t, "/authorize").Form.Get("resource"), s.URL)

	output, _ := u.converse(u.command(patchbay, "login", name, "--no-browser"), visit)
	kit.Contains(t, output, `refuses the parameter "resource"`, "no setting leaves it out")
}
