// Package imports_test imports each client's file and has the real Pi connect to the result.
package imports_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"

	"patchbay/backend/catalog"
	"patchbay/backend/jsonedit"
	"patchbay/tests/kit"
)

// The fake server names its tools after variables' values, which shows what it was really given.
var sources = []struct{ client, path, content, reachable string }{
	{"Claude Desktop", ".config/Claude/claude_desktop_config.json", `{"globalShortcut": "", "mcpServers": {
		"My Files": {"command": "FAKE", "args": ["-reveal", "A,B"], "env": {"A": "pa$word${X}",
			"B": "!touch ran"}}}}`, "My-Files: A=pa$word${X} B=!touch ran"},
	{"Claude Code", ".claude.json", `{"numStartups": 4, "mcpServers": {
		"a": {"type": "stdio", "command": "FAKE", "args": ["-reveal", "A,B"], "env": {"A": "${SHELL_VALUE:-no}",
			"B": "${UNSET:-fallback}"}, "timeout": 30000},
		"b": {"command": "FAKE"}},
		"projects": {"/elsewhere": {"mcpServers": {"x": {"command": "FAKE"}}},
		"WORKSPACE": {"history": [], "disabledMcpServers": ["b"], "mcpServers": {"c": {"type": "http", "url": "URL",
			"headers": {"X-Key": "${SHELL_VALUE}"}}}}}}`,
		"a: A=given B=fallback; b:; c: echo"},
	{
		"Cursor",
		".cursor/mcp.json",
		`{"mcpServers": {"a": {"command": "FAKE", "args": ["-reveal", "A"], "env": {"A": "${env:SHELL_VALUE}"}},
		"b": {"url": "URL", "headers": {"X-Key": "given"}, "auth": {"CLIENT_ID": "id", "scopes": ["read"]}}}}`,
		"a: A=given; b: echo",
	},
	{"VS Code", ".config/Code/User/mcp.json", `{"inputs": [{"id": "shell-value", "type": "promptString"}], "servers": {
		"a": {"type": "stdio", "command": "FAKE", "args": ["-reveal", "A,B"], "cwd": "${workspaceFolder}",
			"env": {"A": "${input:shell-value}", "B": 3000, "C": null}},
		"old": {"type": "sse", "url": "URL"}}}`, "a: A=given B=3000"},
	{"Codex", ".codex/config.toml", `model = "m"
[mcp_servers.a]
command = "FAKE"
args = ["-tools", "read,write,wipe"]
enabled_tools = ["read", "wipe"]
disabled_tools = ["wipe"]
startup_timeout_sec = 20
[mcp_servers.b]
url = "URL"
env_http_headers = { X-Key = "SHELL_VALUE" }
[mcp_servers.c]
command = "FAKE"
enabled = false`, "a: read; b: echo; c:"},
	{"OpenCode", ".config/opencode/opencode.jsonc", `{"tools": {"a_B=gone": false}, "mcp": {
		"a": {"type": "local", "command": ["FAKE", "-reveal", "A,B"], "environment": {"A": "{env:SHELL_VALUE}",
			"B": "gone"}},
		"b": {"type": "remote", "url": "URL", "enabled": false}}}`, "a: A=given; b:"},
	{"Gemini CLI", ".gemini/settings.json", `{"mcp": {"excluded": ["c"]}, "mcpServers": {
		"a": {"command": "FAKE", "args": ["-tools", "read,write"], "includeTools": ["read", "write"],
			"excludeTools": ["write"], "timeout": 15000, "trust": true},
		"b": {"httpUrl": "URL", "headers": {"X-Key": "$SHELL_VALUE"}}, "c": {"command": "FAKE"},
			"old": {"url": "URL", "type": "sse"}}}`, "a: read; b: echo; c:"},
	{
		"Windsurf",
		".codeium/windsurf/mcp_config.json",
		`{"mcpServers": {"a": {"serverUrl": "URL", "headers": {"X-Key": "${env:SHELL_VALUE}"}},
		"b": {"command": "FAKE", "disabled": true}}}`,
		"a: echo; b:",
	},
	{
		"Zed",
		".config/zed/settings.json",
		`{"theme": "One", "context_servers": {"a": {"source": "custom", "command": "FAKE", "args": []},
		"b": {"command": {"path": "FAKE", "args": ["-reveal", "A"], "env": {"A": "1$"}}},
			"extension": {"settings": {}}}}`,
		"a: echo; b: A=1$",
	},
	{
		"pi-mcp-client",
		".pi/agent/mcp.json",
		`{"mcpServers": {"a": {"command": "FAKE", "args": ["-tools", "get_a,get_key,set"],
		"includeTools": ["get_*"], "excludeTools": ["*_key"], "timeoutMs": 9000, "protocol": "legacy",
			"x-note": 1.0}}}`,
		"a: get_a",
	},
	{
		"pi-mcp-adapter",
		".pi/agent/mcp.json",
		`{"mcpServers": {"a": {"command": "FAKE", "directTools": true}, "b": {"command": "FAKE", "disabled": true}}}`,
		"a: echo; b:",
	},
	{
		"pi-echo-mcp-bridge",
		".pi/agent/echo/mcp-servers.json",
		`{"servers": [{"name": "a", "command": "FAKE", "args": ["-tools", "x"], "env": {}}]}`,
		"a: x",
	},
	{
		"UniPi",
		".unipi/config/mcp/mcp-config.json",
		`{"mcpServers": {"a": {"command": "FAKE"}, "b": {"command": "FAKE"}}}`,
		"a: echo; b:",
	},
}

