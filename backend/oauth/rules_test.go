package oauth

import (
	"testing"

	"patchbay/backend/jsonedit"
)

func TestParseChallenge(t *testing.T) {
	for header, want := range map[string]challenge{
		``:                            {},
		`Basic scope="a"`:             {},
		`Bearer scope="a b", scope=c`: {scope: "a b"},
		`DPoP Error=insufficient_scope, scope=write`:     {scope: "write", needsMoreScope: true},
		`bearer resource_metadata="HTTPS://a.example/m"`: {metadataURL: "https://a.example/m"},
		`Bearer resource_metadata="/relative"`:           {},
	} {
		if got := parseChallenge(header); got != want {
			t.Errorf("%s: got %+v, want %+v", header, got, want)
		}
	}
}

func TestAuthMethod(t *testing.T) {
	for _, c := range []struct {
		client    client
		supported []string
		want      string
	}{
		{client{}, []string{authBasic}, authNone},
		{client{secret: "s"}, nil, authBasic},
		{client{secret: "s", method: authPost}, nil, authPost},
		{client{secret: "s", method: authPost}, []string{authBasic}, authBasic},
		{client{secret: "s", method: "private_key_jwt"}, []string{"private_key_jwt", authNone}, authNone},
		{client{secret: "s"}, []string{"private_key_jwt"}, authPost},
	} {
		if got := c.client.authMethod(c.supported); got != c.want {
			t.Errorf("%+v with %v: got %s, want %s", c.client, c.supported, got, c.want)
		}
	}
}

func TestTokensAreStoredAsPiStoresThem(t *testing.T) {
	for response, want := range map[string]string{
		`{"access_token":"a","scope":"","extra":1}`: `{"access_token":"a"}`,
		`{"expires_in":"3600"}`:                     `{"expires_in":3600}`,
		`{"expires_in":59.9}`:                       `{"expires_in":59}`,
		`{"expires_in":"soon"}`:                     `{}`,
		`{"expires_in":99999999999999999999}`:       `{}`,
	} {
		value, _ := jsonedit.ParseValue([]byte(response))
		if got := jsonedit.Compact(tokensIn(jsonedit.AsObject(value))); got != want {
			t.Errorf("%s: got %s, want %s", response, got, want)
		}
	}
}

func TestResourceMustBeTheServerOrAPathAboveIt(t *testing.T) {
	for resource, isAllowed := range map[string]bool{
		"https://a.example":            true,
		"https://a.example/v1/":        true,
		"https://a.example/v1/mcp?x=1": true,
		"https://a.example/v1/mc":      false,
		"https://a.example/v1/mcp/x":   false,
		"http://a.example/v1/mcp":      false,
	} {
		if err := checkResource("https://a.example/v1/mcp", resource); (err == nil) != isAllowed {
			t.Errorf("%s: %v", resource, err)
		}
	}
}
