package oauth

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"time"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// Deliver takes the URL that the browser was sent back to.
// One that is not this sign-in's is refused, and the sign-in goes on waiting.
func (s *SignIn) Deliver(redirected string) error {
	const remedy = "Copy the whole address from the browser, after you have approved."
	got := pi.ParseURL(strings.TrimSpace(redirected))
	want := pi.ParseURL(s.client.redirect)
	if got == nil || got.Scheme() != want.Scheme() || got.Host() != want.Host() || got.Pathname() != want.Pathname() {
		return problem.New(problem.BadInput, "That address does not start with %s.", s.client.redirect).Try(remedy)
	}
	response, _ := url.ParseQuery(got.Query())
	if response.Get("state") != s.state {
		return problem.New(problem.BadInput, "That address belongs to another sign-in.").Try(remedy)
	}
	if !response.Has("code") && !response.Has("error") {
		return problem.New(problem.BadInput, "That address holds no authorization code.").Try(remedy)
	}
	select {
	case s.responses <- response:
	default: // only the first response counts
	}
	return nil
}

// complete exchanges the code in an authorization response for tokens, and stores them.
func (s *SignIn) complete(ctx context.Context, response url.Values) error {
	if err := s.checkResponse(response); err != nil {
		return err
	}
	a := s.account
	code := response.Get("code")
	a.keeper.Secrets.Add(code)
	// The user has approved, so closing the dialog now does not undo that.
	grant := codeGrant(code, s.verifier, s.client.redirect)
	tokens, err := a.requestTokens(context.WithoutCancel(ctx), s.discovery, s.client, grant)
	if err != nil {
		return err
	}
	return a.keeper.uninterrupted(func() error {
		// The lock keeps a refresh of the old grant from overwriting the new one.
		// The tokens are worth saving even without it.
		if release, err := a.slot.LockRefresh(ctx); err == nil {
			defer release()
		}
		return a.slot.update(func(current Credential) { s.save(current, tokens) })
	})
}

// checkResponse fails on an error response, and on one from another issuer than the one asked (RFC 9207).
func (s *SignIn) checkResponse(response url.Values) error {
	expected := s.discovery.server.Text("issuer")
	issuer := response.Get("iss")
	mustNameIssuer := s.discovery.promisesIssuer() && !response.Has("error")
	if issuer != expected && (issuer != "" || mustNameIssuer) {
		const cause = "The answer came from another authorization server than the one asked, so it was not used."
		return problem.New(problem.IssuerMismatch, cause).
			Seen("Expected " + cmp.Or(expected, "none") + ", got " + cmp.Or(issuer, "none")).
			Try("Pi rejects it too. Tell the server's maker.")
	}
	code := response.Get("error")
	if code == "" {
		return nil
	}
	description := response.Get("error_description")
	general := problem.New(problem.TokenRefused, "The authorization server refused the request.").
		Try("Compare the entry's OAuth settings with what the provider asks for.")
	return cmp.Or(explainRefusal(code, description, s.discovery), general).Seen(oauthError(code, description))
}

func (s *SignIn) save(credential Credential, tokens *jsonedit.Object) {
	credential.drop("clientInformation", "discovery")
	// What a configured metadata URL led to is not stored, so that a change to that setting applies at once.
	if s.account.settings.MetadataURL == "" {
		credential.Set("discovery", s.discovery.stored(s.asked))
	}
	if s.client.registration != nil {
		credential.Set("clientInformation", s.client.registration)
	}
	credential.setTokens(tokens, time.Now(), strings.Join(s.Scopes, " "), "")
}
