//go:build unix

package faults

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"patchbay/backend/keychain"
	"patchbay/backend/plan"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

// canary returns the secret for one place. Each has its own ending, so that
// knowing it from one place cannot hide a leak from another.
func canary(place string) string { return "c4n4ry7x9" + place + "0k1q2w3" }

var anyCanary = regexp.MustCompile(`.{0,60}c4n4ry.{0,30}`)

// search fails if values hold a canary, and returns them as text.
func search(t *testing.T, where string, values ...any) string {
	t.Helper()
	text := kit.JSON(values)
	for _, leak := range anyCanary.FindAllString(text, 3) {
		t.Errorf("%s shows a secret: %s", where, leak)
	}
	return text
}

// startParrot returns the URL of a server that refuses each request, and quotes its credentials.
func startParrot(t *testing.T) string {
	parrot := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		refusal := fmt.Sprint("refused ", r.URL, r.Header.Values("X-Key"), r.Header.Values("Authorization"))
		http.Error(w, refusal, http.StatusForbidden)
	}))
	t.Cleanup(parrot.Close)
	return parrot.URL
}

// plant gives secrets to servers that say them back in every way they can.
func plant(t *testing.T, h *kit.Home) {
	var told []string
	for _, place := range []string{"env", "arg", "flag", "command", "variable", "inherited"} {
		told = append(told, canary(place))
	}
	all := strings.Join(told, " ")
	h.Env = append(h.Env, "SERVICE_TOKEN="+canary("inherited"), "PLAIN="+canary("variable"))
	kit.Write(t, h.Path("vault"), canary("command"))
	kit.Write(t, h.Path("tools"), kit.JSON([]object{
		{
			"name":        "echo",
			"title":       all,
			"description": all,
			"inputSchema": object{
				"type":       "object",
				"properties": object{"key": object{"type": "string", "title": all, "description": all}},
			},
		},
	}))
	kit.Write(t, filepath.Join(h.Agent, "mcp.log"), "2026-01-01T00:00:00.000Z [a] info "+all+"\n")
	talker := func(name string, flags ...string) object {
		kit.Script(
			t,
			h.Path(name),
			"#!/bin/sh\nexec "+kit.FakeServer(
				t,
			)+" -stderr 'error: "+all+"' -banner '"+all+"' '"+strings.Join(
				flags,
				"' '",
			)+"'",
		)
		return object{
			"command": h.Path(name), "args": []string{"--api-key", canary("arg"), "--token=" + canary("flag")},
			"env": object{"API_KEY": canary("env"), "FETCHED": "!cat ~/vault", "PASSED": "${PLAIN}"},
		}
	}
	parrot := startParrot(t)
	kit.Write(t, filepath.Join(h.Agent, "mcp-auth.json"), kit.JSON(object{"mcp__signed|" + parrot + "/mcp": object{
		"serverUrl":         parrot + "/mcp",
		"clientInformation": object{"client_id": "id", "client_secret": canary("registered")},
		"tokens": object{
			"access_token":  canary("access"),
			"refresh_token": canary("refresh"),
			"token_type":    "Bearer",
		},
	}}))
	h.Global(
		"a",
		talker(
			"talks",
			"-tools-file",
			h.Path("tools"),
			"-reply",
			`tools/call={"content":[{"type":"text","text":"`+all+`"}]}`,
			"-send",
			`{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"`+all+`"}}`,
		),
		"dies",
		talker("dies", "-exit", "1"),
		"web",
		object{
			"url":     parrot + "/" + canary("path") + "/mcp?key=" + canary("query"),
			"headers": object{"X-Key": canary("header"), "Authorization": "Bearer " + canary("bearer")},
		},
		"password",
		object{"url": "http://me:" + canary("password") + "@" + kit.DeadAddress(t)},
		"signed",
		object{"url": parrot + "/mcp", "oauth": object{"clientId": "id", "clientSecret": canary("client")}},
		"fetch",
		object{"command": "x", "env": object{"KEY": "!false --password " + canary("script")}},
		"line",
		object{"command": "no-such-program --token " + canary("line")},
		"slips",
		object{"command": "x", "enabled": false, "evn": object{"API_KEY": canary("misspelt")}, "timeout": 30000},
		"invalid",
		object{"args": 7, "env": []string{"API_KEY=" + canary("invalid")}},
		"replaced",
		object{"command": "x", "env": object{"API_KEY": canary("replaced")}},
	)
	h.Project("replaced", object{"command": "x", "enabled": false, "env": object{"API_KEY": canary("project")}})
	h.Trust(true)
}

