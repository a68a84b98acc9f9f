package imports_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func TestEverySourceIsImportedInOnePassWithItsDenials(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	h.Env = h.Env.With("CODEX_HOME=" + h.Path("moved"))
	const entry = `{"command": "FAKE", "args": ["-tools", "get,set,drop.all"]}`
	write(t, h,
		".cursor/mcp.json", `{"mcpServers": {"a": `+entry+`}}`,
		"./.cursor/cli.json", `{"permissions": {"deny": ["Mcp(a:set)"]}}`,
		".claude.json", `{"mcpServers": {"again": `+entry+`, "blocked": {"command": "FAKE", "args": ["-tools", "b"]}}}`,
		".claude/settings.json", `{"permissions": {"deny": ["mcp__again__drop_all"]}}`,
		"etc/claude-code/managed-settings.json", `{"deniedMcpServers": [{"serverName": "blocked"}]}`,
		"moved/config.toml", "[mcp_servers.c]\ncommand = 'FAKE'",
		".gemini/settings.json", "{",
		"./.mcp.json", `{"team": {"command": "FAKE", "args": ["-tools", "t"]}}`,
	)
	said := h.Must(h.Patchbay("import", "--all", "--yes"))
	kit.Contains(t, said, "already there, as again", "settings.json cannot be imported", "project is not trusted")
	kit.Equal(t, reachableInPi(h), "again: get; blocked:; c: echo")

	h.Trust(true)
	kit.Contains(
		t,
		h.Must(h.Patchbay("import", "--all", "--yes")),
		"Imported 1 server from Claude Code",
		h.ProjectConfig,
	)
	kit.Equal(t, reachableInPi(h), "again: get; blocked:; c: echo; team: t")
}

func TestThePreviewSaysWhatWouldFail(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	source := write(t, h, "./.vscode/mcp.json", `{"servers": {
		"script": {"command": "FAKE", "args": ["srv.js"]},
		"missing": {"command": "srv.exe"},
		"asks": {"url": "http://127.0.0.1:9/mcp", "headers": {"X-Key": "${input:key}"}}}}`)
	kit.Contains(t, h.Must(h.Patchbay("import", source)),
		"warning: It uses srv.js", "a Windows program", `"srv.exe" was not found`, "needs the variable KEY", "add -l")
}

func TestOffersBringAServerThatPiCanReach(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	url := kit.ServeHTTP(t, "-require", "X-Key: given").URL
	source := write(t, h, ".cursor/mcp.json", `{"mcpServers": {
		"old": {"type": "sse", "url": "`+strings.TrimSuffix(url, "/mcp")+`/sse", "headers": {"X-Key": "given"}},
		"far": {"command": "mcp-remote", "args": ["`+url+`?far", "--header", "X-Key:${H}"], "env": {"H": "given"}},
		"env": {"command": "FAKE", "args": ["-reveal", "A"], "envFile": ".env"}}}`,
		"./.env", "A='pa$s'")
	kit.Contains(t, h.Must(h.Patchbay("import", source)),
		"--offer old=try-http", "--offer old=mcp-remote", "--offer far=native-http", "--offer env=env-file")
	kit.Contains(t, h.Patchbay("import", source, "--offer", "env=try-http", "--yes").Stderr, "no offer")
	h.Must(h.Patchbay("import", source, "--yes",
		"--offer", "old=try-http", "--offer", "far=native-http", "--offer", "env=env-file"))
	kit.Equal(t, reachableInPi(h), "old: echo; far: echo; env: A=pa$s")
	kit.Equal(t, strings.Count(h.Must(h.Patchbay("import", source)), "already there"), 3)
}

func TestDriftIsNotedShownAndMended(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	h.Trust(true)
	h.Project("a", kit.With(kit.Stdio(t, "-tools", "old"), "description", "Mine", "timeout", 9))
	shared := write(
		t,
		h,
		"./.mcp.json",
		`{"a": {"command": "FAKE", "args": ["-tools", "new"], "description": "Theirs"}}`,
	)
	kit.Contains(t, h.Patchbay("doctor").Stdout, problem.SharedDrifted, "a differs in args")

	item := gjson.Get(h.Must(h.Patchbay("import", shared, "-l", "--replace", "a", "--json")), "servers.0")
	kit.Contains(t, item.Get("diff").Str, `-    "old"`, `+    "new"`)
	kit.Contains(t, h.Must(h.Patchbay("import", shared, "-l", "--replace", "a", "--yes")), "Updated a from Claude Code")
	written := gjson.Get(kit.Read(t, h.ProjectConfig), "mcpServers.a|@ugly").Raw
	kit.Equal(t, written, gjson.Get(item.Get("entry").Str, "@ugly").Raw)
	kit.Contains(t, written, `"description":"Mine"`, `"timeout":9`)
	kit.Equal(t, h.Must(h.Patchbay("doctor")), "No problems found.\n")
}

func TestAnExportWorksOnAnotherMachineAndHoldsNoSecret(t *testing.T) {
	h := kit.NewHome(t)
	h.Global(
		"a", kit.With(
			kit.Stdio(t, "-reveal", "API_KEY,B"),
			"env",
			kit.Object{"API_KEY": "hunter2-hunter2", "B": "wipe"},
			"toolExposure",
			kit.Object{"B=wipe": "hidden"},
		),
		"off", kit.With(kit.Stdio(t), "enabled", false),
	)
	for target, c := range map[string]struct{ path, reachable, note string }{
		"codex":  {".codex/config.toml", "a: API_KEY=given; off:", "Set API_KEY"},
		"gemini": {".gemini/settings.json", "a: API_KEY=given; off:", "Set API_KEY"},
		"vscode": {".config/Code/User/mcp.json", "a: API_KEY=given B=wipe", "will reach B=wipe"},
	} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			exported := h.Patchbay("export", "--for", target)
			kit.Lacks(t, exported.Stdout+exported.Stderr, "hunter2")
			kit.Contains(t, exported.Stderr, c.note)
			other := kit.NewHome(t)
			other.Env = other.Env.With("API_KEY=given")
			other.Must(other.Patchbay("import", write(t, other, c.path, exported.Stdout), "--yes"))
			kit.Equal(t, reachableInPi(other), c.reachable)
		})
	}
	kit.Contains(t, h.Patchbay("export", "--for", "emacs").Stderr, "claude-code")
	kit.Contains(t, h.Patchbay("export", "typo", "--for", "zed").Stderr, "no server named")
}
