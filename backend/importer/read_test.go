package importer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/view"
)

func objectOf(t rapid.TB, text string) *jsonedit.Object {
	t.Helper()
	value, err := jsonedit.ParseValue([]byte(text))
	if err != nil {
		t.Fatal(text, err)
	}
	return jsonedit.AsObject(value)
}

// machineWith returns a machine whose home holds files, given as paths and contents, and the path of the first.
// Its workspace is app/ and its system folder is etc/.
func machineWith(t *testing.T, files ...string) (Machine, string) {
	home := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(home, pair[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pair[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	m := machine
	m.Home = home
	m.Workspace = filepath.Join(home, "app")
	m.System = filepath.Join(home, "etc")
	return m, filepath.Join(home, files[0])
}

func firstServer(t *testing.T, m Machine, path string, choices Choices) Server {
	t.Helper()
	file, err := m.Read(path, choices)
	if err != nil || len(file.Servers) == 0 {
		t.Fatal(path, file, err)
	}
	return file.Servers[0]
}

func notesOf(server Server) string {
	return strings.Join(slices.Concat(server.Converted, server.Dropped, server.Warnings), "\n")
}

// reachable returns those of some tools that the model could call.
func reachable(entry *jsonedit.Object, tools ...string) string {
	server, _ := pi.Validate("a", entry)
	isHidden := func(tool string) bool { return !server.Enabled || server.Decider()(tool).Exposure == pi.Hidden }
	return strings.Join(slices.DeleteFunc(slices.Clone(tools), isHidden), " ")
}

func TestEntriesAreConverted(t *testing.T) {
	for _, c := range []struct{ path, content, want, says string }{
		{"app/.mcp.json", `{"$schema": "x", "a": {"command": "x"}}`, `{"command":"x"}`, ""},
		{"c.json", `{"a": {"command": "", "baseUrl": "https://h", "isActive": true}}`, `{"url":"https://h"}`, ""},
		{"c.json", `{"a": {"type": "stdio", "command": "x", "url": "https://h"}}`, `{"command":"x"}`, "url:"},
		{".gemini/settings.json", `{"mcpServers": {"a": {"url": "https://h"}}}`, `{"url":"https://h"}`, ""},
		{
			"c.toml", "[mcp_servers.a]\nurl='https://h'\n[mcp_servers.a.oauth]\nclient_id='i'",
			`{"oauth":{"clientId":"i"},"url":"https://h"}`, "",
		},
		{"c.json", `{"a": {"command": "npx -y p", "args": ["d"]}}`, `{"command":"npx","args":["-y","p","d"]}`, "split"},
		{"c.json", `{"a": {"command": "/My App/srv"}}`, `{"command":"/My App/srv"}`, ""},
		{"c.json", `{"a": {"command": "$HOME/bin/srv"}}`, `{"command":"~/bin/srv"}`, "~/"},
		{"c.json", `{"a": {"command": "cmd", "args": ["/c", "npx.cmd"]}}`, `{"command":"npx"}`, "cmd /c"},
		{"c.json", `{"a": {"command": "cmd /c npx p"}}`, `{"command":"npx","args":["p"]}`, "cmd /c"},
		{"c.json", `{"a": {"command": "x", "args": ["<KEY>"]}}`, `{"command":"x","args":["<KEY>"]}`, "a stand-in"},
		{"c.json", `{"a": {"command": "srv.exe"}}`, `{"command":"srv.exe"}`, "a Windows program"},
		{
			"app/.mcp.json",
			`{"a": {"command": "npx", "args": ["mcp-remote", "--header", "K:${H}"], "env": {"H": "v"}}}`,
			`{"command":"npx","env":{"H":"v"},"args":["mcp-remote","--header","K:${H}"]}`, "",
		},
	} {
		m, path := machineWith(t, c.path, c.content)
		server := firstServer(t, m, path, Choices{})
		got := jsonedit.Compact(server.Entry)
		if got != c.want || server.Unusable != "" || server.Questions != nil ||
			!strings.Contains(notesOf(server), c.says) {
			t.Errorf("%s\n got %s\nwant %s\n%+v", c.content, got, c.want, server)
		}
	}
}

func TestPathsHoldForTheWholeTeamInAProjectsFile(t *testing.T) {
	m, path := machineWith(t, "app/.vscode/mcp.json", `{"servers": {"a": {"command": "${userHome}/srv",
		"args": ["${workspaceFolder}/x"], "env": {"A": "${userHome}/a"}}}}`)
	inProject := jsonedit.Compact(firstServer(t, m, path, Choices{Project: m.Workspace}).Entry)
	if inProject != `{"command":"~/srv","args":["./x"],"env":{"A":"${HOME}/a"}}` {
		t.Errorf("got %s", inProject)
	}
	if global := firstServer(t, m, path, Choices{}).Entry; global.Texts("args")[0] != "~/app/x" {
		t.Errorf("got %s", jsonedit.Compact(global))
	}
}

func TestAnOfferIsMadeAndTakenOnlyOnRequest(t *testing.T) {
	const sse = `{"type": "sse", "url": "https://h/v1/sse?a=b", "headers": {"X-Key": "${K}"}, "disabled": true}`
	const bridged = `{"command": "npx", "args": ["-y", "mcp-remote@1", "https://h", "--header", "Authorization:${H}"],
		"env": {"H": "Bearer pa$s"}, "timeout": 9, "autoApprove": [], "trust": false}`
	for _, c := range []struct {
		entry string
		offer view.ImportOfferKind
		want  string
	}{
		{sse, view.OfferHTTP, `{"url":"https://h/v1/mcp?a=b","headers":{"X-Key":"${K}"},"enabled":false}`},
		{
			sse, view.OfferBridge,
			`{"command":"npx","args":["-y","mcp-remote","https://h/v1/sse?a=b","--transport","sse-only",` +
				`"--header","X-Key:${X_KEY_HEADER}"],"env":{"X_KEY_HEADER":"${K}"},"enabled":false}`,
		},
		{bridged, view.OfferNative, `{"url":"https://h","headers":{"Authorization":"Bearer pa$$s"},"timeout":9}`},
		{
			`{"command": "x", "envFile": "${workspaceFolder}/.env", "env": {"B": "own"}}`, view.OfferEnvFile,
			`{"command":"x","env":{"B":"own","A":"$!pa$$s"}}`,
		},
	} {
		m, path := machineWith(
			t,
			"c.json",
			`{"a": `+c.entry+`}`,
			"app/.env",
			"\ufeff# mine\r\nexport A='!pa$s'\r\nB=2\r\n",
		)
		plain := firstServer(t, m, path, Choices{})
		taken := firstServer(t, m, path, Choices{Offer: func(string) view.ImportOfferKind { return c.offer }})
		if got := jsonedit.Compact(
			taken.Entry,
		); got != c.want || !taken.IsLossless() ||
			jsonedit.Equal(plain.Entry, taken.Entry) {
			t.Errorf("%s\n got %s\nwant %s\n%+v", c.offer, got, c.want, taken)
		}
		if fields := plain.Differences(taken.Entry); fields != nil {
			t.Errorf("once imported with %s, it differs in %v", c.offer, fields)
		}
	}
}

func TestTheBridgeStaysWhereItDoesMoreThanPi(t *testing.T) {
	for _, entry := range []string{
		`{"command": "mcp-remote", "args": ["https://h", "--ignore-tool", "wipe"]}`,
		`{"command": "mcp-remote", "args": ["https://h", "--transport", "sse-only"]}`,
		`{"command": "mcp-remote", "args": ["https://h"], "env": {"NODE_EXTRA_CA_CERTS": "/ca.pem"}}`,
		`{"command": "mcp-remote", "args": ["https://h", "--header", "A:Bearer ${T}"], "env": {"T": "!op read"}}`,
	} {
		if native := withoutBridge(objectOf(t, entry)); native != nil {
			t.Errorf("%s became %s", entry, jsonedit.Compact(native))
		}
	}
}

func TestPlacesFollowEachClientsVariablesAndSystem(t *testing.T) {
	const store = "local/Packages/Claude_x1/LocalCache/Roaming/Claude/claude_desktop_config.json"
	for _, c := range []struct{ os, variable, folder, client, path string }{
		{"linux", "CLAUDE_CONFIG_DIR", "moved", "Claude Code", "moved/.claude.json"},
		{"linux", "CODEX_HOME", "moved", "Codex", "moved/config.toml"},
		{"linux", "GEMINI_CLI_HOME", "moved", "Gemini CLI", "moved/.gemini/settings.json"},
		{"linux", "XDG_CONFIG_HOME", "moved", "Zed", "moved/zed/settings.json"},
		{"darwin", "XDG_CONFIG_HOME", "moved", "OpenCode", "moved/opencode/opencode.json"},
		{"linux", "OPENCODE_CONFIG", "mine.json", "OpenCode", "mine.json"},
		{"linux", "", "", "OpenCode", "app/.opencode/opencode.json"},
		{"linux", "", "", "Windsurf", ".config/devin/mcp_config.json"},
		{"darwin", "", "", "VS Code", "Library/Application Support/Code/User/mcp.json"},
		{"windows", "APPDATA", "roaming", "Zed", "roaming/Zed/settings.json"},
		{"windows", "LOCALAPPDATA", "local", "Claude Desktop", store},
	} {
		m, path := machineWith(t, c.path, "")
		m.OS = c.os
		env := map[string]string{c.variable: filepath.Join(m.Home, c.folder)}
		m.Getenv = func(name string) string { return env[name] }
		isIt := func(place Place) bool { return place.Path == path && place.Client.Name == c.client }
		if client, _ := m.placeOf(path); !slices.ContainsFunc(m.Places(), isIt) || client.Name != c.client {
			t.Errorf("%+v is not among the places", c)
		}
	}
}
