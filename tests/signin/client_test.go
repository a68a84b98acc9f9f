package signin

import (
	"net/http"
	"regexp"
	"testing"

	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func TestMetadataDocumentAgreesWithPi(t *testing.T) {
	t.Parallel()
	for kind, c := range map[string]struct {
		pi       program
		changes  []func(*site)
		oauth    []any
		identity string
	}{
		"shared": {
			pi:       currentPi,
			changes:  []func(*site){authsite.SendsIssuer},
			identity: `^https://pi.dev/oauth/client.json http://127.0.0.1/callback$`,
		},
		"per server": {
			pi:       currentPi,
			identity: `^https://pi.dev/oauth/[\w-]{12}/client.json http://127.0.0.1/callback/[\w-]{12}$`,
		},
		"asked of 1.4": {
			pi:       oldestPi,
			oauth:    []any{"clientRegistration", "cimd"},
			identity: `^https://pi.dev/oauth/[\w-]{12}/client.json `,
		},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			s := authsite.New(t, append(c.changes, authsite.TakesDocuments)...)
			identity := func() string {
				asked := s.Last(t, "/authorize").Form
				return asked.Get(
					"client_id",
				) + " " + regexp.MustCompile(`:\d+`).
					ReplaceAllString(asked.Get("redirect_uri"), "")
			}
			ours, pis := newUser(t, s.Entry(c.oauth...)), newUser(t, s.Entry(c.oauth...))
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
			kit.Equal(t, len(s.Seen("/register")), 0)
		})
	}
}

func TestOldestPiGetsARegisteredClient(t *testing.T) {
	t.Parallel()
	s := authsite.New(t, authsite.TakesDocuments)
	u := newUser(t, s.Entry())
	u.install(oldestPi)
	u.login(patchbay)
	kit.Equal(t, len(s.Seen("/register")), 1)
	u.refreshes(oldestPi)
}

func TestPreregisteredClient(t *testing.T) {
	t.Parallel()
	const secret = "s3cret +/:%value"
	for kind, c := range map[string]struct {
		configured    string
		methods       []string
		basic, posted string
	}{
		"no secret":        {},
		"basic by default": {configured: "${CLIENT_SECRET}", basic: secret},
		"posted, a command": {
			configured: `!printf %s "$CLIENT_SECRET"`,
			methods:    []string{"client_secret_post"},
			posted:     secret,
		},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			s := authsite.New(t, func(s *site) { s.Metadata["token_endpoint_auth_methods_supported"] = c.methods })
			settings := []any{"clientId", "app"}
			if c.configured != "" {
				settings = append(settings, "clientSecret", c.configured)
			}
			u := newUser(t, s.Entry(settings...))
			u.Env = u.Env.With("CLIENT_SECRET=" + secret)
			u.login(patchbay)
			u.refreshes(currentPi)
			u.refreshes(patchbay)
			kit.Equal(t, len(s.Seen("/token")), 3)
			for _, request := range s.Seen("/token") {
				_, password, _ := (&http.Request{Header: request.Header}).BasicAuth()
				kit.Equal(t, [2]string{password, request.Form.Get("client_secret")}, [2]string{c.basic, c.posted})
			}
			kit.Equal(t, s.Last(t, "/authorize").Form.Get("client_id"), "app")
			kit.Equal(t, len(s.Seen("/register")), 0)
			kit.Lacks(t, kit.Read(t, u.store), "s3cret")
		})
	}
}

func TestMetadataURLSetting(t *testing.T) {
	t.Parallel()
	s := authsite.New(t, func(s *site) {
		s.Routes["/custom"], s.Routes[authsite.MetadataPath] = s.Routes[authsite.MetadataPath], authsite.Answer(
			http.StatusInternalServerError,
			"broken",
		)
		s.Metadata["issuer"] = s.Origin + "/tenant"
	})
	u := signedIn(t, s, "authServerMetadataUrl", s.Origin+"/custom")
	kit.Equal(t, u.stored("*.discovery").Exists(), false)
	u.refreshes(currentPi)
	u.refreshes(patchbay)
}
