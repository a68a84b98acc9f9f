package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// A challenge is what a WWW-Authenticate header asks for.
type challenge struct {
	metadataURL, scope string
	needsMoreScope     bool
}

var challengeField = sync.OnceValue(
	func() *regexp.Regexp { return regexp.MustCompile(`(\w+)=(?:"([^"]*)"|([^\s,]+))`) },
)

func parseChallenge(header string) challenge {
	fields := map[string]string{}
	if scheme, _, _ := strings.Cut(
		strings.ToLower(strings.TrimSpace(header)),
		" ",
	); scheme == "bearer" ||
		scheme == "dpop" {
		for _, match := range slices.Backward(challengeField().FindAllStringSubmatch(header, -1)) {
			fields[strings.ToLower(match[1])] = match[2] + match[3]
		}
	}
	return challenge{
		pi.NormalURL(fields["resource_metadata"]),
		fields["scope"],
		fields["error"] == "insufficient_scope",
	}
}

// A discovery is where a server's users sign in. Either document may be nil.
type discovery struct {
	issuerURL string
	server    *jsonedit.Object // the authorization server's metadata
	resource  *jsonedit.Object // the MCP server's
}

func storedDiscovery(credential Credential) discovery {
	stored := credential.Object.Object("discovery")
	return discovery{
		stored.Text("authorizationServerUrl"),
		stored.Object("authorizationServerMetadata"),
		stored.Object("resourceMetadata"),
	}
}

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

func (a *Account) discover(ctx context.Context, asked challenge) (d discovery, err error) {
	origin, path := splitURL(a.slot.url)
	candidates := slices.Compact(
		[]string{
			origin + "/.well-known/oauth-protected-resource" + path,
			origin + "/.well-known/oauth-protected-resource",
		},
	)
	if asked.metadataURL != "" {
		candidates = []string{asked.metadataURL}
	}
	if d.resource, err = a.firstDocument(ctx, candidates); errors.As(err, new(*unreachable)) {
		return d, err
	}
	if pi.ParseURL(d.resource.Text("resource")) == nil { // many servers publish nothing usable, and still work
		d.resource = nil
	} else if err := checkResource(a.slot.url, d.resource.Text("resource")); err != nil {
		return d, err
	}

	d.issuerURL = cmp.Or(append(d.resource.Texts("authorization_servers"), origin+"/")...)
	return a.discoverServer(ctx, d)
}

// discoverServer adds the metadata of a discovery's authorization server.
func (a *Account) discoverServer(ctx context.Context, d discovery) (_ discovery, err error) {
	origin, path := splitURL(d.issuerURL)
	candidates := slices.Compact([]string{
		origin + "/.well-known/oauth-authorization-server" + path,
		origin + "/.well-known/openid-configuration" + path,
		origin + path + "/.well-known/openid-configuration",
	})
	if a.settings.MetadataURL != "" {
		candidates = []string{a.settings.MetadataURL}
	}
	if d.server, err = a.firstDocument(
		ctx,
		candidates,
	); err != nil ||
		(d.server == nil && a.settings.MetadataURL == "") {
		return d, err
	}
	issuer := d.server.Text("issuer")
	if slices.Contains(
		[]string{
			pi.Origin(issuer),
			pi.Origin(d.server.Text("authorization_endpoint")),
			pi.Origin(d.server.Text("token_endpoint")),
		},
		"",
	) {
		return d, discoveryProblem("The authorization server's metadata is missing or incomplete.", candidates[0])
	}
	if a.settings.MetadataURL != "" {
		d.issuerURL = issuer
	} else if strings.TrimSuffix(issuer, "/") != strings.TrimSuffix(d.issuerURL, "/") {
		return d, issuerMismatch(d.issuerURL, issuer)
	}
	return d, nil
}

// firstDocument returns the first JSON document that is there, or nil.
func (a *Account) firstDocument(ctx context.Context, urls []string) (*jsonedit.Object, error) {
	for _, url := range urls {
		answer, err := a.request(ctx, http.MethodGet, url, nil)
		switch {
		case err != nil:
			return nil, err
		case answer.status < 300 && answer.json != nil:
			return answer.json, nil
		case (answer.status < 400 || answer.status >= 500) && answer.status != http.StatusBadGateway:
			return nil, discoveryProblem("The sign-in metadata could not be read.", url+" answered "+answer.excerpt())
		}
	}
	return nil, nil
}

func splitURL(text string) (origin, path string) {
	if parsed := pi.ParseURL(text); parsed != nil {
		return pi.Origin(text), strings.TrimSuffix(parsed.Pathname(), "/")
	}
	return "", ""
}

// checkResource refuses to get a token for anything but this server or a path above it.
func checkResource(serverURL, resource string) error {
	serverOrigin, serverPath := splitURL(serverURL)
	if origin, path := splitURL(resource); origin != serverOrigin || !strings.HasPrefix(serverPath+"/", path+"/") {
		return problem.New(problem.ResourceMismatch, "The server asks for a token that is meant for another address.").
			Seen(resource).Try("If you know that address, use it as the server's URL.")
	}
	return nil
}

func discoveryProblem(cause, evidence string) error {
	return problem.New(problem.DiscoveryFailed, "%s", cause).
		Seen(evidence).
		Try("Try again later, or set the metadata URL under Advanced.")
}

func issuerMismatch(expected, actual string) error {
	return problem.New(problem.IssuerMismatch, "The answer came from another authorization server than the one asked, so it was not used.").
		Seen("Expected " + cmp.Or(expected, "none") + ", got " + cmp.Or(actual, "none")).
		Try("Tell the server's maker, or set the metadata URL under Advanced.")
}
