package oauth

import (
	"time"

	"patchbay/backend/jsonedit"
)

// A Credential is a slot's content. Fields that Patchbay does not know stay in it.
type Credential struct{ *jsonedit.Object }

// AccessToken returns the token, or "" when signed out.
func (c Credential) AccessToken() string { return c.tokens().Text("access_token") }

// RefreshToken returns the refresh token, or "".
func (c Credential) RefreshToken() string { return c.tokens().Text("refresh_token") }

// Scope returns the scopes granted, separated by spaces.
func (c Credential) Scope() string { return c.tokens().Text("scope") }

// Expiry returns when the access token expires, or the zero time.
func (c Credential) Expiry() time.Time {
	if milliseconds, ok := c.Number("tokensExpireAt"); ok {
		return time.UnixMilli(int64(milliseconds))
	}
	return time.Time{}
}

// Secrets returns what must never be shown.
func (c Credential) Secrets() []string {
	return []string{
		c.AccessToken(),
		c.RefreshToken(),
		c.tokens().Text("id_token"),
		c.client().Text("client_secret"),
		c.Text("codeVerifier"),
	}
}

// isDue reports whether the access token is about to expire, and can be refreshed.
func (c Credential) isDue() bool {
	expiry := c.Expiry()
	return !expiry.IsZero() && time.Until(expiry) <= refreshEarly && c.RefreshToken() != ""
}

func (c Credential) tokens() *jsonedit.Object { return c.Object.Object("tokens") }

func (c Credential) client() *jsonedit.Object { return c.Object.Object("clientInformation") }

func (c Credential) drop(keys ...string) {
	for _, key := range keys {
		c.Delete(key)
	}
}

// setTokens stores tokens. A response that names no scope or refresh token keeps the given ones.
func (c Credential) setTokens(tokens *jsonedit.Object, grantedAt time.Time, scope, refreshToken string) {
	tokens = tokens.Clone()
	if scope != "" && !tokens.Has("scope") {
		tokens.Set("scope", scope)
	}
	if refreshToken != "" && !tokens.Has("refresh_token") {
		tokens.Set("refresh_token", refreshToken)
	}
	c.Set("tokens", tokens)
	if seconds, ok := tokens.Number("expires_in"); ok {
		c.Set("tokensExpireAt", jsonedit.Number(float64(grantedAt.UnixMilli())+seconds*1000))
	} else {
		c.drop("tokensExpireAt")
	}
}
