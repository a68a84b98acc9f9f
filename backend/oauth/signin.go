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

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// A SignIn is an authorization that waits for the user. Nothing is stored until
// it succeeds, so cancelling it leaves an earlier sign-in working.
type SignIn struct {
	URL    string // the page to open
	Scopes []string

	account         *Account
	asked           challenge
	discovery       discovery
	client          client
	state, verifier string

	responses chan url.Values
	finished  chan struct{} // closed once outcome is set
	outcome   error
}

// SignIn runs the authorization code flow. It calls show once with the page that the user must visit.
func (a *Account) SignIn(ctx context.Context, show func(*SignIn)) error {
	stored, err := a.slot.Load()
	if err != nil {
		return err
	}
	if err := a.slot.checkWritable(ctx); err != nil { // before the user goes to any trouble
		return err
	}
	listener, redirect, err := listen(a.settings, cmp.Or(stored.client().Texts("redirect_uris")...))
	if err != nil {
		return err
	}
	s := &SignIn{
		account:   a,
		asked:     a.record.challenge(stored),
		state:     rand.Text(),
		verifier:  oauth2.GenerateVerifier(),
		responses: make(chan url.Values, 1),
		finished:  make(chan struct{}),
	}
	if err := s.prepare(ctx, stored, redirect); err != nil {
		_ = listener.Close()
		return err
	}
	if stored.client() != nil && stored.RefreshToken() == "" {
		s.forgetClient()
	}
	stopServing := s.serve(listener)
	defer stopServing()
	defer close(s.finished)
	show(s)
	select {
	case response := <-s.responses:
		s.outcome = s.complete(ctx, response)
	case <-ctx.Done():
		s.outcome = ctx.Err()
	}
	return s.outcome
}

// forgetClient makes the next sign-in register afresh if this one does not succeed, unless a refresh token still needs
// the client. A server that has forgotten a registered client only shows an error page, so any sign-in that is given
// up may have failed for that. It is done beforehand, because an interrupted command writes nothing more.
func (s *SignIn) forgetClient() {
	_ = s.account.slot.update(func(current Credential) { // the sign-in can work all the same
		if current.RefreshToken() == "" && current.client().Text("client_id") == s.client.id {
			current.drop("clientInformation")
		}
	})
}

// prepare finds the authorization server, the scopes and the client, and from those the page to open.
func (s *SignIn) prepare(ctx context.Context, stored Credential, redirect string) (err error) {
	s.discovery, err = s.account.discover(ctx, s.asked)
	if err != nil {
		return err
	}
	endpoint := s.discovery.endpoint("authorization_endpoint", "/authorize")
	if err := requireSecure("sign-in page", endpoint); err != nil {
		return err
	}
	if s.discovery.rulesOutCodeFlow() {
		const cause = "The authorization server does not support authorization codes with PKCE."
		return discoveryProblem(cause, s.discovery.issuerURL)
	}
	s.Scopes = s.scopes(stored)
	s.client, err = s.chooseClient(ctx, stored, redirect)
	if err != nil {
		return err
	}
	s.URL = withQuery(endpoint, s.query())
	return nil
}

// query returns the parameters of the authorization request.
func (s *SignIn) query() string {
	options := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(s.verifier)}
	if resource := s.discovery.resource.Text("resource"); resource != "" {
		options = append(options, oauth2.SetAuthURLParam("resource", resource))
	}
	if slices.Contains(s.Scopes, "offline_access") { // OpenID Connect grants it only with this prompt
		options = append(options, oauth2.SetAuthURLParam("prompt", "consent"))
	}
	config := oauth2.Config{ClientID: s.client.id, RedirectURL: s.client.redirect, Scopes: s.Scopes}
	return strings.TrimPrefix(config.AuthCodeURL(s.state, options...), "?")
}

// withQuery adds parameters to an endpoint. They replace the endpoint's
// own of the same name, which x/oauth2 would send as well.
func withQuery(endpoint, query string) string {
	address, own, _ := strings.Cut(pi.ParseURL(endpoint).Href(true), "?")
	merged, _ := url.ParseQuery(own)
	added, _ := url.ParseQuery(query)
	maps.Copy(merged, added)
	return address + "?" + merged.Encode()
}

// scopes joins the configured ones to those that the server asks for and, in a step-up, those already granted.
// With none of these, it asks for all that the server lists.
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

// chooseClient returns a known client, or else registers one.
// A stored registration serves only with the same issuer and redirect URI.
func (s *SignIn) chooseClient(ctx context.Context, stored Credential, redirect string) (client, error) {
	a := s.account
	wantsDocument := a.settings.Registration == "cimd"
	storedIssuer := stored.discovery().issuerURL
	issuerMoved := storedIssuer != "" && storedIssuer != s.discovery.issuerURL
	registration := stored.client()
	if wantsDocument || issuerMoved || !slices.Contains(registration.Texts("redirect_uris"), redirect) {
		registration = nil
	}
	known, err := a.knownClient(ctx, s.discovery, registration, redirect)
	if err != nil {
		return client{}, err
	}
	if known.id == "" || (known.isDocument && !wantsDocument && a.keeper.piPredatesDocuments()) {
		return a.register(ctx, s.discovery, redirect, strings.Join(s.Scopes, " "))
	}
	return known, nil
}

// piPredatesDocuments reports whether the installed Pi uses its document only when an entry asks for it. Such a Pi
// could not refresh tokens that were issued to the document unasked.
func (k *Keeper) piPredatesDocuments() bool {
	version := k.Pi.Version()
	return version != "" && !version.AtLeast(1, 5)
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
