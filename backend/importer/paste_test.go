package importer

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
)

var machine = Machine{
	Home:      "/home/u",
	Workspace: "/code/app",
	Getenv:    func(name string) string { return map[string]string{"SET": "1"}[name] },
}

// A paste is some text, and the name and the entry of its first server.
type paste struct{ text, want string }

func expectPastes(t *testing.T, pastes []paste) {
	t.Helper()
	for _, c := range pastes {
		servers, err := machine.Paste(c.text)
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
			continue
		}
		if got := servers[0].Name + " " + jsonedit.Compact(servers[0].Entry) + servers[0].Unusable; got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestPasteReadsSnippets(t *testing.T) {
	expectPastes(t, []paste{
		{`{"mcpServers": {"a": {"command": "x"}}}`, `a {"command":"x"}`},
		{`{"mcpServers": {"mcpServers": {"a": {"command": "x"}}}}`, `a {"command":"x"}`},
		{"Add this:\r\n```jsonc\r\n\"a\": {\"command\": \"x\"}, // hi\r\n```", `a {"command":"x"}`},
		{`{“a”: {“url”: “https://h/mcp”, “type”: “http”}}`, `a {"url":"https://h/mcp"}`},
		{`{"command": "x", "description": "the “best”"}`, `x {"command":"x","description":"the “best”"}`},
		{"\"mcpServers\": {\n...\n\"a\": {\"command\": \"x\"}}", `a {"command":"x"}`},
		{
			`{"servers": {"a": {"command": "x", "env": {"K": "${input:api-key}"}}}}`,
			`a {"command":"x","env":{"K":"${API_KEY}"}}`,
		},
		{"[mcp_servers.a]\ncommand = 'x'\ntool_timeout_sec = 90", `a {"command":"x","timeout":90}`},
	})
}

func TestPasteReadsAddresses(t *testing.T) {
	expectPastes(t, []paste{
		{" https://mcp.acme.dev/mcp ", `acme {"url":"https://mcp.acme.dev/mcp"}`},
		{`"https://mcp.acme.dev/mcp?a=1&b=$c",`, `acme {"url":"https://mcp.acme.dev/mcp?a=1&b=$c"}`},
		{`<https://mcp.acme.dev/mcp>`, `acme {"url":"https://mcp.acme.dev/mcp"}`},
		{"mcp.acme.dev", `acme {"url":"https://mcp.acme.dev"}`},
		{"api.acme.dev/v1/mcp", `acme {"url":"https://api.acme.dev/v1/mcp"}`},
		{"localhost:3000/mcp", `local {"url":"http://localhost:3000/mcp"}`},
		{"'127.0.0.1:3000'", `local {"url":"http://127.0.0.1:3000"}`},
		{".venv/bin/notes", `notes {"command":".venv/bin/notes"}`},
	})
}

func TestPasteReadsALineAsAShellWould(t *testing.T) {
	expectPastes(t, []paste{
		{
			"$ A='pa$word' B=$SET npx -y \\\n @acme/mcp-server-notes@2",
			`notes {"command":"npx","args":["-y","@acme/mcp-server-notes@2"],"env":{"A":"pa$$word","B":"${SET}"}}`,
		},
		{
			`X='!rm' node ~/srv/index.js "My Notes" <your-key> C:\Users\me`,
			`srv {"command":"node","args":["~/srv/index.js","My Notes","<your-key>","C:\\Users\\me"],` +
				`"env":{"X":"$!rm"}}`,
		},
		{
			`P=~/x srv --dir=$HOME/c $HOME/d D=~/e '~x' $(pwd)/f`,
			`srv {"command":"srv","args":["--dir=/home/u/c","~/d","D=/home/u/e","~x","./f"],"env":{"P":"/home/u/x"}}`,
		},
		{
			`srv <path/to/dir> "Bearer <your token>" --at=<a.b>`,
			`srv {"command":"srv","args":["<path/to/dir>","Bearer <your token>","--at=<a.b>"]}`,
		},
	})
}

func TestPasteReadsEachClientsAddCommand(t *testing.T) {
	expectPastes(t, []paste{
		{
			"pi mcp add a --exposure direct --env 'K=!op read' --env P=~/x -- x --dir=$HOME/c",
			`a {"command":"x","args":["--dir=/home/u/c"],"env":{"K":"!op read","P":"/home/u/x"},"exposure":"direct"}`,
		},
		{
			`claude mcp add -t http a https://h/mcp -H "Authorization: Bearer $T" "X-B: c"`,
			`a {"headers":{"Authorization":"Bearer ${T}","X-B":"c"},"url":"https://h/mcp"}`,
		},
		{`claude mcp add a -s user -e K=v -- x -e B=2`, `a {"env":{"K":"v"},"command":"x","args":["-e","B=2"]}`},
		{`claude mcp add a node srv.js --scope user`, `a {"command":"node","args":["srv.js"]}`},
		{`claude mcp add a uvx pkg -s user -e KEY=v`, `a {"env":{"KEY":"v"},"command":"uvx","args":["pkg"]}`},
		{`claude mcp add a -e A=1 B=2 -- srv`, `a {"env":{"A":"1","B":"2"},"command":"srv"}`},
		{
			`claude mcp add --env=A=1 a npx -y p --url u`,
			`a {"env":{"A":"1"},"command":"npx","args":["-y","p","--url","u"]}`,
		},
		{
			`claude mcp add a -e FILE=$HOME/m.jsonl -e P=~/x -- srv`,
			`a {"env":{"FILE":"/home/u/m.jsonl","P":"/home/u/x"},"command":"srv"}`,
		},
		{
			`claude mcp add --client-id i --client-secret --callback-port 8080 a localhost:1/mcp`,
			`a {"oauth":{"clientId":"i","callbackPort":8080},"url":"http://localhost:1/mcp"}`,
		},
		{`claude mcp add -t http a https://<your-host>/mcp`, `a {"url":"https://<your-host>/mcp"}`},
		{`claude mcp add-json a '{"command":"x"}' -s user`, `a {"command":"x"}`},
		{
			`codex mcp add a --url https://h/mcp --bearer-token-env-var T`,
			`a {"url":"https://h/mcp","headers":{"Authorization":"Bearer ${T}"}}`,
		},
		{`codex mcp add a srv --env A=1`, `a {"command":"srv","args":["--env","A=1"]}`},
		{
			`gemini mcp add a srv --port 1 --timeout 5000 --exclude-tools x,y`,
			`a {"timeout":5,"command":"srv","args":["--port","1"],"toolExposure":{"x":"hidden","y":"hidden"}}`,
		},
	})
}

func TestPasteCarriesTheScopeThatACommandNames(t *testing.T) {
	for text, want := range map[string]plan.Scope{
		"claude mcp add a x --scope project": plan.Project,
		"claude mcp add a x --scope=user":    plan.Global,
		"pi mcp add -l a x":                  plan.Project,
		"claude mcp add a -- x -s project":   "",
	} {
		if servers, err := machine.Paste(text); err != nil || servers[0].Scope != want {
			t.Errorf("%s gave %v, %v", text, servers, err)
		}
	}
}

func TestTypedJSONIsAnEntryOrASnippet(t *testing.T) {
	for text, want := range map[string]string{
		`{"command": "x", "env": {"A": "!b"}, "x": 1}`:      ` {"command":"x","env":{"A":"!b"},"x":1}`,
		`{"enabled": false}`:                                ` {"enabled":false}`,
		`{"mcpServers": {"a": {"command": "x"}}}`:           `a {"command":"x"}`,
		`"a": {"command": "x"}`:                             `a {"command":"x"}`,
		`{"a": {"command": "x"}, "b": {"command": "y"}}`:    "That holds 2 servers",
		`{"a": {"type": "sse", "url": "https://h/events"}}`: "It uses the legacy SSE",
		`[]`: "The entry must be",
	} {
		server, err := machine.Typed(text)
		got := server.Name + " " + jsonedit.Compact(server.Entry)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %s", text, got)
		}
	}
}

