package oauth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// A client is who Pi is to an authorization server.
type client struct {
	id, secret, method string
	redirect           string
	registration       *jsonedit.Object // nil for a configured client or a metadata document
}

// PiDocument returns the URL of Pi's Client ID Metadata Document, the shared one if callbackID is "".
func PiDocument(callbackID string) string {
	return strings.TrimSuffix("https://pi.dev/oauth/"+callbackID, "/") + "/client.json"
}

// knownClient returns the client that needs no new registration, or one with no id.
func (a *Account) knownClient(
	ctx context.Context,
	d discovery,
	registered *jsonedit.Object,
	redirect string,
) (client, error) {
	known := client{id: a.settings.ClientID, redirect: redirect}
	var err error
	switch {
	case known.id != "" && a.settings.ClientSecret != "":
		known.secret, err = a.resolve(ctx, pi.Pair{Name: "oauth.clientSecret", Value: a.settings.ClientSecret})
	case known.id != "":
	case registered != nil:
		known = registeredClient(registered, redirect)
	default:
		return a.documentClient(d, redirect)
	}
	return known, err
}

func registeredClient(registration *jsonedit.Object, redirect string) client {
	return client{
		registration.Text("client_id"),
		registration.Text("client_secret"),
		registration.Text("token_endpoint_auth_method"),
		redirect,
		registration,
	}
}

func (a *Account) documentClient(d discovery, redirect string) (client, error) {
	supported := d.server.Get("client_id_metadata_document_supported") == true &&
		slices.Contains(d.server.Texts("token_endpoint_auth_methods_supported"), "none")
	required := a.settings.Registration == "cimd"
	if required && !supported {
		return client{}, problem.New(problem.RegistrationUnsupported, "The authorization server does not take Client ID Metadata Documents.").
			Try("Set client registration to Automatic, under Advanced.")
	}
	if !supported || a.settings.Registration == "dcr" || a.settings.ClientName != "" ||
		!pi.ClientDocumentLists(redirect) {
		return client{redirect: redirect}, nil
	}
	if d.server.Get("authorization_response_iss_parameter_supported") == true {
		return client{id: a.keeper.Document(""), redirect: redirect}, nil
	}
	// With no iss to tell authorization servers apart, each MCP server gets its own redirect URI.
	hash := sha256.Sum256([]byte(pi.ParseURL(a.slot.url).Href(true)))
	callbackID := base64.RawURLEncoding.EncodeToString(hash[:9])
	return client{id: a.keeper.Document(callbackID), redirect: redirect + "/" + callbackID}, nil
}

func (a *Account) register(ctx context.Context, d discovery, redirect, scope string) (client, error) {
	const remedy = "Create an OAuth app with the provider, and enter its client ID in the server's settings."
	endpoint := d.endpoint("registration_endpoint", "/register")
	unsupported := problem.New(problem.RegistrationUnsupported, "The authorization server does not let clients register themselves.").
		Try(remedy)
	if endpoint == "" {
		return client{}, unsupported
	}
	metadata := jsonedit.NewObject().
		Set("client_name", cmp.Or(a.settings.ClientName, "pi")).
		Set("redirect_uris", []any{redirect}).
		Set("grant_types", []any{"authorization_code", "refresh_token"}).
		Set("response_types", []any{"code"}).
		Set("token_endpoint_auth_method", "none").
		Set("application_type", "native")
	if a.settings.ClientSecret != "" {
		metadata.Set("token_endpoint_auth_method", "client_secret_post")
	}
	if scope != "" {
		metadata.Set("scope", scope)
	}
	answer, err := a.request(ctx, http.MethodPost, endpoint, metadata)
	switch {
	case err != nil:
		return client{}, err
	case d.server == nil && answer.status >= 400 && answer.json.Text("error") == "":
		return client{}, unsupported.Seen(answer.excerpt())
	case answer.status >= 300 || answer.json.Text("client_id") == "":
		return client{}, problem.New(problem.RegistrationRejected, "The authorization server refused to register the client.").
			Seen(answer.excerpt()).
			Try("It may accept only certain client names, which you can set under Advanced. %s", "Or "+strings.ToLower(remedy[:1])+remedy[1:])
	}
	a.keeper.Secrets.Add(answer.json.Text("client_secret"))
	if answer.json.Get("redirect_uris") == nil {
		answer.json.Set("redirect_uris", []any{redirect})
	}
	return registeredClient(answer.json, redirect), nil
}

// authMethod chooses how the client proves itself at the token endpoint.
func (c client) authMethod(supported []string) string {
	const basic, post, none = "client_secret_basic", "client_secret_post", "none"
	if c.secret == "" {
		return none
	}
	for _, method := range []string{c.method, basic, post, none} {
		if slices.Contains([]string{basic, post, none}, method) &&
			(len(supported) == 0 || slices.Contains(supported, method)) {
			return method
		}
	}
	return post
}
