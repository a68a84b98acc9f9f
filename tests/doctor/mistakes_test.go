package doctor_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func TestEachMistakeIsNamedAndMendedWhereItCanBe(t *testing.T) {
	url := kit.ServeHTTP(t).URL
	for name, c := range map[string]struct{ global, project, code, says, mended string }{
		"comment": {
			global: "// mine\n" + server(""),
			code:   problem.FileNotStrictJSON,
			says:   "comment at line 1",
			mended: `"a"`,
		},
		"trailing comma": {
			global: server(","),
			code:   problem.FileNotStrictJSON,
			says:   "trailing comma",
			mended: `"a"`,
		},
		"UTF-16": {
			global: inUTF16(server(",")),
			code:   problem.FileUTF16,
			says:   "UTF-16",
			mended: `"a"`,
		},
		"streamableHttp": {
			global: `{"mcpServers": {"a": {"type": "streamableHttp", "url": "URL"}}}`,
			code:   problem.EntryInvalid,
			says:   "Pi's word",
			mended: `"type": "http"`,
		},
		"doubled": {
			global: `{"mcpServers": ` + server("") + `}`,
			code:   problem.WrongTopLevel,
			says:   "twice",
			mended: `"a"`,
		},
		"tools": {
			global: server(`, "tools": ["echo"]`),
			code:   problem.ForeignField,
			says:   "tools",
			mended: `"*": "hidden"`,
		},
		"empty": {
			global: " ",
			code:   problem.FileEmpty,
			says:   "empty",
			mended: "mcpServers",
		},
		"cut short": {
			global: `{"mcpServers": {`,
			code:   problem.FileSyntax,
			says:   "line 1, column 17",
		},
		"servers": {
			global: `{"servers": {"a": {"command": "fake", "disabled": true}}}`,
			code:   problem.WrongTopLevel,
			says:   "servers",
			mended: `{"mcpServers": {"a": {"command": "fake", "enabled": false}}}`,
		},
		"disabled": {
			global: server(`, "disabled": true`),
			code:   problem.ForeignField,
			says:   "not switched off",
			mended: `"enabled": false`,
		},
		"includeTools": {
			global: server(`, "includeTools": ["echo"]`),
			code:   problem.ForeignField,
			says:   "includeTools",
			mended: `{"echo": "codemode", "*": "hidden"}`,
		},
		"excludeTools": {
			global: server(`, "excludeTools": ["echo"]`),
			code:   problem.ForeignField,
			says:   "excludeTools",
			mended: `{"echo": "hidden"}`,
		},
		"directTools": {
			global: server(`, "directTools": true`),
			code:   problem.ForeignField,
			says:   "directTools",
			mended: `"exposure": "direct"`,
		},
		"timeoutMs": {
			global: server(`, "timeoutMs": 9500`),
			code:   problem.ForeignField,
			says:   "timeoutMs",
			mended: `"timeout": 9.5`,
		},
		"misspelt": {
			global: server(`, "exposre": "direct"`),
			code:   problem.MisspeltKey,
			says:   "slip",
			mended: `"exposure": "direct"`,
		},
		"milliseconds": {
			global: server(`, "timeout": 30000`),
			code:   problem.TimeoutUnit,
			says:   "counts seconds",
			mended: `"timeout": 30}`,
		},
		"long timeout": {
			global: server(`, "timeout": 2000000`),
			code:   problem.TimeoutUnit,
			says:   "counts seconds",
		}, // mended twice, it would be 2
		"two env blocks": {
			global: server(`, "environment": {"B": "${PATH}"}, "env": {"A": "1"}`),
			code:   problem.ForeignField,
			says:   "environment",
			mended: `{"A": "1", "B": "${PATH}"}`,
		},
		"two values": {
			global: server(`, "env": {"A": "1"}, "environment": {"A": "2"}`),
			code:   problem.ForeignField,
			says:   "environment",
		},
		"two transports": {
			global: server(`, "serverUrl": "http://127.0.0.1:9/mcp"`),
			code:   problem.ForeignField,
			says:   "serverUrl",
		},
		"hidden server": {
			global: server(`, "directTools": true, "exposure": "hidden"`),
			code:   problem.ForeignField,
			says:   "directTools",
		},
		"hidden tool": {
			global: server(`, "toolExposure": {"e*": "hidden"}, "directTools": ["echo"]`),
			code:   problem.ForeignField,
			says:   "directTools",
		},
		"envFile": {
			global: server(`, "envFile": ".env"`),
			code:   problem.ForeignField,
			says:   "reads no .env",
		},
		"stdio headers": {
			global: server(`, "headers": {"A": "b"}`),
			code:   problem.ForeignField,
			says:   "headers",
		},
		"bare variable": {
			global: server(`, "args": ["-tools", "$HOME/x"]`),
			code:   problem.VariableIgnored,
			says:   "args",
			mended: `"~/x"`,
		},
		"env: variable": {
			global: server(`, "env": {"A": "${env:HOME}"}`),
			code:   problem.VariableIgnored,
			says:   "another client",
			mended: `"${HOME}"`,
		},
		"repeated name": {
			global: `{"mcpServers": {"a": {"command": "x"}, "a": {"command": "fake"}}}`,
			code:   problem.RepeatedKey,
			says:   "only the last",
		},
		"no section": {
			global: `{"a7": {"command": "fake"}}`,
			code:   problem.WrongTopLevel,
			says:   "outside",
			mended: "{\n  \"mcpServers\": {\n    \"a7\": {",
		},
		"mcp section": {
			global: `{"mcp": {"servers": {"a": {"command": "fake"}}}}`,
			code:   problem.WrongTopLevel,
			says:   "mcp",
			mended: "{\n  \"mcpServers\": {\n    \"a\": {",
		},
		"mcp inputs": {
			global: `{"mcp": {"inputs": [], "servers": {"a": {"command": "fake"}}}}`,
			code:   problem.WrongTopLevel,
			says:   "mcp",
		},
		"moved literals": {
			global: `{"servers": {"a": {"command": "fake", "env": {"Q": "!exit 1"}}}}`,
			code:   problem.WrongTopLevel,
			says:   "servers",
		},
		"moved variables": {
			global: `{"servers": {"a": {"command": "fake", "env": {"Q": "${HOME}"}, "note": 1}}}`,
			code:   problem.WrongTopLevel,
			says:   "servers",
			mended: `"${HOME}"}, "note": 1}`,
		},
		"a mount": {
			global: server(`, "args": ["-tools", "$HOME/a:$HOME/a"]`),
			code:   problem.VariableIgnored,
			says:   "args",
		},
		"variable": {
			global: server(`, "args": ["${DIR}"]`),
			code:   problem.VariableIgnored,
			says:   "args",
		},
		"dead rule": {
			global: server(`, "toolExposure": {"gone_*": "hidden"}`),
			code:   problem.DeadRule,
			says:   "matches none",
		},
		"shadowed rule": {
			global: server(`, "toolExposure": {"e*": "direct", "ec*": "hidden"}`),
			code:   problem.DeadRule,
			says:   "never applies",
		},
		"model's name": {
			global: server(`, "toolExposure": {"mcp__a__echo": "hidden"}`),
			code:   problem.DeadRule,
			says:   "own name",
			mended: `{"echo": "hidden"}`,
		},
		"no tools": {
			global: server(`, "args": ["-tools", ""]`),
			code:   problem.NoTools,
			says:   "offers no tools",
		},
		"failed listing": {
			global: server(`, "args": ["-fail", "tools/list=-32603"]`),
			code:   problem.ListingFailed,
			says:   "failed to list",
		},
		"missing folder": {
			global: server(`, "cwd": "/nope"`),
			code:   problem.FolderMissing,
			says:   "/nope",
		},
		"joined command": {
			global: `{"mcpServers": {"a": {"command": "fake -tools 'x y'"}}}`,
			code:   problem.ArgumentsInCommand,
			says:   "args",
			mended: `["-tools", "x y"]`,
		},
		"project secret": {
			project: server(`, "env": {"API_KEY": "hunter2-hunter2"}`),
			code:    problem.SecretInProject,
			says:    "API_KEY",
		},
		"un-hiding": {
			global:  server(`, "args": ["-tools", "read,write"], "toolExposure": {"write": "hidden"}`),
			project: `{"mcpServers": {"a": {"toolExposure": {"read": "direct"}}}}`,
			code:    problem.OverrideUnhides,
			says:    "write",
			mended:  `{"read": "direct", "write": "hidden"}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := home(t)
			path, original := "", ""
			for _, file := range [][2]string{{h.Config, c.global}, {h.ProjectConfig, c.project}} {
				if file[1] != "" {
					path, original = file[0], strings.ReplaceAll(file[1], "URL", url)
					kit.Write(t, path, original)
				}
			}
			result := h.Patchbay("doctor", "--json")
			kit.Equal(t, result.Status, 1)
			kit.Equal(t, gjson.Get(result.Stdout, "findings.#.code|@ugly").Raw, `["`+c.code+`"]`)
			kit.Contains(t, gjson.Get(result.Stdout, "findings.0").Raw, c.says)
			kit.Lacks(t, result.Stdout, "hunter2", `"remedy": ""`)

			h.Patchbay("doctor", "--fix") // with no answer to its question
			kit.Equal(t, kit.Read(t, path), original)
			fixed := h.Patchbay("doctor", "--fix", "--yes")
			if c.mended == "" {
				kit.Equal(t, []any{fixed.Status, kit.Read(t, path)}, []any{1, original})
				return
			}
			kit.Contains(t, h.Must(fixed), "kept a backup in", "No problems found")
			kit.Contains(t, kit.Read(t, path), c.mended)
			h.Must(h.Pi("mcp", "list"))
		})
	}
}
