package oauth

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/pi"
)

// A challenge is what a WWW-Authenticate header asks for.
type challenge struct {
	metadataURL    string
	scope          string
	needsMoreScope bool
}

// challengeField matches name="quoted value" or name=value.
var challengeField = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\w+)=(?:"([^"]*)"|([^\s,]+))`)
})

// parseChallenge reads a header as Pi does: only for a token scheme, and with the first of a repeated field.
func parseChallenge(header string) challenge {
	scheme, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(header)), " ")
	if scheme != "bearer" && scheme != "dpop" {
		return challenge{}
	}
	fields := map[string]string{}
	for _, match := range slices.Backward(challengeField().FindAllStringSubmatch(header, -1)) {
		fields[strings.ToLower(match[1])] = match[2] + match[3]
	}
	return challenge{
		metadataURL:    pi.NormalURL(fields["resource_metadata"]),
		scope:          fields["scope"],
		needsMoreScope: fields["error"] == "insufficient_scope",
	}
}