func reachableInPi(h *kit.Home) string {
	listing := h.Must(h.Pi("mcp", "list", "--json"))
	var servers []string
	for _, server := range gjson.Get(listing, "servers").Array() {
		line := server.Get("name").Str + ":"
		for _, tool := range server.Get("tools").Array() {
			if server.Get("toolExposure").Map()[tool.Str].Str != "hidden" {
				line += " " + tool.Str
			}
		}
		servers = append(servers, line)
	}
	return strings.Join(servers, "; ")
}

func TestEachSourceKeepsItsMeaningInPi(t *testing.T) {
	url := kit.ServeHTTP(t, "-require", "X-Key: given").URL
	for _, source := range sources {
		t.Run(source.client, func(t *testing.T) {
			t.Parallel()
			h := kit.NewHome(t)
			h.Env = h.Env.With("SHELL_VALUE=given")
			path, content := h.Path(
				source.path,
			), strings.NewReplacer("FAKE", kit.FakeServer(t), "URL", url, "WORKSPACE", h.Workspace).
				Replace(source.content)
			kit.Write(t, path, content)
			kit.Write(t, h.Path(".unipi/config/mcp/config.json"), `{"servers": {"b": {"enabled": false}}}`)
			kit.Contains(t, h.Must(h.Patchbay("import")), source.client, path)
			preview := h.Must(h.Patchbay("import", path, "--json"))
			kit.Equal(t, kit.Read(t, path), content)

			if path != h.Config {
				for _, variant := range asPeopleSaveIt(content, filepath.Ext(path)) {
					kit.Write(t, path, variant)
					kit.Equal(t, h.Must(h.Patchbay("import", path, "--json")), preview)
				}
			}
			saved := kit.Read(t, path)
			h.Must(h.Patchbay("import", path, "--yes"))
			kit.Equal(t, reachableInPi(h), source.reachable)
			kit.Equal(t, kit.Read(t, path) == saved, path != h.Config)
			kit.Lacks(t, h.Must(h.Patchbay("import", path)), ": new", "name taken", "to migrate")
		})
	}
}

func asPeopleSaveIt(content, extension string) []string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	variants := []string{"\ufeff" + content, strings.ReplaceAll(content, "\n", "\r\n"), utf16}
	if extension != ".toml" {
		variants = append(variants, "// mine\n"+strings.TrimSuffix(content, "}")+", /* last */ }")
	}
	return variants
}

func TestRefusalsWriteNothing(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	refused := func(why, name, content string, flags ...string) {
		t.Helper()
		kit.Write(t, h.Path(name), content)
		result := h.Patchbay(append([]string{"import", h.Path(name), "--yes"}, flags...)...)
		kit.Equal(t, result.Status, 1)
		kit.Contains(t, result.Stderr, why)
		kit.Lacks(t, result.Stdout+result.Stderr, "hunter2")
		kit.Equal(t, kit.Read(t, h.Path(name)), content)
		kit.Equal(t, kit.Exists(h.ProjectConfig), false)
	}
	const withSecret = `{"mcpServers": {"a": {"command": "x", "env": {"API_KEY": "hunter2-hunter2"}}}}`
	refused("line 3", "a.json", "{\n// fine\n\"mcpServers\": oops}")
	refused("line 2", "a.toml", "[mcp_servers.a]\ncommand = oops")
	refused("trust", "a.json", withSecret, "-l")
	h.Trust(true)
	refused("holds a secret", "a.json", withSecret, "-l")
	kit.Write(t, h.Settings, `{"packages": ["npm:pi-mcp-adapter"]}`)
	refused(
		"pi-mcp-adapter still handles MCP",
		".pi/agent/mcp.json",
		`{"mcpServers": {"z": {"command": "x", "disabled": true}}}`,
	)

	h.Must(h.Patchbay("import", h.Path("a.json"), "--yes", "-l", "--use-variables"))
	kit.Contains(t, kit.Read(t, h.ProjectConfig), "${API_KEY}")
}