func TestSplitKeepsWhatTheEntryHas(t *testing.T) {
	for entry, want := range map[string]string{
		`{"command":"x -y 'a b'","args":["c"]}`:           `{"command":"x","args":["-y","a b","c"]}`,
		`{"command":"x -y","args":["-y"]}`:                `{"command":"x","args":["-y"]}`,
		`{"command":"A=1 B='$b' ~/x","env":{"A":"mine"}}`: `{"command":"~/x","env":{"A":"mine","B":"$$b"}}`,
		`{"command":"x --in=$HOME/a"}`:                    `{"command":"x","args":["--in=/home/u/a"]}`,
	} {
		if got := jsonedit.Compact(machine.Split(objectOf(t, entry))); got != want {
			t.Errorf("%s gave %s", entry, got)
		}
	}
	if split := machine.Split(objectOf(t, `{"command":"cd a && x"}`)); split != nil {
		t.Errorf("got %s", jsonedit.Compact(split))
	}
}

func TestPasteRefusesWhatItWouldHaveToRun(t *testing.T) {
	tooLong := strings.Repeat("x", maxPaste+1)
	for _, text := range []string{"", "a | b", "a && b", "x $(id)", "x `id` y", "x > file", `{"a": `, "{}", tooLong} {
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
	for _, seed := range []string{
		`"a": {"command": ["x"], "excludeTools": ["b*"]}`,
		"A=1 x $B",
		"[mcp_servers.a]\nurl='http://h'",
		"claude mcp add a x",
	} {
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
		if s.root, err = s.parseJSON("", content); err == nil && !s.client.isPi {
			servers, _ := s.convert()
			checkUsable(t, servers)
		}
	})
}
