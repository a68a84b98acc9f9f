package signin

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
	"patchbay/backend/signin"
	"patchbay/tests/kit"
)

// takesDocuments accepts a document's URL as a client ID, without ever fetching it.
func takesDocuments(s *site) {
	kit.With(
		s.metadata,
		"client_id_metadata_document_supported",
		true,
		"token_endpoint_auth_methods_supported",
		[]string{"none"},
	)
}

func sendsIssuer(s *site) {
	s.metadata["authorization_response_iss_parameter_supported"] = true
	s.response.Set("iss", s.Origin)
}

func TestMetadataDocumentAgreesWithPi(t *testing.T) {
	t.Parallel()
	for kind, c := range map[string]struct {
		pi       program
		bends    []func(*site)
		oauth    []any
		identity string
	}{
		"shared":       {currentPi, []func(*site){takesDocuments, sendsIssuer}, nil, `^https://pi.dev/oauth/client.json http://127.0.0.1/callback$`},
		"per server":   {currentPi, []func(*site){takesDocuments}, nil, `^https://pi.dev/oauth/[\w-]{12}/client.json http://127.0.0.1/callback/[\w-]{12}$`},
		"asked of 1.4": {oldestPi, []func(*site){takesDocuments}, []any{"clientRegistration", "cimd"}, `^https://pi.dev/oauth/[\w-]{12}/client.json `},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, c.bends...)
			identity := func() string {
				asked := s.last(t, "/authorize").form
				return asked.Get(
					"client_id",
				) + " " + regexp.MustCompile(`:\d+`).
					ReplaceAllString(asked.Get("redirect_uri"), "")
			}
			ours, pis := newUser(t, s.entry(c.oauth...)), newUser(t, s.entry(c.oauth...))
			ours.install(c.pi)
			ours.login(patchbay)
			chosen := identity()
			pis.login(c.pi)
			kit.Equal(t, chosen, identity())
			if !regexp.MustCompile(c.identity).MatchString(chosen) {
				t.Errorf("signed in as %s", chosen)
			}
			kit.Equal(t, ours.stored("*.clientInformation").Exists(), false)
			ours.refreshes(c.pi)
			pis.refreshes(patchbay)
			kit.Equal(t, len(s.seen("/register")), 0)
		})
	}
}

func TestOldestPiGetsARegisteredClient(t *testing.T) {
	t.Parallel()
	s := newSite(t, takesDocuments)
	u := newUser(t, s.entry())
	u.install(oldestPi)
	u.login(patchbay)
	kit.Equal(t, len(s.seen("/register")), 1)
	u.refreshes(oldestPi)
}

func TestSettingsThatRuleOutTheDocument(t *testing.T) {
	t.Parallel()
	for setting, c := range map[string]struct{ value, clientName string }{
		"clientRegistration": {"dcr", "pi"}, "clientName": {"Known Client", "Known Client"}, "callbackUrl": {"http://127.0.0.1/elsewhere", "pi"},
	} {
		t.Run(setting, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, takesDocuments)
			u := signedIn(t, s, setting, c.value)
			kit.Equal(t, gjson.Get(s.last(t, "/register").body, "client_name").Str, c.clientName)
			u.refreshes(patchbay)
		})
	}
}

func TestPreregisteredClient(t *testing.T) {
	t.Parallel()
	const secret = "s3cret +/:%value"
	for kind, c := range map[string]struct {
		configured    string
		methods       []string
		basic, posted string
	}{
		"no secret":         {},
		"basic by default":  {configured: "${CLIENT_SECRET}", basic: secret},
		"posted, a command": {configured: `!printf %s "$CLIENT_SECRET"`, methods: []string{"client_secret_post"}, posted: secret},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, func(s *site) { s.metadata["token_endpoint_auth_methods_supported"] = c.methods })
			settings := []any{"clientId", "app"}
			if c.configured != "" {
				settings = append(settings, "clientSecret", c.configured)
			}
			u := newUser(t, s.entry(settings...))
			u.Env = u.Env.With("CLIENT_SECRET=" + secret)
			u.login(patchbay)
			u.refreshes(currentPi)
			u.refreshes(patchbay)
			kit.Equal(t, len(s.seen("/token")), 3)
			for _, request := range s.seen("/token") {
				_, password, _ := (&http.Request{Header: request.header}).BasicAuth()
				kit.Equal(t, [2]string{password, request.form.Get("client_secret")}, [2]string{c.basic, c.posted})
			}
			kit.Equal(t, s.last(t, "/authorize").form.Get("client_id"), "app")
			kit.Equal(t, len(s.seen("/register")), 0)
			kit.Lacks(t, kit.Read(t, u.store), "s3cret")
		})
	}
}

