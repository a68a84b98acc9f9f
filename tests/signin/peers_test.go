package signin

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

// startPeer runs a Node server until the test ends, and returns the rest of its first line that starts with ready.
func startPeer(t *testing.T, ready string, env []string, args ...string) string {
	h := kit.NewHome(t)
	// It has no time limit, since parallel subtests may wait long for their turn.
	cmd := exec.CommandContext(t.Context(), kit.Node(t), append([]string{"-r", fixture(t, "loopback.cjs")}, args...)...)
	cmd.Dir = h.Workspace
	cmd.Env = h.Env.With(env...)
	output, err := cmd.StdoutPipe()
	kit.OK(t, err)
	cmd.Stderr = cmd.Stdout
	kit.OK(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	var said strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(output, &said)); lines.Scan(); {
		if rest, ok := strings.CutPrefix(lines.Text(), ready); ok {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return rest
		}
	}
	t.Fatalf("the server did not start: %s", &said)
	return ""
}

func fixture(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("..", "peers", name))
	kit.OK(t, err)
	return path
}

// startExample starts the TypeScript SDK's OAuth example, which has no refresh tokens.
func startExample(t *testing.T) (url string) {
	env := []string{fmt.Sprint("MCP_PORT=", authsite.SparePort()), fmt.Sprint("MCP_AUTH_PORT=", authsite.SparePort())}
	port := startPeer(
		t,
		"MCP Streamable HTTP Server listening on port ",
		env,
		kit.Peer(
			t,
			"@modelcontextprotocol/sdk/dist/esm/examples/server/simpleStreamableHttp.js",
		),
		"--oauth",
		"--oauth-strict",
	)
	return "http://localhost:" + port + "/mcp"
}

func startOIDC(t *testing.T, tokenSeconds string) (url string) {
	return startPeer(t, "listening at ", nil, fixture(t, "oidc.mjs"), tokenSeconds)
}

// A tally counts the refreshes that oidc-provider has granted, and the token requests that it has refused.
type tally struct{ byPatchbay, byPi, refused int64 }

func tallyOf(url string) tally {
	counts := gjson.Parse(authsite.Browse(strings.TrimSuffix(url, "/mcp") + "/tally"))
	return tally{counts.Get("byPatchbay").Int(), counts.Get("byPi").Int(), counts.Get("refused").Int()}
}
