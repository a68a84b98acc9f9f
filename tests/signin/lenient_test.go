package signin

import (
	"net/http"
	"strings"
	"testing"

	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

// Real servers do these things. Pi accepts them, and go-sdk's own OAuth client refuses many.
var quirks = map[string]func(*site){
	"resource-is-the-origin": func(s *site) { s.Resource["resource"] = s.Origin },
	"resource-with-slash":    func(s *site) { s.Resource["resource"] = s.URL + "/" },
	"url-with-query":         func(s *site) { s.URL += "?team=a" },
	"issuer-with-slash":      func(s *site) { s.Metadata["issuer"] = s.Origin + "/" },
	"no-pkce-methods":        func(s *site) { delete(s.Metadata, "code_challenge_methods_supported") },
	"null-members": func(s *site) {
		kit.With(s.Metadata, "code_challenge_methods_supported", nil, "scopes_supported", nil)
	},
	"plain-text":       func(s *site) { s.DocumentType = "text/plain" },
	"empty-scope":      func(s *site) { s.Challenge, s.Tokens["scope"] = `Bearer scope=""`, "" },
	"no-challenge":     func(s *site) { s.Challenge = "" },
	"unadvertised-iss": func(s *site) { s.Response.Set("iss", s.Origin) },
	"numbers-as-strings": func(s *site) {
		s.Client["client_id_issued_at"] = "1700000000"
		s.Tokens["expires_in"] = "3600"
	},
	"bare-registration":    func(s *site) { s.Client = kit.Object{"redirect_uris": nil, "client_secret": ""} },
	"no-resource-metadata": func(s *site) { s.Resource = nil },
	"no-metadata-at-all":   func(s *site) { s.Resource, s.Metadata = nil, nil },
	"resource-is-a-page": func(s *site) {
		s.Routes[authsite.ResourcePath] = authsite.Answer(http.StatusOK, "<html>")
	},
	"openid-behind-a-502": func(s *site) {
		s.Routes["/.well-known/openid-configuration"] = s.Routes[authsite.MetadataPath]
		s.Routes[authsite.MetadataPath] = authsite.Answer(http.StatusBadGateway, "")
	},
	"byte-order-mark": func(s *site) {
		s.Routes[authsite.MetadataPath] = func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write([]byte("\ufeff" + kit.JSON(s.Metadata)))
		}
	},
	"endpoint-with-query": func(s *site) {
		s.Metadata["authorization_endpoint"] = s.Origin + "/authorize?tenant=a&client_id=placeholder"
	},
}

func TestQuirksThatPiAccepts(t *testing.T) {
	t.Parallel()
	all := newUser(t, nil)
	var servers []any
	store := map[string]kit.Object{}
	for quirk, change := range quirks {
		s := authsite.New(t, change)
		t.Run(quirk, func(t *testing.T) {
			u := signedIn(t, s)
			s.RevokeAccess()
			kit.Equal(t, u.check().State, "connected")
			servers = append(servers, quirk, s.Entry())
			store["mcp__"+strings.ReplaceAll(quirk, "-", "_")+"|"+s.URL] = u.stored("*").Value().(kit.Object)
			s.RevokeAccess()
		})
	}
	// One run of Pi shows that it can refresh what Patchbay stored for each.
	all.Global(servers...)
	kit.Save(t, all.store, kit.JSON(store))
	all.Must(all.Pi("mcp", "list"))
}
