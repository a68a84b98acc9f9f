package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// A discovery is where a server's users sign in. Either document may be nil.
type discovery struct {
	issuerURL string
	server    *jsonedit.Object // the authorization server's metadata (RFC 8414)
	resource  *jsonedit.Object // the MCP server's (RFC 9728)
}

func (c Credential) discovery() discovery {
	stored := c.Object.Object("discovery")
	return discovery{
		issuerURL: stored.Text("authorizationServerUrl"),
		server:    stored.Object("authorizationServerMetadata"),
		resource:  stored.Object("resourceMetadata"),
	}
}

// stored returns the discovery as Pi stores it.
func (d discovery) stored(asked challenge) *jsonedit.Object {
	stored := jsonedit.NewObject().Set("authorizationServerUrl", d.issuerURL)
	if d.server != nil {
		stored.Set("authorizationServerMetadata", d.server)
	}
	if d.resource != nil {
		stored.Set("resourceMetadata", d.resource)
	}
	if asked.metadataURL != "" {
		stored.Set("resourceMetadataUrl", asked.metadataURL)
	}
	return stored
}

// endpoint returns an endpoint from the metadata or, with none, its usual path.
func (d discovery) endpoint(key, usualPath string) string {
	if d.server == nil {
		return pi.Origin(d.issuerURL) + usualPath
	}
	return d.server.Text(key)
}

func (d discovery) authMethods() []string {
	return d.server.Texts("token_endpoint_auth_methods_supported")
}

// takesDocuments reports whether a Client ID Metadata Document, which has no secret, can serve as the client.
func (d discovery) takesDocuments() bool {
	return d.server.Get("client_id_metadata_document_supported") == true && slices.Contains(d.authMethods(), authNone)
}

// promisesIssuer reports whether the server names itself in each authorization response (RFC 9207).
func (d discovery) promisesIssuer() bool {
	return d.server.Get("authorization_response_iss_parameter_supported") == true
}

// rulesOutCodeFlow reports whether the metadata excludes codes with PKCE. Silence about PKCE does not, as in Pi.
func (d discovery) rulesOutCodeFlow() bool {
	if d.server == nil {
		return false
	}
	const methods = "code_challenge_methods_supported"
	lacksPKCE := d.server.Get(methods) != nil && !slices.Contains(d.server.Texts(methods), "S256")
	return lacksPKCE || !slices.Contains(d.server.Texts("response_types_supported"), "code")
}

// discover finds the server's authorization server: the first that its metadata names, else its own origin.
func (a *Account) discover(ctx context.Context, asked challenge) (discovery, error) {
	resource, err := a.discoverResource(ctx, asked)
	if err != nil {
		return discovery{}, err
	}
	named := cmp.Or(resource.Texts("authorization_servers")...)
	return a.discoverServer(ctx, discovery{issuerURL: cmp.Or(named, a.originAsIssuer()), resource: resource})
}

func (a *Account) originAsIssuer() string { return pi.Origin(a.slot.url) + "/" }

// discoverResource returns the MCP server's metadata, or nil: many servers publish nothing usable, and still work.
func (a *Account) discoverResource(ctx context.Context, asked challenge) (*jsonedit.Object, error) {
	origin, path := splitURL(a.slot.url)
	wellKnown := origin + "/.well-known/oauth-protected-resource"
	candidates := slices.Compact([]string{wellKnown + path, wellKnown})
	if asked.metadataURL != "" {
		candidates = []string{asked.metadataURL}
	}
	resource, _, err := a.web.firstDocument(ctx, candidates)
	if errors.As(err, new(*unreachable)) {
		return nil, err
	}
	if pi.ParseURL(resource.Text("resource")) == nil {
		return nil, nil
	}
	return resource, checkResource(a.slot.url, resource.Text("resource"))
}

// discoverServer adds the metadata of a discovery's authorization server, which need not publish any.
// Configured metadata must be there, and decides who the issuer is.
func (a *Account) discoverServer(ctx context.Context, d discovery) (discovery, error) {
	isConfigured := a.settings.MetadataURL != ""
	candidates := metadataURLs(d.issuerURL)
	if isConfigured {
		candidates = []string{a.settings.MetadataURL}
	}
	server, foundAt, err := a.web.firstDocument(ctx, candidates)
	d.server = server
	if err != nil || (d.server == nil && !isConfigured) {
		return d, err
	}
	for _, key := range []string{"issuer", "authorization_endpoint", "token_endpoint"} {
		if pi.ParseURL(d.server.Text(key)) == nil {
			return d, discoveryProblem("The authorization server's metadata is missing or incomplete.", candidates[0])
		}
	}
	issuer := d.server.Text("issuer")
	if isConfigured {
		d.issuerURL = issuer
	}
	if strings.TrimSuffix(issuer, "/") != strings.TrimSuffix(d.issuerURL, "/") {
		return d, wrongIssuerInMetadata(d.issuerURL, issuer, foundAt)
	}
	return d, nil
}

// metadataURLs returns where an issuer may publish its metadata, in the order that Pi tries.
func metadataURLs(issuerURL string) []string {
	origin, path := splitURL(issuerURL)
	return slices.Compact([]string{
		origin + "/.well-known/oauth-authorization-server" + path,
		origin + "/.well-known/openid-configuration" + path,
		origin + path + "/.well-known/openid-configuration",
	})
}

// firstDocument returns the first JSON document that is there, or nil. As in Pi, a 4xx or a 502 means "not here".
func (w web) firstDocument(ctx context.Context, urls []string) (_ *jsonedit.Object, foundAt string, _ error) {
	for _, url := range urls {
		answer, err := w.get(ctx, url)
		if err != nil {
			return nil, "", err
		}
		if answer.status < 300 && answer.json != nil {
			return answer.json, url, nil
		}
		isAbsent := (answer.status >= 400 && answer.status < 500) || answer.status == http.StatusBadGateway
		if !isAbsent {
			evidence := url + " answered " + answer.excerpt()
			return nil, "", discoveryProblem("The sign-in metadata could not be read.", evidence)
		}
	}
	return nil, "", nil
}

// splitURL returns a URL's origin, and its path without a final slash.
func splitURL(text string) (origin, path string) {
	if parsed := pi.ParseURL(text); parsed != nil {
		return pi.Origin(text), strings.TrimSuffix(parsed.Pathname(), "/")
	}
	return "", ""
}

// checkResource refuses to get a token for anything but this server or a path above it.
func checkResource(serverURL, resource string) error {
	serverOrigin, serverPath := splitURL(serverURL)
	origin, path := splitURL(resource)
	if origin == serverOrigin && strings.HasPrefix(serverPath+"/", path+"/") {
		return nil
	}
	return problem.New(problem.ResourceMismatch, "The server asks for a token that is meant for another address.").
		Seen(resource).
		Try("If you know that address, use it as the server's URL.")
}

func discoveryProblem(cause, evidence string) error {
	return problem.New(problem.DiscoveryFailed, "%s", cause).
		Seen(evidence).
		Try(`Try again later, or set "oauth.authServerMetadataUrl", under Advanced, ` +
			`to the provider's document, which often ends in /.well-known/openid-configuration.`)
}
