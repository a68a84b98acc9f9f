package importer

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/tests/property"
)

var machine = Machine{
	Home:      "/home/u",
	Workspace: "/code/app",
	Getenv:    func(name string) string { return map[string]string{"SET": "1"}[name] },
}

func TestPasteReadsEachForm(t *testing.T) {
	const npx = `{"command":"npx","args":["-y","@acme/mcp-server-notes@2"]`
	for text, want := range map[string]string{
		`{"mcpServers": {"a": {"command": "x"}}}`:                                `a {"command":"x"}`,
		"Add this:\r\n```jsonc\r\n\"a\": {\"command\": \"x\"}, // hi\r\n```":     `a {"command":"x"}`,
		`{“a”: {“url”: “https://h/mcp”, “type”: “http”}}`:                        `a {"url":"https://h/mcp"}`,
		`{"command": "x", "description": "the “best”"}`:                          `x {"command":"x","description":"the “best”"}`,
		"\"mcpServers\": {\n...\n\"a\": {\"command\": \"x\"}}":                   `a {"command":"x"}`,
		`{"servers": {"a": {"command": "x", "env": {"K": "${input:api-key}"}}}}`: `a {"command":"x","env":{"K":"${API_KEY}"}}`,
		"[mcp_servers.a]\ncommand = 'x'\ntool_timeout_sec = 90":                  `a {"command":"x","timeout":90}`,
		" https://mcp.sentry.dev/mcp ":                                           `sentry {"url":"https://mcp.sentry.dev/mcp"}`,
		"$ A='pa$word' B=$SET npx -y \\\n @acme/mcp-server-notes@2":              `notes ` + npx + `,"env":{"A":"pa$$word","B":"${SET}"}}`,
		`X='!rm' node ~/srv/index.js "My Notes" <your-key> C:\Users\me`:          `srv {"command":"node","args":["~/srv/index.js","My Notes","<your-key>","C:\\Users\\me"],"env":{"X":"$!rm"}}`,
		"pi mcp add a --exposure direct --env 'K=!op read' -- x --flag":          `a {"command":"x","args":["--flag"],"env":{"K":"!op read"},"exposure":"direct"}`,
		`claude mcp add -t http a https://h/mcp -H "Authorization: Bearer $T"`:   `a {"url":"https://h/mcp","headers":{"Authorization":"Bearer ${T}"}}`,
		`claude mcp add a -s user -e K=v -- x -e`:                                `a {"command":"x","args":["-e"],"env":{"K":"v"}}`,
		`claude mcp add-json a '{"command":"x"}'`:                                `a {"command":"x"}`,
		`codex mcp add a --url https://h/mcp --bearer-token-env-var T`:           `a {"headers":{"Authorization":"Bearer ${T}"},"url":"https://h/mcp"}`,
	} {
		servers, err := machine.Paste(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := servers[0].Name + " " + jsonedit.Compact(servers[0].Entry); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPasteRefusesWhatItWouldHaveToRun(t *testing.T) {
	for _, text := range []string{"", "a | b", "a && b", "x $(id)", "x `id` y", "x > file", `{"a": `, "{}", strings.Repeat("x", maxPaste+1)} {
		if servers, err := machine.Paste(text); err == nil {
			t.Errorf("%.20q gave %v", text, servers)
		}
	}
}

func checkUsable(t rapid.TB, servers []Server) {
	for _, server := range servers {
		if _, invalid := pi.Validate(
			"name",
			server.Entry,
		); invalid != nil && server.Unusable == "" &&
			server.Questions == nil {
			t.Fatalf("%s is offered, but: %v", jsonedit.Compact(server.Entry), invalid)
		}
	}
}

func FuzzPaste(f *testing.F) {
	for _, seed := range []string{`"a": {"command": ["x"], "excludeTools": ["b*"]}`, "A=1 x $B", "[mcp_servers.a]\nurl='http://h'", "claude mcp add a x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if servers, err := machine.Paste(text); err == nil && !strings.Contains(text, "pi") {
			checkUsable(t, servers)
		}
	})
}

func FuzzImport(f *testing.F) {
	f.Add([]byte(`{"mcpServers": {"a": {"httpUrl": "https://h", "timeout": 5000, "headers": {"A": "$B"}}}}`), 6)
	f.Fuzz(func(t *testing.T, content []byte, which int) {
		s := &source{machine: machine, client: clients[uint(which)%uint(len(clients))]}
		var err error
		if s.root, err = s.parseJSON("", content); err == nil && !s.client.IsPi {
			servers, _ := s.convert(nil)
			checkUsable(t, servers)
		}
	})
}

func TestToolListsKeepTheirMeaningUnderAnyExposure(t *testing.T) {
	patterns := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "ab", "b", "a*", "*b", "*"}), 0, 3)
	property.Check(t, func(t *rapid.T) {
		allowed, denied, hasAllowlist := patterns.Draw(
			t,
			"allowed",
		), patterns.Draw(
			t,
			"denied",
		), rapid.Bool().
			Draw(t, "hasAllowlist")
		entry := jsonedit.NewObject().Set("command", "x").Set("excludeTools", jsonedit.List(denied))
		if hasAllowlist {
			entry.Set("includeTools", jsonedit.List(allowed))
		}
		server, _ := pi.Validate("a", machine.Migrate("a", entry).Entry.Set("exposure", "direct"))
		for _, tool := range []string{"a", "ab", "b", "c"} {
			if got, want := server.Decider()(
				tool,
			).Exposure != pi.Hidden, (!hasAllowlist || covers(allowed, tool)) &&
				!covers(denied, tool); got != want {
				t.Fatalf("%s reachable: %v, with %v", tool, got, server.Rules)
			}
		}
	})
}
