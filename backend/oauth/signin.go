package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/oauth2"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// A SignIn is an authorization that waits for the user. Nothing is stored until
// it succeeds, so cancelling it leaves an earlier sign-in as it was.
type SignIn struct {
	URL    string // the page to open
	Scopes []string

	account         *Account
	asked           challenge
	discovery       discovery
	client          client
	state, verifier string

	responses chan url.Values
	finished  chan struct{}
	outcome   error
}

// SignIn runs the authorization code flow. It calls show once with the page that the user must visit.
func (a *Account) SignIn(ctx context.Context, show func(*SignIn)) error {
	stored, err := a.slot.Load()
	if err != nil {
		return err
	}
	listener, redirect, err := listen(a.settings, cmp.Or(stored.client().Texts("redirect_uris")...))
	if err != nil {
		return err
	}
	s := &SignIn{
		account: a, asked: a.challenge(), state: rand.Text(), verifier: oauth2.GenerateVerifier(),
		responses: make(chan url.Values, 1), finished: make(chan struct{}),
	}
	if err := s.prepare(ctx, stored, redirect); err != nil {
		_ = listener.Close()
		return err
	}
	defer s.serve(listener)()
	defer close(s.finished)
	show(s)
	select {
	case response := <-s.responses:
		s.outcome = s.complete(context.WithoutCancel(ctx), response)
	case <-ctx.Done():
		s.outcome = ctx.Err()
	}
	if s.outcome != nil && stored.client() != nil {
		// A server that has forgotten a registered client shows only an error page. Start afresh next time,
		// unless a refresh token still needs that client.
		_ = a.slot.update(func(current Credential) {
			if current.RefreshToken() == "" && current.client().Text("client_id") == s.client.id {
				current.drop("clientInformation")
			}
		})
	}
	return s.outcome
}

func (s *SignIn) prepare(ctx context.Context, stored Credential, redirect string) (err error) {
	a := s.account
	if s.discovery, err = a.discover(ctx, s.asked); err != nil {
		return err
	}
	server, endpoint := s.discovery.server, s.discovery.endpoint("authorization_endpoint", "/authorize")
	if err := requireSecure("sign-in page", endpoint); err != nil {
		return err
	}
	if methods := "code_challenge_methods_supported"; server != nil &&
		(!slices.Contains(server.Texts("response_types_supported"), "code") || (server.Get(methods) != nil && !slices.Contains(server.Texts(methods), "S256"))) {
		return discoveryProblem(
			"The authorization server does not support authorization codes with PKCE.",
			s.discovery.issuerURL,
		)
	}
	s.Scopes = s.scopes(stored)
	if err := s.chooseClient(ctx, stored, redirect); err != nil {
		return err
	}
	options := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(s.verifier)}
	if resource := s.discovery.resource.Text("resource"); resource != "" {
		options = append(options, oauth2.SetAuthURLParam("resource", resource))
	}
	if slices.Contains(s.Scopes, "offline_access") {
		options = append(options, oauth2.SetAuthURLParam("prompt", "consent"))
	}
	config := oauth2.Config{ClientID: s.client.id, RedirectURL: s.client.redirect, Scopes: s.Scopes}
	s.URL = withQuery(endpoint, config.AuthCodeURL(s.state, options...))
	return nil
}

// withQuery adds parameters to an endpoint. They replace its own of the same name, which x/oauth2 would send as well.
func withQuery(endpoint, query string) string {
	address, own, _ := strings.Cut(pi.ParseURL(endpoint).Href(true), "?")
	merged, _ := url.ParseQuery(own)
	added, _ := url.ParseQuery(strings.TrimPrefix(query, "?"))
	maps.Copy(merged, added)
	return address + "?" + merged.Encode()
}

// scopes joins the configured ones to those that the server asks for and, in a step-up, those already granted.
func (s *SignIn) scopes(stored Credential) []string {
	granted := ""
	if s.asked.needsMoreScope && s.asked.scope != "" {
		granted = stored.Scope()
	}
	var scopes []string
	for scope := range strings.FieldsSeq(s.account.settings.Scope + " " + granted + " " + s.asked.scope) {
		if !slices.Contains(scopes, scope) {
			scopes = append(scopes, scope)
		}
	}
	if len(scopes) == 0 {
		return s.discovery.resource.Texts("scopes_supported")
	}
	return scopes
}

