package agreement

import (
	"encoding/json"
	"strings"
	"testing"

	"patchbay/backend/pi"
	"patchbay/tests/kit"
)

func entries(t *testing.T, path string) object {
	t.Helper()
	var config struct{ McpServers object }
	kit.OK(t, json.Unmarshal([]byte(kit.Read(t, path)), &config))
	return config.McpServers
}

// Adding connects to nothing, so these URLs are never reached.
func TestAddWritesTheEntryThatPiDoes(t *testing.T) {
	t.Parallel()
	const url = "https://mcp.invalid/mcp"
	for name, args := range map[string][]string{
		"stdio": {
			"a", "--env", "A=b=c", "--env", "EMPTY=", "--env", "PAD= x ", "--cwd", "~/x",
			"--exposure", "direct", "--description", "Two words",
			"--", "npx", "-y", "", " x", "a\nb", `"q"`,
		},
		"no dashes": {"--exposure", "hidden", "a", "node", "server.js", "--url", "-l", "--"},
		"headers": {
			"a", "--url", url, "--header", "X-A=b: c", "--header", "X-B=!cmd",
			"--bearer-token-env-var", "TOKEN",
		},
		"oauth": {
			"a", "--url", url,
			"--oauth-client-id", "id",
			"--oauth-client-secret", "${S}",
			"--oauth-callback-port", "8123",
			"--oauth-client-name", "me",
			"--oauth-client-registration", "dcr",
		},
		"local, cimd":   {"-l", "a", "--url", url, "--oauth-client-registration", "cimd"},
		"refused mix":   {"a", "--url", url, "--env", "A=b"},
		"refused entry": {"a", "--url", "ftp://mcp.invalid"},
	} {
		t.Run(name, func(t *testing.T) {
			ours, theirs := newHome(t), kit.NewHome(t)
			our, their := ours.Patchbay(
				append([]string{"add"}, args...)...), theirs.Pi(
				append([]string{"mcp", "add"}, args...)...)
			switch {
			case strings.HasPrefix(name, "refused"):
				kit.Equal(t, []any{our.Status, their.Status, kit.Exists(ours.Config)}, []any{1, 1, false})
			case args[0] == "-l":
				kit.Equal(t, entries(t, ours.ProjectConfig), entries(t, theirs.ProjectConfig))
			default:
				ours.Must(our)
				kit.Equal(t, entries(t, ours.Config), entries(t, theirs.Config))
			}
		})
	}
}

// Unlike `pi mcp add`, and like Pi's own manager, Patchbay leaves a default out.
func TestAddOmitsTheDefaultExposure(t *testing.T) {
	h := newHome(t)
	h.Must(h.Patchbay("add", "a", "--exposure", "codemode-deferred", "--", "x"))
	kit.Equal(t, entries(t, h.Config), object{"a": object{"command": "x"}})
}

func TestBothPisReadWhatPatchbayWrites(t *testing.T) {
	h := newHome(t)
	kit.Write(t, h.Config, "\ufeff{\r\n\t\"mcpServers\": {\r\n\t\t\"gone\": {\"command\": \"x\"}\r\n\t}\r\n}")
	h.Must(h.Pi("mcp", "add", "-l", "by-pi", "--", kit.FakeServer(t)))
	for _, args := range [][]string{
		{"trust"},
		{"add", "files", "--", kit.FakeServer(t), "-tools", "read,write,wipe"},
		{"add", "web", "--url", kit.ServeHTTP(t).URL, "--oauth-client-registration", "auto"},
		{"add", "-l", "disabled", "--", "x"},
		{"set", "disabled", "--enabled=false"},
		{"set", "files", "--exposure", "deferred", "--tool", "w*=hidden"},
		{"set", "files", "-l", "--tool", "read=direct"},
		{"remove", "gone"},
	} {
		h.Must(h.Patchbay(args...))
	}
	for _, listing := range []string{kit.JSON(agree(h)), h.Must(h.OldestPi("mcp", "list", "--json"))} {
		listing := parse(t, kit.Result{Stdout: listing})
		expectStates(t, listing)
		kit.Equal(t, names(listing), []string{"files", "web", "by-pi", "disabled"})
		kit.Equal(
			t,
			find(t, listing, "files").ToolExposure,
			map[string]pi.Exposure{"read": "direct", "write": "hidden", "wipe": "hidden"},
		)
	}
}

func TestPiFollowsPatchbaysTrust(t *testing.T) {
	h := newHome(t)
	h.Project("own", off)
	for _, step := range []struct {
		flags   string
		servers int
	}{{"--parent", 1}, {"--deny", 0}, {"--forget", 1}} {
		h.Must(h.Patchbay("trust", step.flags))
		kit.Equal(t, len(agree(h).Servers), step.servers)
	}
}

func TestACardFollowsPisOwnCommands(t *testing.T) {
	h := newHome(t)
	w := h.Open()
	h.Must(h.Pi("mcp", "add", "new", "--", kit.FakeServer(t)))
	kit.Equal(t, w.State("global:new", "connected").ToolCount, 1)
	h.Must(h.Pi("mcp", "remove", "new"))
	w.Gone("global:new")
}
