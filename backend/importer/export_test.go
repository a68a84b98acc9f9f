package importer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/tests/property"
)

func drawEntry(t *rapid.T) *jsonedit.Object {
	entry := jsonedit.NewObject()
	maybe := func(values []string, path ...string) {
		if value := rapid.SampledFrom(append([]string{""}, values...)).Draw(t, path[len(path)-1]); value != "" {
			putAt(entry, objectOf(t, `{"v": `+value+`}`).Get("v"), path...)
		}
	}
	values := []string{`"a b"`, `"${A}"`, `"$B"`, `"Bearer ${T}"`, `"x$${y}"`, `"a$$b"`, `"$!x"`, `"!op"`, `"é\"'"`}
	if rapid.Bool().Draw(t, "isHTTP") {
		entry.Set("url", "https://h/mcp?a=b")
		maybe(values, "headers", "Authorization")
		maybe(values, "headers", "X-A")
		maybe([]string{`"id"`}, "oauth", "clientId")
		maybe([]string{`"${S}"`, `"!op"`}, "oauth", "clientSecret")
		maybe([]string{`"read write"`}, "oauth", "scope")
		maybe([]string{`8080`}, "oauth", "callbackPort")
	} else {
		entry.Set("command", rapid.SampledFrom([]string{"x", "~/bin/x", "/My App/x"}).Draw(t, "command"))
		maybe([]string{`["-y", "a b", ""]`, `["~/d", "./e"]`, `["${A}", "$B", "{env:C}"]`, `["C:\\d", "'\""]`}, "args")
		maybe(values, "env", "A")
		maybe(values, "env", "B")
		maybe([]string{`"sub"`, `"~/d"`, `"/d"`}, "cwd")
	}
	maybe([]string{"false"}, "enabled")
	maybe([]string{"5", "0.5", "3000"}, "timeout")
	maybe([]string{`"direct"`, `"hidden"`}, "exposure")
	for _, pattern := range []string{"get", "set_x", "s*", "*"} {
		maybe([]string{`"hidden"`, `"direct"`}, "toolExposure", pattern)
	}
	return entry
}

// meaningOf returns, by field, what a server is really given.
func meaningOf(entry *jsonedit.Object) map[string]string {
	server, _ := pi.Validate("a", entry)
	home := pi.Agent{Home: machine.Home}.ExpandHome
	getenv := func(name string) string { return "(" + name + ")" }
	expanded := func(pairs []pi.Pair) map[string]string {
		values := map[string]string{"A": "(A)", "B": "(B)"} // which a server inherits
		for _, pair := range pairs {
			values[pair.Name], _ = pi.ExpandValue(pair.Value, getenv)
		}
		return values
	}
	var args []string
	for _, arg := range server.Args {
		args = append(args, home(arg))
	}
	return map[string]string{
		"command": home(server.Command),
		"args":    fmt.Sprintf("%q", args),
		"env":     fmt.Sprint(expanded(server.Env)),
		"cwd":     path.Clean(home(server.Cwd)),
		"url":     server.URL,
		"headers": fmt.Sprint(expanded(server.Headers)),
		"oauth":   fmt.Sprint(server.OAuth),
		"timeout": cmp.Or(jsonedit.Compact(entry.Get("timeout")), "none"),
		"enabled": fmt.Sprint(server.Enabled),
	}
}

func reimported(t *rapid.T, client *Client, snippet Snippet) Server {
	s := &source{machine: machine, client: client}
	var err error
	if client.dialect.isTOML {
		s.root, err = parseTOML([]byte(snippet.Text))
	} else {
		s.root = objectOf(t, snippet.Text)
	}
	servers, _ := s.convert()
	if err != nil || len(servers) != 1 || servers[0].Unusable != "" {
		t.Fatalf("%s cannot be imported: %v, %+v", snippet.Text, err, servers)
	}
	return servers[0]
}

