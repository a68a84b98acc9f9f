package imports_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/tests/kit"
)

// write saves files by their path under the home folder, or with ./ under the workspace, and returns the first.
func write(t *testing.T, h *kit.Home, pathsAndContents ...string) (first string) {
	for i := len(pathsAndContents) - 2; i >= 0; i -= 2 {
		if first = h.Path(pathsAndContents[i]); strings.HasPrefix(pathsAndContents[i], "./") {
			first = filepath.Join(h.Workspace, pathsAndContents[i])
		}
		kit.Write(t, first, strings.ReplaceAll(pathsAndContents[i+1], "FAKE", kit.FakeServer(t)))
	}
	return first
}

func TestWhatAClientSwitchesOffInAnotherFileStaysOff(t *testing.T) {
	const entry = `{"command": "FAKE", "args": ["-tools", "get_x,delete_x"]}`
	const local = `{"mcp": {"a": {"type": "local", "command": ["FAKE", "-tools", "get_x,delete_x"]}}}`
	servers := `{"mcpServers": {"a": ` + entry + `}}`
	for name, c := range map[string]struct {
		files     []string
		reachable string
	}{
		"Claude Code, the workspace's rule": {
			[]string{
				".claude.json", servers,
				"./.claude/settings.local.json", `{"permissions": {"deny": ["mcp__a__delete_x"]}}`,
			},
			"a: get_x",
		},
		"Claude Code, every server": {
			[]string{
				".claude.json", servers,
				".claude/settings.json", `{"permissions": {"deny": ["Bash(rm *)", "mcp__*"]}}`,
			},
			"a:",
		},
		"Claude Code, a name with a dot": {
			[]string{
				".claude.json", `{"mcpServers": {"a.b": ` + entry + `}}`,
				".claude/settings.json", `{"permissions": {"deny": ["mcp__a_b__delete_x", "mcp__a_bc__*"]}}`,
			},
			"a-b: get_x",
		},
		"Gemini CLI, mcp disable": {
			[]string{
				".gemini/settings.json", servers,
				".gemini/mcp-server-enablement.json", `{"a": {"enabled": false}}`,
			},
			"a:",
		},
		"Gemini CLI, the user's list": {
			[]string{
				"./.gemini/settings.json", servers,
				".gemini/settings.json", `{"mcp": {"excluded": ["A"]}}`,
			},
			"a:",
		},
		"OpenCode, a leading wildcard": {
			[]string{
				"./opencode.json", local,
				".config/opencode/opencode.json", `{"tools": {"*_delete_*": false, "b_*": false}}`,
			},
			"a: get_x",
		},
		"Zed, the profile": {
			[]string{
				".config/zed/settings.json", `{"context_servers": {"a": ` + entry + `},
					"agent": {"profiles": {"write": {"context_servers": {"a": {"tools": {"delete_x": false}}}}}}}`,
			},
			"a: get_x",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := kit.NewHome(t)
			h.Trust(true)
			h.Must(h.Patchbay("import", write(t, h, c.files...), "--yes"))
			kit.Equal(t, reachableInPi(h), c.reachable)
		})
	}
}

func TestEntriesKeepTheirMeaning(t *testing.T) {
	const ownFormat = `{"a":{"command":"x","args":["${A}"],"env":{"A":"!echo hi","B":"pa$$word"},` +
		`"exposure":"direct"},` +
		`"b":{"url":"http://127.0.0.1:9/mcp","auth":{"provider":"p"}}}`
	for name, c := range map[string]struct{ path, content, imported string }{
		"a copy of Pi's file": {
			"backup.json",
			`{"mcpServers": ` + ownFormat + `}`,
			ownFormat,
		},
		"another project's": {
			"other/.pi/mcp.json",
			`{"mcpServers": {"a": {"command": "x", "env": {"A": "$B"}}, "b": {"enabled": false}}}`,
			`{"a":{"command":"x","env":{"A":"$B"}}}`,
		},
		"a start-up limit": {
			"c.toml",
			"[mcp_servers.a]\ncommand='x'\nstartup_timeout_sec=10\n" +
				"[mcp_servers.b]\ncommand='x'\nstartup_timeout_sec=90",
			`{"a":{"command":"x"},"b":{"command":"x","timeout":90}}`,
		},
		"a folder and a path": {
			"v.json",
			`{"servers": {"a": {"command": "x", "cwd": "${workspaceFolder}/sub",
				"args": ["${workspaceFolder}/data"]}}}`,
			`{"a":{"command":"x","cwd":"./sub","args":["../data"]}}`,
		},
		"a nested transport": {
			"n.json",
			`{"mcpServers": {"a": {"transport": {"type": "stdio", "command": "x"}}}}`,
			`{"a":{"command":"x"}}`,
		},
		"names that Pi denies": {
			"m.json",
			`{"mcpServers": {"a.b": {"command": "1"}, "a-b": {"command": "2"}, "日本": {"command": "3"},
				"中文": {"command": "4"}}}`,
			`{"a-b-2":{"command":"1"},"a-b":{"command":"2"},"server":{"command":"3"},"server-2":{"command":"4"}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := kit.NewHome(t)
			h.Must(h.Patchbay("import", write(t, h, c.path, c.content), "--yes"))
			kit.Equal(t, gjson.Get(kit.Read(t, h.Config), "mcpServers|@ugly").Raw, c.imported)
		})
	}
}

func TestReplacingAServerKeepsItsToolsHidden(t *testing.T) {
	for _, scope := range []string{"--local=false", "--local"} {
		t.Run(scope, func(t *testing.T) {
			t.Parallel()
			h := kit.NewHome(t)
			h.Trust(true)
			source := write(
				t,
				h,
				"a.json",
				`{"mcpServers": {"a": {"command": "FAKE", "args": ["-tools", "new,wipe,old"],
					"includeTools": ["new", "wipe"]}}}`,
				".pi/agent/mcp.json",
				`{"mcpServers": {"a": {"command": "FAKE", "args": ["-tools", "old,wipe"],
					"toolExposure": {"w*": "hidden", "old": "direct"}}}}`,
			)
			kit.Contains(t, h.Must(h.Patchbay("import", source, scope, "--yes")), "name taken")
			kit.Equal(t, reachableInPi(h), "a: old")
			kit.Contains(t, h.Patchbay("import", source, scope, "--replace", "typo", "--yes").Stderr, "no server named")
			h.Must(h.Patchbay("import", source, scope, "--replace", "a", "--yes"))
			kit.Equal(t, reachableInPi(h), "a: new")
		})
	}
}

func TestAHidingRuleReachesAnOverrideWrittenUnderATrustedParent(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	h.Global("a", kit.Stdio(t, "-tools", "x,wipe"))
	h.Must(h.Patchbay("trust", "--parent"))
	h.Must(h.Patchbay("set", "a", "-l", "--tool", "x=direct"))
	kit.Contains(t, h.Must(h.Patchbay("trust", "--forget")), "No decision was saved", "still trusted")
	elsewhere := *h
	elsewhere.Workspace = t.TempDir()
	h.Must(elsewhere.Patchbay("set", "a", "--tool", "wipe=hidden"))
	kit.Equal(t, reachableInPi(h), "a: x")
}
