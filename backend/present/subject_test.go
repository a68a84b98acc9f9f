package present_test

import (
	"strings"
	"testing"

	"patchbay/backend/pi"
	"patchbay/backend/present"
	"patchbay/backend/redact"
)

func TestSubject(t *testing.T) {
	for launch, want := range map[string]string{
		"https://me:hunter2secret@mcp.example.com:8443/v1/mcp?key=x": "mcp.example.com:8443",
		"https://example.com?user=a@b":                               "example.com",
		"~/bin/server --root /srv":                                   "server --root /srv",
		"./tool.sh":                                                  "./tool.sh",
		"node /opt/node_modules/@acme/files/dist/index.js .":         "node @acme/files .",
		"server --token ghp_0123456789abcdefghijABCDEFGHIJ012345":    "server --token " + redact.Mask,
	} {
		words := strings.Fields(launch)
		given := pi.Launch{Command: words[0], Args: words[1:]}
		if strings.HasPrefix(launch, "https:") {
			given = pi.Launch{URL: launch}
		}
		mask := present.Mask{Secrets: &redact.Redactor{}}
		if got := present.Subject(mask.Secrets.Launch(given), mask.Short); got != want {
			t.Errorf("%s: got %q, want %q", launch, got, want)
		}
	}
}