func TestEveryBundledEntryPassesPisValidation(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	var entries []any
	for _, entry := range catalog.Bundled() {
		values := map[string]string{}
		for _, input := range entry.Inputs {
			values[input.Name] = "value"
		}
		filled := jsonedit.Compact(entry.Fill(values).Set("enabled", false))
		kit.Lacks(t, filled, "<", ":\"{", "{"+strings.ToUpper(entry.Name))
		kit.Contains(t, entry.Docs, "https://")
		entries = append(entries, entry.Name, filled)
	}
	h.Global(entries...)
	for _, listing := range []string{
		h.Must(h.Pi("mcp", "list", "--json")),
		h.Must(h.OldestPi("mcp", "list", "--json")),
	} {
		kit.Equal(t, gjson.Get(listing, "servers.#").Raw, fmt.Sprint(len(catalog.Bundled())))
	}
	kit.Equal(t, len(catalog.Bundled()) >= 50, true)
}

func TestASharedServerHoldsNoSecretAndPiCanAddIt(t *testing.T) {
	t.Parallel()
	h, other := kit.NewHome(t), kit.NewHome(t)
	h.Global(
		"a",
		kit.Object{
			"command": "x",
			"args":    []string{"it's", "--token", "hunter2-one"},
			"env":     kit.Object{"API_KEY": "hunter2-two"},
			"enabled": false,
		},
	)
	servers := h.Open().Servers
	asJSON, err := servers.Share("global:a", false)
	kit.OK(t, err)
	asCommand, err := servers.Share("global:a", true)
	kit.OK(t, err)
	kit.Lacks(t, asJSON.Text+asCommand.Text, "hunter2")
	kit.Contains(t, asCommand.Note, "enabled")

	kit.Script(
		t,
		filepath.Join(other.Bin, "pi"),
		fmt.Sprintf("#!/bin/sh\nexec %s %s \"$@\"\n", kit.Node(t), kit.Peer(t, "pi-current/dist/bundle/cli.js")),
	)
	other.Must(other.Run("/bin/bash", "-c", asCommand.Text))
	kit.Equal(
		t,
		gjson.Get(kit.Read(t, other.Config), "mcpServers.a|@ugly").Raw,
		`{"command":"x","args":["it's","--token","<A_TOKEN>"],"env":{"API_KEY":"${API_KEY}"}}`,
	)
}

func TestASwitchOrATimeoutInQuotesKeepsItsMeaning(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	kit.Write(
		t,
		h.Path("a.json"),
		kit.Servers(
			"a",
			`{"command": "x", "disabled": "true", "timeout": "30"}`,
			"b",
			`{"command": "x", "enabled": "False"}`,
			"c",
			`{"command": "x", "enabled": 0}`,
			"unclear",
			`{"command": "x", "disabled": "later"}`,
		),
	)
	kit.Contains(t, h.Must(h.Patchbay("import", h.Path("a.json"), "--yes")), `"disabled" is neither true nor false`)
	imported := kit.Read(t, h.Config)
	kit.Equal(t, strings.Count(imported, `"enabled": false`), 3)
	kit.Contains(t, imported, `"timeout": 30`)
	kit.Lacks(t, imported, "unclear")
}

func TestAPasteSaysWhichServersItLeftOut(t *testing.T) {
	t.Parallel()
	pasted, err := kit.NewHome(t).
		Open().
		Editor.Paste(
		kit.Servers("old", `{"type": "sse", "url": "http://127.0.0.1/sse"}`, "a", `{"command": "x"}`),
	)
	kit.OK(t, err)
	kit.Equal(t, len(pasted), 1)
	kit.Contains(t, kit.JSON(pasted[0].Notes), "old was left out", "SSE")
}