func TestExportAndThenImportKeepsTheMeaningOrSaysWhyNot(t *testing.T) {
	for _, client := range Targets() {
		t.Run(client.ID, func(t *testing.T) {
			property.Check(t, func(t *rapid.T) {
				entry := drawEntry(t)
				snippet, err := machine.Export(client, jsonedit.NewObject().Set("a", entry))
				if err != nil {
					t.Fatal(err)
				}
				isNoted := func(field string) bool {
					return slices.ContainsFunc(snippet.Notes, func(note Note) bool { return note.Field == field })
				}
				back := reimported(t, client, snippet).Entry
				if isNoted("url") && back.Has("command") {
					for _, note := range snippet.Notes { // the bridge gets its headers through env
						snippet.Notes = append(
							snippet.Notes,
							Note{Field: strings.Replace(note.Field, "env", "headers", 1)},
						)
					}
					if back = withoutBridge(back); back == nil {
						t.Fatalf("%s is no plain use of the bridge", snippet.Text)
					}
				}
				for field, want := range meaningOf(entry) {
					holdsSecret := isNoted("secrets") && (field == "env" || field == "headers")
					if got := meaningOf(back)[field]; got != want && !isNoted(field) && !holdsSecret {
						t.Fatalf("%s came back as %s, not %s, from %s", field, got, want, snippet.Text)
					}
				}
				for _, tool := range []string{"get", "set_x", "say", "other"} {
					was, is := reachable(entry, tool), reachable(back, tool)
					mayDiffer := isNoted("toolExposure") || isNoted("enabled")
					mayReveal := mayDiffer && client.dialect.hide == nil
					if was != is && (!mayDiffer || (was == "" && !mayReveal)) {
						t.Fatalf("%s: %q became %q, through %s", tool, was, is, snippet.Text)
					}
				}
			})
		})
	}
}

func TestEachClientGetsItsOwnShapeAndNoSecret(t *testing.T) {
	entries := objectOf(t, `{"a": {"command": "x", "env": {"API_KEY": "hunter2-hunter2"}},
		"b": {"url": "https://h", "headers": {"Authorization": "Bearer ${T}"}, "toolExposure": {"wipe": "hidden"}}}`)
	for id, want := range map[string]string{
		"claude-code": `{"mcpServers":{"a":{"type":"stdio","command":"x","env":{"API_KEY":"${API_KEY}"}},` +
			`"b":{"type":"http","url":"https://h","headers":{"Authorization":"Bearer${T}"}}}}`,
		"claude-desktop": `{"mcpServers":{"a":{"command":"x","env":{"API_KEY":"<API_KEY>"}},"b":{"command":"npx",` +
			`"args":["-y","mcp-remote","https://h","--header","Authorization:${AUTHORIZATION_HEADER}"],` +
			`"env":{"AUTHORIZATION_HEADER":"Bearer<T>"}}}}`,
		"cursor": `{"mcpServers":{"a":{"command":"x","env":{"API_KEY":"${env:API_KEY}"}},` +
			`"b":{"url":"https://h","headers":{"Authorization":"Bearer${env:T}"}}}}`,
		"vscode": `{"servers":{"a":{"type":"stdio","command":"x","env":{"API_KEY":"${env:API_KEY}"}},` +
			`"b":{"type":"http","url":"https://h","headers":{"Authorization":"Bearer${env:T}"}}}}`,
		"codex": `[mcp_servers.a]command='x'env_vars=['API_KEY']` +
			`[mcp_servers.b]bearer_token_env_var='T'disabled_tools=['wipe']url='https://h'`,
		"opencode": `{"mcp":{"a":{"type":"local","command":["x"],"environment":{"API_KEY":"{env:API_KEY}"}},` +
			`"b":{"type":"remote","url":"https://h","headers":{"Authorization":"Bearer{env:T}"}}},` +
			`"tools":{"b_wipe":false}}`,
		"gemini": `{"mcpServers":{"a":{"command":"x","env":{"API_KEY":"${API_KEY}"}},` +
			`"b":{"httpUrl":"https://h","headers":{"Authorization":"Bearer${T}"},"excludeTools":["wipe"]}}}`,
		"zed": `{"context_servers":{"a":{"command":"x","args":[],"env":{"API_KEY":"<API_KEY>"}},` +
			`"b":{"url":"https://h","headers":{"Authorization":"Bearer<T>"}}},` +
			`"agent":{"tool_permissions":{"tools":{"mcp:b:wipe":{"default":"deny"}}}}}`,
	} {
		client, _ := Target(id)
		snippet, err := machine.Export(client, entries)
		if got := strings.Join(strings.Fields(snippet.Text), ""); err != nil || got != want {
			t.Errorf("%s: %v\n got %s\nwant %s", id, err, got, want)
		}
	}
}