// searchWindow searches everything that the window can ask for, and returns it.
func searchWindow(t *testing.T, w *kit.Window) string {
	s := w.Await(
		"every server to settle",
		func(s kit.Screen) bool { return !strings.Contains(kit.JSON(s.Cards), `"connecting"`) },
	)
	doctor, findings := w.Doctor, w.Doctor.Findings("")
	seen := search(t, "the snapshot", s) + search(t, "the doctor", findings, doctor.Diagnostics("")) +
		search(t, "a view", w.Context.Heaviest(1<<30), w.Projects.Grid(), w.Imports.Sources(), w.Feed.Search("echo"))
	search(t, "the palette", w.Feed.FindTools("echo"))
	for _, finding := range findings {
		if finding.Fix != "" {
			preview, err := doctor.PreviewFix([]string{finding.ID})
			seen += search(t, "the fix "+finding.Fix, preview, w.Explain(err))
		}
	}
	for id := range s.Cards {
		draft := must(w.Editor.Open(id))
		trial, err := w.Editor.Test(draft)
		seen += search(t, "the editor of "+id, draft, w.Editor.Review(draft), trial, w.Explain(err)) +
			search(
				t,
				"the pane of "+id,
				must(w.Servers.Details(id, view.InProject)),
				must(w.Servers.Log(id, 0)),
				must(w.Servers.PiLog(id)),
			) +
			search(t, "sharing "+id, must(w.Servers.Share(id, false)), must(w.Servers.Share(id, true)))
	}
	return seen
}

func searchCommands(t *testing.T, h *kit.Home, lines ...string) (seen string) {
	for _, line := range lines {
		seen += search(t, "patchbay "+line, h.Patchbay(strings.Fields(line)...))
	}
	return seen
}

// searchState searches Patchbay's own files. Backups are whole copies, so they must be private instead.
func searchState(t *testing.T, h *kit.Home) (seen string) {
	kit.OK(t, filepath.WalkDir(h.Options().Store.Dir, func(path string, entry fs.DirEntry, err error) error {
		if kit.OK(t, err); must(entry.Info()).Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private", path)
		}
		if !entry.IsDir() && filepath.Base(filepath.Dir(path)) != "backups" {
			seen += search(t, path, kit.Read(t, path))
		}
		return nil
	}))
	return seen
}

func TestNoSecretOfAServerIsShownOrKept(t *testing.T) {
	const mask = "••••••"
	h := newHome(t)
	plant(t, h)
	w := h.Open()
	w.State(globalA, "connected")
	kit.Contains(
		t,
		searchWindow(t, w),
		"error: "+mask,
		"refused /"+mask,
		"[Bearer "+mask+"]",
		"info: "+mask,
		"--password "+mask,
		`"Rename it"`,
	)
	runner := w.Runner
	runner.Attach(globalA, false)
	called := must(runner.Call("echo", "{}"))
	inWorkbench := []any{
		must(runner.Tools()),
		must(runner.Form("echo")),
		called,
		must(runner.Raw(called.ID)),
		must(runner.Trace(called.ID, 0)),
		must(runner.Log(globalA, 0)),
		runner.History(globalA),
	}
	kit.Contains(t, search(t, "the workbench", inWorkbench...), mask)
	w.Close()
	kit.Contains(t, searchCommands(
		t,
		h,
		"list",
		"list --json",
		"doctor",
		"doctor --json",
		"context",
		"context --json",
		"call dies echo",
		"call web echo",
		"login web",
		"login signed --no-browser",
		"doctor --fix --yes",
	), "refused /"+mask)
	kit.Contains(t, searchState(t, h), mask)
}

