package oauth_test

import (
	"net/http"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/oauth"
	"patchbay/backend/problem"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func (u *user) need() oauth.Need {
	need, err := u.start().account.Need(u.t.Context())
	kit.OK(u.t, err)
	return need
}

func TestASignInIsUsefulUntilAServerThatRequiresOneTakesIt(t *testing.T) {
	u := newUser(t, authsite.New(t).Entry())
	kit.Equal(t, u.need(), oauth.Useful)
	kit.OK(t, u.signIn())
	kit.Equal(t, u.need(), oauth.Met)
}

func TestAServerThatListsForAnyoneOffersASignInByItsMetadata(t *testing.T) {
	webPage := func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) }
	for kind, c := range map[string]struct {
		need   oauth.Need
		change func(*site)
	}{
		"both documents":    {oauth.Useful, func(*site) {}},
		"only the issuer's": {oauth.Useful, func(s *site) { s.Resource = nil }},
		"only its own":      {oauth.Useful, func(s *site) { s.Metadata = nil }},
		"none":              {oauth.NotOffered, func(s *site) { s.Resource, s.Metadata = nil, nil }},
		"web pages": {oauth.NotOffered, func(s *site) {
			s.Routes[authsite.ResourcePath] = webPage
			s.Routes[authsite.MetadataPath] = webPage
		}},
	} {
		t.Run(kind, func(t *testing.T) {
			u := newUser(t, authsite.New(t, authsite.GuardsOnlyCalls, c.change).Entry())
			kit.Equal(t, u.check().State, conn.Connected)
			kit.Equal(t, u.need(), c.need)
		})
	}
}

func TestListingProvesNoTokenWhereAnyoneMayList(t *testing.T) {
	s := authsite.New(t, authsite.GuardsOnlyCalls, givesNoRefreshToken)
	u := signedIn(t, s)
	s.RevokeAccess()
	kit.Equal(t, u.need(), oauth.Useful)
}

func TestASignInUsesWhatARefusedCallAskedFor(t *testing.T) {
	s := authsite.New(t, authsite.GuardsOnlyCalls, func(s *site) {
		s.Routes["/elsewhere"] = s.Routes[authsite.ResourcePath]
		delete(s.Routes, authsite.ResourcePath)
		s.Challenge = `Bearer scope="calls", resource_metadata="` + s.Origin + `/elsewhere"`
	})
	p := newUser(t, s.Entry()).start()
	session, _, err := conn.Connect(t.Context(), p.spec)
	kit.OK(t, err)
	defer session.Close()
	_, err = session.CallTool(t.Context(), conn.Call{Tool: "search_docs", Arguments: "{}"})
	kit.Problem(t, err, problem.SignInNeeded)

	another := p.keeper.Account(name, p.spec)
	kit.OK(t, another.SignIn(t.Context(), func(flow *oauth.SignIn) { go authsite.Browse(flow.URL) }))
	asked := s.Last(t, "/authorize").Form
	kit.Equal(t, asked.Get("scope"), "calls")
	kit.Equal(t, asked.Get("resource"), s.URL)
}