func TestCallbackSettings(t *testing.T) {
	t.Parallel()
	a, b, c := sparePort(), sparePort(), sparePort()
	for redirect, settings := range map[string][]any{
		fmt.Sprintf("http://127.0.0.1:%d/callback", a): {"callbackPort", a},
		fmt.Sprintf("http://localhost:%d", b):          {"callbackUrl", fmt.Sprintf("http://localhost:%d", b)}, // as written, with no slash
		fmt.Sprintf("http://localhost:%d/back", c):     {"callbackUrl", "http://localhost/back", "callbackPort", c},
	} {
		s := newSite(t)
		signedIn(t, s, settings...)
		kit.Equal(t, s.last(t, "/authorize").form.Get("redirect_uri"), redirect)
		kit.Equal(t, gjson.Get(s.last(t, "/register").body, "redirect_uris").Raw, kit.JSON([]string{redirect}))
	}
}

func TestScopeSetting(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(s *site) { s.challenge = `Bearer scope="write admin"` })
	u := signedIn(t, s, "scope", "offline_access write")
	asked := s.last(t, "/authorize").form
	kit.Equal(t, asked.Get("scope"), "offline_access write admin")
	kit.Equal(t, asked.Get("prompt"), "consent")
	kit.Equal(t, u.stored("*.tokens.scope").Str, "offline_access write admin")
}

func TestMetadataURLSetting(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(s *site) {
		s.routes["/custom"], s.routes[metadataPath] = s.routes[metadataPath], answer(
			http.StatusInternalServerError,
			"broken",
		)
		s.metadata["issuer"] = s.Origin + "/tenant"
	})
	u := signedIn(t, s, "authServerMetadataUrl", s.Origin+"/custom")
	kit.Equal(t, u.stored("*.discovery").Exists(), false)
	u.refreshes(currentPi)
	u.refreshes(patchbay)
}

func TestRegisteredClientIsReusedOnlyOnItsPort(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(s *site) { s.tokens["refresh_token"] = nil })
	u := signedIn(t, s, "callbackPort", sparePort())
	u.Global(name, s.entry())
	s.revokeAccess()
	kit.OK(t, u.signIn(u.panel()))
	kit.Equal(t, len(s.seen("/register")), 1)

	u.editStore(func(store map[string]kit.Object) {
		store["mcp__my_docs|"+s.URL]["clientInformation"] = kit.Object{
			"client_id":     "old",
			"redirect_uris": []string{s.Origin + "/callback"},
		} // a port in use
	})
	s.revokeAccess()
	kit.OK(t, u.signIn(u.panel()))
	kit.Equal(t, len(s.seen("/register")), 2)
}

func TestForgottenClientIsRegisteredAgain(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(s *site) { s.tokens["refresh_token"] = nil })
	u := signedIn(t, s, "callbackPort", sparePort())
	forgotten, p := u.stored("*.clientInformation.client_id").Str, u.panel()
	s.revokeAccess()
	_, err := signin.Login(
		p.SignIns,
		id,
		kit.Patience,
		func(link string) { // the user meets an error page, and gives up
			kit.Contains(t, link, url.Values{"client_id": {forgotten}}.Encode())
			p.SignIns.Cancel()
		},
	)
	kit.Problem(t, err, problem.Cancelled)
	kit.OK(t, u.signIn(p))
	kit.Equal(t, len(s.seen("/register")), 2)
}