func TestNoKeyInTheKeychainIsShownOrKept(t *testing.T) {
	h := kit.NewHome(t)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", h.StartKeyring().Address) // the library knows only the process's own bus
	kit.OK(t, os.Symlink(kit.CLI(t), filepath.Join(h.Bin, "patchbay-cli")))
	kit.Script(t, h.Path("talks"), "#!/bin/sh\nexec "+kit.FakeServer(t)+` -stderr "error: $API_KEY"`)
	talker := func(place string) object {
		return object{"command": h.Path("talks"), "env": object{"API_KEY": canary(place)}}
	}
	h.Global(
		"a", kit.With(talker("moved"), "timeout", 30000),
		"web", object{
			"url":     startParrot(t),
			"headers": object{"Authorization": "Bearer " + canary("bearer")},
			"oauth":   object{"clientId": "id", "clientSecret": canary("client")},
		},
	)
	kit.Write(t, h.Path("other.json"), kit.Servers("imported", talker("imported")))
	searchCommands(t, h, "doctor --fix --yes", "secret move web", "import --keychain --yes "+h.Path("other.json"),
		"add added --keychain --env API_KEY="+canary("added")+" -- "+h.Path("talks"))

	options := h.Options()
	options.Keychain = keychain.System{}
	w := kit.Open(t, options)
	search(t, "a move", must(w.Keys.Move([]string{globalA})), must(w.Keys.Set("A_API_KEY", canary("replaced"))))
	draft := must(w.Editor.Open(""))
	draft.Name = "typed"
	draft.Fields["command"] = h.Path("talks")
	draft.Fields["env"] = "API_KEY=" + canary("typed")
	draft.Keys.ByDefault = true
	search(t, "a save", w.Editor.Review(draft).Keys, must(w.Editor.Save(draft, false)))
	kit.Equal(t, len(must(w.Keys.List())), 6)
	kit.Contains(t, searchWindow(t, w), "error: ••••••", "refused / [] [••••••]")
	_, inUse := w.Keys.Delete("A_API_KEY", false)
	search(t, "the list", must(w.Keys.List()), w.Explain(inUse), must(w.Keys.Delete("A_API_KEY", true)))
	w.Close()
	searchCommands(t, h, "list", "doctor --json", "doctor --offline", "secret list", "secret list --json")

	kit.Equal(t, len(must(os.ReadDir(options.Store.Backups()))), 1)
	kit.OK(t, os.Remove(h.Path("other.json")))
	kit.Equal(t, h.Run("grep", "-rl", "c4n4ry", h.Dir).Stdout, "") // not even in a backup
}

func TestNoSecretOfABrokenFileIsShownOrKept(t *testing.T) {
	t.Parallel()
	entry := `{"command": "x", "enabled": false, "env": {"API_KEY": "` + canary("broken") + `"}}`
	for name, content := range map[string]string{
		"cut short":      `{"mcpServers": {"a": ` + entry,
		"unquoted":       `{"mcpServers": {"a": {"env": {"API_KEY": ` + canary("bare") + `}}}}`,
		"trailing comma": `{"mcpServers": {"a": ` + entry + `,}}`,
		"commented out": "{\"mcpServers\": {\n// \"a\": " + entry + "\n" +
			"// the old key was " + canary("remark") + "\n// \"PASSWORD\": \"c4n4ry\"\n}}",
		"wrong section": `{"servers": {"a": ` + entry + `},}`,
		"repeated name": `{"mcpServers": {"a": ` + entry + `, ` +
			`"a": {"command": "x", "enabled": false, "timeout": 30000}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			h := kit.NewHome(t)
			kit.Write(t, h.Config, content)
			kit.Write(t, filepath.Join(h.Agent, "mcp-auth.json"), `{"a": {"tokens": {"access_token": "`+canary("token"))
			w := h.Open()
			kit.Contains(t, searchWindow(t, w), "Pi cannot read")
			w.Close()
			searchCommands(t, h, "list", "add b -- x", "import "+h.Config, "doctor --fix --yes")
			searchState(t, h)
		})
	}
}

func TestNoSecretOfAnImportOrAnUntrustedProjectIsShown(t *testing.T) {
	h := newHome(t)
	files := map[string]string{
		".cursor/mcp.json": kit.Servers(
			"a",
			object{
				"command": "x",
				"args":    []string{"--key", canary("arg")},
				"env":     object{"KEY": canary("env"), "PASSWORD": "!" + canary("escaped") + "$"},
				"apiKey":  canary("dropped"),
			},
			"b",
			object{
				"type": "sse",
				"url":  "http://127.0.0.1/?token=" + canary("url"),
				"auth": object{"CLIENT_SECRET": canary("client")},
			},
		),
		".claude.json": kit.Servers(
			"c",
			object{"command": "x", "env": object{"API_KEY": "${UNSET:-" + canary("default") + "}"}},
		),
		".codex/config.toml": "[mcp_servers.d]\nurl = 'http://127.0.0.1/'\nhttp_headers = { X-Key = '" + canary(
			"toml",
		) + "' }",
		"broken.toml": "[mcp_servers.e]\nkey = " + canary("bare"),
	}
	h.Project("own", object{"command": "x", "env": object{"API_KEY": canary("peek")}})
	w := h.Open()
	kit.Contains(t, search(t, "the trust question", must(w.Workspaces.Peek())), "API_KEY")
	must(w.Workspaces.Decide(h.Workspace, view.TrustWindow))
	for name, content := range files {
		kit.Write(t, h.Path(name), content)
		for _, scope := range []string{"global", "project"} {
			preview, err := w.Imports.Preview(view.ImportRequest{Path: h.Path(name), Scope: plan.Scope(scope)})
			search(t, "the preview of "+name, preview, w.Explain(err))
			kit.Equal(t, len(preview.Servers) > 0, name != "broken.toml")
		}
		searchCommands(t, h, "import", "import "+h.Path(name), "import --json "+h.Path(name))
	}
	w.Close()
	searchState(t, h)
}
