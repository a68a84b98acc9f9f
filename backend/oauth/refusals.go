package oauth

import (
	"slices"
	"strings"
	"unicode"

	"patchbay/backend/problem"
)

// explainRefusal words an OAuth error from the sign-in page or the token endpoint, with the setting that helps, if
// one does. It returns nil for an error that says nothing in particular.
func explainRefusal(code, description string, d discovery) *problem.Problem {
	if resource := d.resource.Text("resource"); resource != "" && blamesResource(code, description) {
		const cause = `The authorization server refuses the parameter "resource", which names this server as %s.`
		return problem.New(problem.TokenRefused, cause, resource).
			Try("Pi always sends it to a server that publishes one, and no setting leaves it out. " +
				"Have that address registered with the provider, or send a token in an Authorization header.")
	}
	switch code {
	case "access_denied":
		return problem.New(problem.AccessDenied, "Access was denied on the sign-in page.").
			Try("Sign in again and approve, or ask your administrator for access.")
	case "invalid_scope":
		return problem.New(problem.TokenRefused, "The authorization server refuses a scope that was asked for.").
			Try(`Set "oauth.scope", under Advanced, to scopes that it offers.`)
	case "invalid_client", "unauthorized_client":
		return problem.New(problem.TokenRefused, "The authorization server does not accept the client.").
			Try(`Check "oauth.clientId" and "oauth.clientSecret". If there are none, ` +
				`set "oauth.clientRegistration" to "dcr".`)
	case "server_error", "temporarily_unavailable":
		return problem.New(problem.TokenRefused, "The authorization server has a fault of its own.").
			Try("Try again later.")
	}
	return nil
}

// blamesResource reports whether an error is about the resource parameter. RFC 8707 has a code for that, and
// Microsoft Entra another. A provider that does not know the parameter can only name it in a general error.
func blamesResource(code, description string) bool {
	words := strings.FieldsFunc(strings.ToLower(description), func(char rune) bool { return !unicode.IsLetter(char) })
	return code == "invalid_target" ||
		code == "invalid_resource" ||
		(code == "invalid_request" && slices.Contains(words, "resource"))
}

// wrongIssuerInMetadata is the problem of metadata that names another issuer than the one whose metadata it is.
// Providers that serve many tenants often do. Pi skips this check for metadata whose URL is configured.
func wrongIssuerInMetadata(expected, actual, metadataURL string) error {
	const cause = "The authorization server's metadata names another issuer than the MCP server does, which Pi rejects."
	return problem.New(problem.IssuerMismatch, cause).
		Seen("Expected "+expected+", got "+actual).
		Try(`If both are your provider, set "oauth.authServerMetadataUrl", under Advanced, to %s`, metadataURL)
}
