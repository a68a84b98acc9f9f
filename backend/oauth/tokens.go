package oauth

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// A refusal is an OAuth error from the token endpoint.
type refusal struct {
	*problem.Problem
	code string
}

func (r *refusal) Unwrap() error { return r.Problem }

func (r *refusal) blamesClient() bool {
	return r.code == "invalid_client" || r.code == "unauthorized_client"
}

// requestTokens makes a grant, and returns the tokens as Pi stores them.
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
	// Of x/oauth2's grants, only this one takes extra parameters, grant_type among them.
	config := clientcredentials.Config{
		TokenURL:       pi.NormalURL(endpoint),
		EndpointParams: grant,
		AuthStyle:      oauth2.AuthStyleInParams,
	}
	tap := &tokenTap{account: a}
	switch c.authMethod(d.server.Texts("token_endpoint_auth_methods_supported")) {
	case "client_secret_basic":
		tap.id, tap.secret = c.id, c.secret
	case "client_secret_post":
		config.ClientID, config.ClientSecret = c.id, c.secret
	default:
		config.ClientID = c.id
	}
	_, _ = config.Token(
		context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Transport: tap}),
	) // the tap has the outcome, read as leniently as Pi reads it
	if tap.err != nil {
		return nil, tap.err
	}
	granted := tap.answer.json
	if tap.answer.status >= 300 || granted.Text("error") != "" || granted.Text("access_token") == "" {
		return nil, &refusal{
			problem.New(problem.TokenRefused, "The authorization server gave no token.").
				Seen(tap.answer.excerpt()).
				Try("Check the client ID and secret, then sign in again."),
			granted.Text("error"),
		}
	}
	tokens := jsonedit.NewObject()
	for _, key := range []string{"access_token", "token_type", "scope", "refresh_token", "id_token"} {
		if granted.Text(key) != "" {
			tokens.Set(key, granted.Text(key))
		}
	}
	if seconds, err := strconv.ParseInt(
		strings.SplitN(strings.Trim(jsonedit.Compact(granted.Get("expires_in")), `"`), ".", 2)[0],
		10,
		40,
	); err == nil {
		tokens.Set("expires_in", jsonedit.Number(float64(seconds)))
	}
	a.keeper.Secrets.Add(tokens.Text("access_token"), tokens.Text("refresh_token"), tokens.Text("id_token"))
	return tokens, nil
}

// setTokens stores tokens. A response that names no scope or refresh token keeps the given ones.
func (c Credential) setTokens(tokens *jsonedit.Object, scope, refreshToken string) {
	tokens = tokens.Clone()
	if scope != "" && !tokens.Has("scope") {
		tokens.Set("scope", scope)
	}
	if refreshToken != "" && !tokens.Has("refresh_token") {
		tokens.Set("refresh_token", refreshToken)
	}
	c.Set("tokens", tokens)
	if seconds, ok := tokens.Number("expires_in"); ok {
		c.Set("tokensExpireAt", jsonedit.Number(float64(time.Now().UnixMilli())+seconds*1000))
	} else {
		c.drop("tokensExpireAt")
	}
}
