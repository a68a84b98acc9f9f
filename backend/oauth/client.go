package oauth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// The ways in which a client proves itself at the token endpoint.
const (
	authBasic = "client_secret_basic"
	authPost  = "client_secret_post"
	authNone  = "none"
)

// A client is who Pi is to an authorization server.
type client struct {
	id, secret   string
	method       string // the way of proving itself that it was registered with, or ""
	redirect     string
	isDocument   bool             // its ID is the URL of Pi's Client ID Metadata Document
	registration *jsonedit.Object // nil for a configured client or a document
}

// PiDocument returns the URL of Pi's Client ID Metadata Document, the shared one if callbackID is "".
func PiDocument(callbackID string) string {
	return strings.TrimSuffix("https://pi.dev/oauth/"+callbackID, "/") + "/client.json"
}

// knownClient returns the client that needs no new registration: the configured one, else the registered one, else
// Pi's document. Where there is none, it returns a client with no id.
func (a *Account) knownClient(
	ctx context.Context,
	d discovery,
	registration *jsonedit.Object,
	redirect string,
) (client, error) {
	switch {
	case a.settings.ClientID != "":
		return a.configuredClient(ctx, redirect)
	case registration != nil:
		return registeredClient(registration, redirect), nil
	}
	return a.documentClient(d, redirect)
}

func (a *Account) configuredClient(ctx context.Context, redirect string) (client, error) {
	secret, err := a.spec.Resolve(ctx, pi.Pair{Name: "oauth.clientSecret", Value: a.settings.ClientSecret})
	return client{id: a.settings.ClientID, secret: secret, redirect: redirect}, err
}

func registeredClient(registration *jsonedit.Object, redirect string) client {
	return client{
		id:           registration.Text("client_id"),
		secret:       registration.Text("client_secret"),
		method:       registration.Text("token_endpoint_auth_method"),
		redirect:     redirect,
		registration: registration,
	}
}

func (a *Account) documentClient(d discovery, redirect string) (client, error) {
	if a.settings.Registration == "cimd" && !d.takesDocuments() {
		const cause = "The authorization server does not take Client ID Metadata Documents."
		return client{}, problem.New(problem.RegistrationUnsupported, cause).
			Try("Set client registration to Automatic, under Advanced.")
	}
	ruledOut := a.settings.Registration == "dcr" || a.settings.ClientName != "" || !pi.ClientDocumentLists(redirect)
	if ruledOut || !d.takesDocuments() {
		return client{redirect: redirect}, nil
	}
	if d.promisesIssuer() {
		return client{id: a.keeper.Document(""), redirect: redirect, isDocument: true}, nil
	}
	// With no iss to tell authorization servers apart, each MCP server gets its own redirect URI.
	hash := sha256.Sum256([]byte(pi.ParseURL(a.slot.url).Href(true)))
	callbackID := base64.RawURLEncoding.EncodeToString(hash[:9])
	return client{id: a.keeper.Document(callbackID), redirect: redirect + "/" + callbackID, isDocument: true}, nil
}

var (
	errNoRegistration = problem.New(
		problem.RegistrationUnsupported, "The authorization server does not let clients register themselves.").
		Try("Create an OAuth app with the provider, and enter its client ID in the server's settings.")

	errRegistrationRejected = problem.New(
		problem.RegistrationRejected, "The authorization server refused to register the client.").
		Try("It may accept only certain client names, which you can set under Advanced. " +
			"Or create an OAuth app with the provider, and enter its client ID in the server's settings.")
)

// register makes a new client by dynamic registration (RFC 7591).
func (a *Account) register(ctx context.Context, d discovery, redirect, scope string) (client, error) {
	endpoint := d.endpoint("registration_endpoint", "/register")
	if endpoint == "" {
		return client{}, errNoRegistration
	}
	answer, err := a.web.postJSON(ctx, endpoint, clientMetadata(a.settings, redirect, scope))
	if err != nil {
		return client{}, err
	}
	endpointWasGuessed := d.server == nil
	if endpointWasGuessed && answer.status >= 400 && answer.json.Text("error") == "" {
		return client{}, errNoRegistration.Seen(answer.excerpt())
	}
	if answer.status >= 300 || answer.json.Text("client_id") == "" {
		return client{}, errRegistrationRejected.Seen(answer.excerpt())
	}
	a.keeper.Secrets.Add(answer.json.Text("client_secret"))
	if answer.json.Get("redirect_uris") == nil {
		answer.json.Set("redirect_uris", []any{redirect})
	}
	return registeredClient(answer.json, redirect), nil
}

// clientMetadata returns what Pi would register.
func clientMetadata(settings pi.OAuth, redirect, scope string) *jsonedit.Object {
	metadata := jsonedit.NewObject().
		Set("client_name", cmp.Or(settings.ClientName, "pi")).
		Set("redirect_uris", []any{redirect}).
		Set("grant_types", []any{"authorization_code", "refresh_token"}).
		Set("response_types", []any{"code"}).
		Set("token_endpoint_auth_method", authNone).
		Set("application_type", "native")
	if settings.ClientSecret != "" {
		metadata.Set("token_endpoint_auth_method", authPost)
	}
	if scope != "" {
		metadata.Set("scope", scope)
	}
	return metadata
}

// authMethod chooses how the client proves itself at the token endpoint: as it was registered if the server supports
// that, else in the first way that it does. A server that lists no ways is taken to support all.
func (c client) authMethod(supported []string) string {
	if c.secret == "" {
		return authNone
	}
	candidates := []string{authBasic, authPost, authNone}
	if slices.Contains(candidates, c.method) {
		candidates = slices.Insert(candidates, 0, c.method)
	}
	for _, method := range candidates {
		if len(supported) == 0 || slices.Contains(supported, method) {
			return method
		}
	}
	return authPost
}
