package oauth

import (
	"cmp"
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
)

// The two grants are plain form posts (RFC 6749, 4.1.3 and 6). x/oauth2 cannot make them as Pi does: its refresh
// takes no resource, it escapes Basic credentials, and it refuses answers that Pi accepts.

func codeGrant(code, verifier, redirect string) url.Values {
	return url.Values{
		"grant_type":    {"authorization_code"},
		"code":          {code},
		"code_verifier": {verifier},
		"redirect_uri":  {redirect},
	}
}

func refreshGrant(refreshToken string) url.Values {
	return url.Values{"grant_type": {"refresh_token"}, "refresh_token": {refreshToken}}
}

// requestTokens makes a grant, and returns the tokens as Pi stores them. An answer without a token is a *refusal.
func (a *Account) requestTokens(
	ctx context.Context,
	d discovery,
	c client,
	grant url.Values,
) (*jsonedit.Object, error) {
	endpoint := d.endpoint("token_endpoint", "/token")
	if err := requireSecure("token endpoint", endpoint); err != nil {
		return nil, err
	}
	if d.resource != nil {
		grant.Set("resource", d.resource.Text("resource"))
	}
	header := http.Header{}
	switch c.authMethod(d.authMethods()) {
	case authBasic:
		header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(c.id+":"+c.secret)))
	case authPost:
		grant.Set("client_id", c.id)
		grant.Set("client_secret", c.secret)
	case authNone:
		grant.Set("client_id", c.id)
	}
	answer, err := a.web.postForm(ctx, endpoint, header, grant)
	if err != nil {
		return nil, err
	}
	if answer.status >= 300 || answer.json.Text("error") != "" || answer.json.Text("access_token") == "" {
		return nil, refusalIn(answer, d)
	}
	tokens := tokensIn(answer.json)
	a.keeper.Secrets.Add(tokens.Text("access_token"), tokens.Text("refresh_token"), tokens.Text("id_token"))
	return tokens, nil
}

// tokensIn returns the members of a token response that Pi keeps. An empty one counts as absent.
func tokensIn(response *jsonedit.Object) *jsonedit.Object {
	tokens := jsonedit.NewObject()
	for _, key := range []string{"access_token", "token_type", "scope", "refresh_token", "id_token"} {
		if text := response.Text(key); text != "" {
			tokens.Set(key, text)
		}
	}
	if seconds, ok := wholeSeconds(response.Get("expires_in")); ok {
		tokens.Set("expires_in", jsonedit.Number(float64(seconds)))
	}
	return tokens
}

// wholeSeconds reads a lifetime, which servers send as a number or as a string.
func wholeSeconds(value any) (seconds int64, ok bool) {
	const bits = 40 // so that the expiry, in milliseconds, is exact as a JSON number
	digits, _, _ := strings.Cut(strings.Trim(jsonedit.Compact(value), `"`), ".")
	seconds, err := strconv.ParseInt(digits, 10, bits)
	return seconds, err == nil
}

// A refusal is an answer from the token endpoint that holds no token.
type refusal struct {
	*problem.Problem
	code string // the OAuth error, or ""
}

func refusalIn(answer answer, d discovery) *refusal {
	code := answer.json.Text("error")
	general := problem.New(problem.TokenRefused, "The authorization server gave no token.").
		Try("Check the client ID and secret, then sign in again.")
	cause := cmp.Or(explainRefusal(code, answer.json.Text("error_description"), d), general)
	return &refusal{cause.Seen(answer.excerpt()), code}
}

func (r *refusal) Unwrap() error { return r.Problem }

// isFinal reports whether the same grant can never work again. Any other refusal may pass.
func (r *refusal) isFinal() bool { return r.code == "invalid_grant" || r.blamesClient() }

func (r *refusal) blamesClient() bool {
	return r.code == "invalid_client" || r.code == "unauthorized_client"
}
