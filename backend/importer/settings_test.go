package importer

import (
	"strings"
	"testing"
)

// A denial is a server named a, one more file, the tools that stay reachable, and part of what the preview says.
type denial struct{ path, content, reachable, says string }

func expectDenials(t *testing.T, source, servers string, denials []denial) {
	t.Helper()
	for _, c := range denials {
		m, path := machineWith(t, source, servers, c.path, c.content)
		server := firstServer(t, m, path, Choices{})
		got := reachable(server.Entry, "get", "set", "drop.all")
		if got != c.reachable || !strings.Contains(notesOf(server), c.says) {
			t.Errorf("%s\nleaves %q reachable, not %q, and says: %s", c.content, got, c.reachable, notesOf(server))
		}
	}
}

const (
	oneServer  = `{"mcpServers": {"a": {"command": "x", "args": ["y"]}}}`
	everything = "get set drop.all"
)

func TestClaudeCodesDenialsAreCarried(t *testing.T) {
	const own, managed = ".claude/settings.json", "etc/claude-code/managed-settings.json"
	expectDenials(t, ".claude.json", oneServer, []denial{
		{own, `{"permissions": {"deny": ["Bash(rm *)", "mcp__ab", "mcp__a__set"]}}`, "get drop.all", own},
		{own, `{"permissions": {"deny": ["mcp__a__drop_all"]}}`, "get set", "may hide more"},
		{own, `{"permissions": {"deny": ["mcp__a"]}}`, "", "all of its tools"},
		{"app/.claude/settings.local.json", `{"permissions": {"deny": ["mcp__*__?et"]}}`, "drop.all", "local"},
		{managed, `{"deniedMcpServers": [{"serverName": "a"}]}`, "", "switches it off"},
		{own, `{"deniedMcpServers": [{"serverCommand": ["x", "y"]}]}`, "", "switches it off"},
		{own, `{"deniedMcpServers": [{"serverCommand": ["x"]}, {"serverUrl": "*"}]}`, everything, ""},
		{managed, `{"allowedMcpServers": []}`, "", "switches it off"},
		{managed, `{"allowedMcpServers": [{"serverName": "a"}, {"serverUrl": "https://h/*"}]}`, everything, ""},
		{managed, `{"allowedMcpServers": [{"serverName": "a"}, {"serverCommand": ["z"]}]}`, "", "switches it off"},
		{own, `{"permissions": {"deny": [`, "", "cannot be read"},
		{own, "\n", everything, ""},
		{own, `{"permissions": {"deny": [` + strings.Repeat(`"mcp__a__x*", `, maxPatterns+1) + `""]}}`, "", "limit"},
	})
}

func TestGeminisDenialsAreCarried(t *testing.T) {
	const policy = ".gemini/policies/mine.toml"
	rule := func(decision, fields string) string {
		return "[[rule]]\ndecision = '" + decision + "'\n" + strings.ReplaceAll(fields, "; ", "\n") + "\n"
	}
	expectDenials(t, ".gemini/settings.json", oneServer, []denial{
		{"app/.gemini/settings.json", `{"tools": {"exclude": ["set", "mcp_b_get"]}}`, "get drop.all", "some"},
		{"app/.gemini/settings.json", `{"excludeTools": ["a__get", "mcp_a_drop.all"]}`, "set", "some"},
		{"etc/gemini-cli/settings.json", `{"mcp": {"allowed": ["b"]}}`, "", "switches it off"},
		{policy, rule("deny", "mcpName = 'a'; toolName = ['get', 'set']"), "drop.all", "mine.toml"},
		{policy, rule("deny", "mcpName = '*'; toolName = 'set'"), "get drop.all", ""},
		{policy, rule("deny", "toolName = 'mcp_*_set'"), "get drop.all", ""},
		{
			policy,
			rule("deny", "mcpName = 'b'") + rule("deny", "toolName = 'get'") + rule("deny", "commandPrefix = 'rm'"),
			everything,
			"",
		},
		{
			policy,
			rule("deny", "mcpName = 'a'; priority = 1") + rule("ask_user", "toolName = 'mcp_a_get'; priority = 2"),
			"get",
			"",
		},
		{policy, rule("allow", "mcpName = 'a'; toolName = 'get'") + rule("deny", "mcpName = 'a'"), "", "all of its"},
		{policy, rule("deny", "mcpName = 'a'; toolName = 'set'; argsPattern = 'x'"), "get drop.all", "in some cases"},
		{
			policy,
			rule("deny", "mcpName = 'a'") + rule("allow", "mcpName = 'a'; modes = ['yolo']; priority = 9"),
			"",
			"",
		},
	})
	const listed = `{"mcpServers": {"a": {"command": "x", "includeTools": ["get(query)", "*"]}}}`
	expectDenials(t, ".gemini/settings.json", listed, []denial{{"other", "", "get", "no wildcard"}})
}