func (s *SignIn) chooseClient(ctx context.Context, stored Credential, redirect string) (err error) {
	a, registered := s.account, stored.client()
	movedIssuer := cmp.Or(storedDiscovery(stored).issuerURL, s.discovery.issuerURL) != s.discovery.issuerURL
	if movedIssuer || a.settings.Registration == "cimd" ||
		!slices.Contains(registered.Texts("redirect_uris"), redirect) {
		registered = nil
	}
	if s.client, err = a.knownClient(ctx, s.discovery, registered, redirect); err != nil {
		return err
	}
	// Pi 1.4 could not refresh tokens that were issued to a document it did not choose.
	if isDocument := s.client.id != "" && s.client.registration == nil &&
		a.settings.ClientID == ""; isDocument &&
		a.settings.Registration != "cimd" {
		if version := a.keeper.Pi.Version(); version != "" && !version.AtLeast(1, 5) {
			s.client.id = ""
		}
	}
	if s.client.id == "" {
		s.client, err = a.register(ctx, s.discovery, redirect, strings.Join(s.Scopes, " "))
	}
	return err
}

// Deliver takes the URL that the browser was sent back to. One that is not this sign-in's is refused, and the sign-in goes on waiting.
func (s *SignIn) Deliver(redirected string) error {
	const remedy = "Copy the whole address from the browser, after you have approved."
	parsed := pi.ParseURL(strings.TrimSpace(redirected))
	if parsed == nil || pi.Origin(parsed.Href(true)) != pi.Origin(s.client.redirect) ||
		parsed.Pathname() != pi.ParseURL(s.client.redirect).Pathname() {
		return problem.New(problem.BadInput, "That address does not start with %s.", s.client.redirect).Try(remedy)
	}
	response, _ := url.ParseQuery(parsed.Query())
	if response.Get("state") != s.state {
		return problem.New(problem.BadInput, "That address belongs to another sign-in.").Try(remedy)
	}
	if !response.Has("code") && !response.Has("error") {
		return problem.New(problem.BadInput, "That address holds no authorization code.").Try(remedy)
	}
	select {
	case s.responses <- response:
	default: // the first one counts
	}
	return nil
}

func (s *SignIn) complete(ctx context.Context, response url.Values) error {
	a, server := s.account, s.discovery.server
	promised := server.Get("authorization_response_iss_parameter_supported") == true && !response.Has("error")
	if issuer := response.Get("iss"); (issuer != "" || promised) && issuer != server.Text("issuer") {
		return issuerMismatch(server.Text("issuer"), issuer)
	}
	if code := response.Get("error"); code == "access_denied" {
		return problem.New(problem.AccessDenied, "Access was denied on the sign-in page.").
			Seen(response.Get("error_description")).
			Try("Sign in again and approve, or ask your administrator for access.")
	} else if code != "" {
		return problem.New(problem.TokenRefused, "The authorization server refused the request.").
			Seen(code + " " + response.Get("error_description")).
			Try("Check the OAuth settings, the scope above all.")
	}
	a.keeper.Secrets.Add(response.Get("code"))
	tokens, err := a.requestTokens(ctx, s.discovery, s.client, url.Values{
		"grant_type": {
			"authorization_code",
		},
		"code":          {response.Get("code")},
		"code_verifier": {s.verifier},
		"redirect_uri":  {s.client.redirect},
	})
	if err != nil {
		return err
	}
	// The lock keeps a refresh of the old grant from overwriting the new one. The tokens are worth saving even without it.
	if release, err := a.slot.lockRefresh(ctx); err == nil {
		defer release()
	}
	return a.slot.update(func(current Credential) { s.save(current, tokens) })
}

func (s *SignIn) save(credential Credential, tokens *jsonedit.Object) {
	credential.drop("clientInformation", "discovery")
	if s.account.settings.MetadataURL == "" { // so that a change to that setting applies at once
		credential.Set("discovery", s.discovery.stored(s.asked))
	}
	if s.client.registration != nil {
		credential.Set("clientInformation", s.client.registration)
	}
	credential.setTokens(tokens, strings.Join(s.Scopes, " "), "")
}

// Explain returns why a sign-in with a time limit failed.
func Explain(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return problem.New(problem.SignInTimeout, "The sign-in was not finished in time.").
			Try("Start it again. If the browser is on another machine, paste the address that it ends on.")
	case ctx.Err() != nil:
		return problem.New(problem.Cancelled, "The sign-in was cancelled.")
	}
	return err
}
