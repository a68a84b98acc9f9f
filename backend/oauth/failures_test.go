package oauth_test

import (
	"net"
	"net/http"
	"net/url"
	"strconv"
	"testing"

	"patchbay/backend/problem"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func withMetadata(key string, value any) func(*site) {
	return func(s *site) { s.Metadata[key] = value }
}

func withRoute(path string, status int, body any) func(*site) {
	return func(s *site) { s.Routes[path] = authsite.Answer(status, body) }
}

func refusing(code, description string) func(*site) {
	return func(s *site) { s.Response = url.Values{"error": {code}, "error_description": {description}} }
}

// failsBeforeAGrant checks that a sign-in fails with a cause and a remedy, before it asks for a token or stores any.
func failsBeforeAGrant(t *testing.T, s *site, settings []any, code string, says ...string) {
	t.Helper()
	u := newUser(t, s.Entry(settings...))
	err := u.signIn()
	kit.Problem(t, err, code, says...)
	if problem.From(err).Remedy == "" {
		t.Error("it has no remedy")
	}
	kit.Equal(t, len(s.Seen("/token")), 0)
	kit.Equal(t, kit.Exists(u.store), false)
}

func TestEachFailureHasItsOwnCause(t *testing.T) {
	// Only 127.0.0.1 counts as this machine, so its neighbour stands in for a remote host.
	const remote = "http://127.0.0.2:0/"
	for failure, c := range map[string]struct {
		code, says string
		change     func(*site)
	}{
		"no registration endpoint": {problem.RegistrationUnsupported, "client ID", func(s *site) {
			delete(s.Metadata, "registration_endpoint")
		}},
		"no metadata and no /register": {problem.RegistrationUnsupported, "404", func(s *site) {
			s.Metadata = nil
			delete(s.Routes, "/register")
		}},
		"registration rejected": {
			problem.RegistrationRejected, "unapproved_client",
			withRoute("/register", http.StatusForbidden, object{"error": "unapproved_client"}),
		},
		"access denied": {problem.AccessDenied, "not on the team", refusing("access_denied", "not on the team")},
		"scope refused": {problem.TokenRefused, `"oauth.scope"`, refusing("invalid_scope", "")},
		"another issuer in metadata": {problem.IssuerMismatch, "/other", func(s *site) {
			s.Metadata["issuer"] = s.Origin + "/other"
		}},
		"another issuer answers": {problem.IssuerMismatch, "/other", func(s *site) {
			s.Response.Set("iss", s.Origin+"/other")
		}},
		"promised issuer missing": {
			problem.IssuerMismatch, "got none", withMetadata("authorization_response_iss_parameter_supported", true),
		},
		"another resource": {problem.ResourceMismatch, "/mc", func(s *site) {
			s.Resource["resource"] = s.Origin + "/mc"
		}},
		"metadata broken": {problem.DiscoveryFailed, "500", withRoute(authsite.MetadataPath, 500, "")},
		"no S256": {
			problem.DiscoveryFailed, "PKCE", withMetadata("code_challenge_methods_supported", []string{"plain"}),
		},
		"page is a file": {
			problem.DiscoveryFailed, "incomplete", withMetadata("authorization_endpoint", "file:///missing"),
		},
		"insecure page":     {problem.InsecureEndpoint, "sign-in page", withMetadata("authorization_endpoint", remote)},
		"insecure endpoint": {problem.InsecureEndpoint, "token endpoint", withMetadata("token_endpoint", remote)},
	} {
		t.Run(failure, func(t *testing.T) { failsBeforeAGrant(t, authsite.New(t, c.change), nil, c.code, c.says) })
	}
}

func TestADocumentThatIsAskedForMustBeTaken(t *testing.T) {
	settings := []any{"clientRegistration", "cimd"}
	failsBeforeAGrant(t, authsite.New(t), settings, problem.RegistrationUnsupported, "Metadata Documents")
}

func TestAConfiguredPortMustBeFree(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	kit.OK(t, err)
	defer listener.Close()
	port := listener.Addr().(*net.TCPAddr).Port
	failsBeforeAGrant(t, authsite.New(t), []any{"callbackPort", port}, problem.PortTaken, strconv.Itoa(port))
}

func TestARefusedResourceIsNamedAsTheCause(t *testing.T) {
	for code, description := range map[string]string{
		"invalid_target":   "",
		"invalid_resource": "No such principal in the tenant.",
		"invalid_request":  "The 'resource' request parameter is not supported.",
	} {
		t.Run(code, func(t *testing.T) {
			refusal := object{"error": code, "error_description": description}
			for _, change := range []func(*site){refusing(code, description), withRoute("/token", 400, refusal)} {
				s := authsite.New(t, change)
				err := newUser(t, s.Entry()).signIn()
				kit.Problem(t, err, problem.TokenRefused, `"resource"`, s.URL, "no setting", code)
				kit.Lacks(t, err.Error(), "scope", "secret")
			}
		})
	}
}