func TestOpenCodesDenialsAreCarried(t *testing.T) {
	const own, project = ".config/opencode/opencode.jsonc", "app/.opencode/opencode.json"
	const server = `{"mcp": {"a": {"type": "local", "command": ["x"]}}`
	expectDenials(t, ".config/opencode/opencode.json", server+"}", []denial{
		{own, `{"permission": {"a_*": "deny", "a_get": "allow", "a_set": "ask"}}`, "get set", "some"},
		{own, `{"permission": {"a_get": "allow", "*": "deny"}}`, "", "all of its"},
		{own, `{"permission": {"a_get": "deny", "*": "allow", "bash": "deny"}}`, everything, ""},
		{own, `{"permission": "deny"}`, "", ""},
		{own, `{"tools": {"a_*": false}, "permission": {"a_set": {"*": "allow"}}}`, "set", ""},
		{project, `{"permission": {"a_set": {"*": "deny"}}}`, "get drop.all", ""},
		{project, `{"permission": {"a_?et": "deny"}}`, "drop.all", "may hide more"},
		{project, `{"permission": {"*": "deny", "a_?et": "allow"}}`, "", "no ?"},
		{project, `{"permission": {"a_drop_all": "deny"}}`, "get set", "stand for a dot"},
		{project, `{"agent": {"review": {"permission": {"a_set": "deny"}}}}`, "get drop.all", `"review"`},
		{project, `{"tools": {"a*": false}, "agent": {"build": {"tools": {"a_get": true}}}}`, "get", ""},
		{project, `{"mcp": {"a": {"enabled": false}}}`, "", "switches it off"},
	})
	expectDenials(t, ".config/opencode/opencode.json", server+`, "permission": {"a_set": "deny"}}`, []denial{
		{project, `{"permission": {"*": "allow"}, "agent": {"build": {"tools": {"*": true}}}}`, "get drop.all", ""},
	})
}

func TestZedsDenialsAreCarried(t *testing.T) {
	const own = ".config/zed/settings.json"
	const getOnly = `"context_servers": {"a": {"tools": {"get": true, "set": false}}}`
	permissions := func(text string) string { return `{"agent": {"tool_permissions": ` + text + `}}` }
	expectDenials(t, "app/.zed/settings.json", `{"context_servers": {"a": {"command": "x"}}}`, []denial{
		{
			own,
			permissions(`{"tools": {"mcp:a:set": {"default": "deny"}, "mcp:b:get": {"default": "deny"}}}`),
			"get drop.all",
			"",
		},
		{own, permissions(`{"default": "deny", "tools": {"mcp:a:get": {"default": "confirm"}}}`), "get", ""},
		{
			own,
			permissions(`{"tools": {"mcp:a:set": {"always_deny": [{"pattern": "x"}]}}}`),
			"get drop.all",
			"some input",
		},
		{own, `{"agent": {"profiles": {"write": {` + getOnly + `}}}}`, "get drop.all", `"write"`},
		{own, `{"agent": {"profiles": {"write": {"enable_all_context_servers": false, ` + getOnly + `}}}}`, "get", ""},
		{own, `{"agent": {"default_profile": "mine", "profiles": {"mine": {` + getOnly + `}}}}`, "get", `"mine"`},
	})
}

func TestCursorsAndCodexsDenialsAreCarried(t *testing.T) {
	expectDenials(t, ".cursor/mcp.json", oneServer, []denial{
		{
			".cursor/cli-config.json",
			`{"permissions": {"deny": ["Shell(rm)", "Mcp(a:set)", "Mcp(b:get)"]}}`,
			"get drop.all",
			"",
		},
		{"app/.cursor/cli.json", `{"permissions": {"deny": ["Mcp(*:drop*)"]}}`, "get set", "cli.json"},
		{"app/.cursor/cli.json", `{"permissions": {"deny": ["Mcp(a)"]}}`, "", "all of its"},
	})
	expectDenials(t, ".codex/config.toml", "[mcp_servers.a]\ncommand = 'x'\ndisabled_tools = ['get']", []denial{
		{"app/.codex/config.toml", "[mcp_servers.a]\nenabled_tools = ['get', 'set']", "set", "config.toml"},
	})
}
