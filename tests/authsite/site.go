// Package authsite is an MCP server behind a strict authorization server, on loopback, whose every answer a test can
// change. Codes and refresh tokens work once, and only for the client that got them.
package authsite

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"patchbay/backend/sample"
	"patchbay/tests/kit"
)

// Where the two metadata documents are.
const (
	ResourcePath = "/.well-known/oauth-protected-resource/mcp"
	MetadataPath = "/.well-known/oauth-authorization-server"
)

// A Site is the two servers, on one origin. Once it runs, its fields are changed only through Change.
type Site struct {
	Origin, URL string

	Resource, Metadata kit.Object // nil for a 404
	Client, Tokens     kit.Object // laid over the answers to registrations and grants; nil removes a member
	Response           url.Values // laid over the authorization response
	Challenge          string     // the WWW-Authenticate header of a 401
	DocumentType       string
	NeedsScope         string
	OnlyCalls          bool // anything but tools/call needs no token
	Routes             map[string]http.HandlerFunc

	Codes, Refresh, Access map[string]url.Values // those that are valid, with the authorization request behind each

	mu     sync.Mutex
	issued []string
	visits []Visit
}

// A Visit is one request to a site.
type Visit struct {
	Path, Body string
	Form       url.Values
	Header     http.Header
}

// New starts a site, with some changes made, until the test ends.
func New(t testing.TB, changes ...func(*Site)) *Site {
	server := httptest.NewUnstartedServer(nil)
	origin := "http://" + server.Listener.Addr().String()
	s := &Site{
		Origin: origin,
		URL:    origin + "/mcp",
		Resource: kit.Object{
			"resource":              origin + "/mcp",
			"authorization_servers": []string{origin},
			"scopes_supported":      []string{"read"},
		},
		Metadata: kit.Object{
			"issuer":                           origin,
			"authorization_endpoint":           origin + "/authorize",
			"token_endpoint":                   origin + "/token",
			"registration_endpoint":            origin + "/register",
			"response_types_supported":         []string{"code"},
			"code_challenge_methods_supported": []string{"S256"},
		},
		Client:       kit.Object{},
		Tokens:       kit.Object{},
		Response:     url.Values{},
		Challenge:    "Bearer",
		DocumentType: "application/json",
		Codes:        map[string]url.Values{},
		Refresh:      map[string]url.Values{},
		Access:       map[string]url.Values{},
	}
	s.Routes = map[string]http.HandlerFunc{
		"/mcp":       s.guard(sample.NewHandler("docs")),
		ResourcePath: s.document(&s.Resource),
		MetadataPath: s.document(&s.Metadata),
		"/register":  s.register,
		"/authorize": s.authorize,
		"/token":     s.Grant,
	}
	for _, change := range changes {
		change(s)
	}
	server.Config.Handler = s
	server.Start()
	t.Cleanup(func() { _ = server.Config.Close() })
	return s
}

// TakesDocuments makes a site accept a document's URL as a client ID, without ever fetching it.
func TakesDocuments(s *Site) {
	s.Metadata["client_id_metadata_document_supported"] = true
	s.Metadata["token_endpoint_auth_methods_supported"] = []string{"none"}
}

// SendsIssuer makes a site name itself in each authorization response.
func SendsIssuer(s *Site) {
	s.Metadata["authorization_response_iss_parameter_supported"] = true
	s.Response.Set("iss", s.Origin)
}

// GuardsOnlyCalls makes a site list its tools for anyone.
func GuardsOnlyCalls(s *Site) { s.OnlyCalls = true }

// Change changes a running site.
func (s *Site) Change(change func(*Site)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(s)
}

// Route replaces the handler of a path.
func (s *Site) Route(path string, handler http.HandlerFunc) {
	s.Change(func(s *Site) { s.Routes[path] = handler })
}

// RevokeAccess makes every access token invalid.
func (s *Site) RevokeAccess() { s.Change(func(s *Site) { clear(s.Access) }) }

// Entry returns the site's entry in mcp.json, with oauth keys and values in turn.
func (s *Site) Entry(oauth ...any) kit.Object {
	if len(oauth) == 0 {
		return kit.Object{"url": s.URL}
	}
	return kit.Object{"url": s.URL, "oauth": kit.With(kit.Object{}, oauth...)}
}

// Secrets returns every code and token that the site has given out.
func (s *Site) Secrets() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.issued)
}

// Seen returns the requests to a path, or with "" all.
func (s *Site) Seen(path string) []Visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.visits), func(v Visit) bool { return path != "" && v.Path != path })
}

// Last returns the last request to a path, and fails the test if there was none.
func (s *Site) Last(t testing.TB, path string) Visit {
	t.Helper()
	visits := s.Seen(path)
	if len(visits) == 0 {
		t.Fatalf("nothing asked for %s", path)
	}
	return visits[len(visits)-1]
}

// Refreshes returns how many refresh grants the site was sent.
func (s *Site) Refreshes() int {
	isOtherGrant := func(v Visit) bool { return v.Form.Get("grant_type") != "refresh_token" }
	return len(slices.DeleteFunc(s.Seen("/token"), isOtherGrant))
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(strings.NewReader(string(body)))
	_ = r.ParseForm()
	s.mu.Lock()
	s.visits = append(s.visits, Visit{r.URL.Path, string(body), r.Form, r.Header.Clone()})
	handler := s.Routes[r.URL.Path]
	s.mu.Unlock()
	if handler == nil {
		handler = http.NotFound
	}
	handler(w, r)
}
