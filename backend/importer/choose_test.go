package importer

import (
	"fmt"
	"strings"
	"testing"

	"patchbay/backend/jsonedit"
	"patchbay/backend/view"
)

func pasted(t *testing.T, source, entries string) []Server {
	t.Helper()
	servers, err := machine.Paste(`{"mcpServers": ` + entries + `}`)
	if err != nil {
		t.Fatal(err)
	}
	for i := range servers {
		servers[i].Source = source
	}
	return servers
}

func always(action view.ImportAction) func(Server) view.ImportAction {
	return func(Server) view.ImportAction { return action }
}

func TestAServerIsRecognisedUnderAnyName(t *testing.T) {
	own := objectOf(t, `{
		"notes": {"command": "npx", "args": ["-y", "@acme/notes@1", "/d"], "env": {"API_KEY": "!op read x"}},
		"hosted": {"url": "https://h/mcp/", "headers": {"X-Team": "red"}},
		"a": {"command": "mine", "cwd": "sub", "protocol": "auto"},
		"skipped": {"command": "z", "exposure": "direct", "env": 1},
		"a-2": {"command": "theirs", "args": ["given"], "timeout": 9, "description": "Mine"}}`)
	for entries, want := range map[string]string{
		`{"n": {"command": "npx", "args": ["@acme/notes@2", "/d"]}}`:       "present notes [args env]",
		`{"n": {"command": "npx", "args": ["-y", "@acme/notes@1", "/e"]}}`: "new  []",
		`{"notes": {"command": "npx", "args": ["@acme/notes@2", "/d"]}}`:   "clash notes [args env]",
		`{"h": {"url": "https://h/mcp"}}`:                                  "present hosted [url headers]",
		`{"h": {"command": "mcp-remote", "args": ["https://h/mcp"]}}`:      "present hosted [command args url headers]",
		`{"h": {"url": "https://h/mcp", "headers": {"X-Team": "blue"}}}`:   "new  []",
		`{"a": {"command": "mine"}}`:                                       "present a []",
		`{"b": {"command": "mine", "env": {"A": "1"}}}`:                    "new  []",
		`{"skipped": {"command": "z"}}`:                                    "clash skipped [env]",
		`{"a": {"command": "theirs", "args": ["given"]}}`:                  "present a-2 []",
		`{"a-2": {"command": "theirs", "args": ["${ASKED}"]}}`:             "present a-2 []",
		`{"a": {"command": "mine", "excludeTools": ["x"]}}`:                "clash a [toolExposure]",
		`{"notes": {"command": "npx", "args": ["-y", "@acme/notes@1", "/d"],
			"env": {"API_KEY": "hunter2-hunter2"}}}`: "present notes []",
	} {
		item := Destination{Existing: own}.Choose(pasted(t, "", entries), always(""))[0]
		if got := fmt.Sprintf("%s %s %v", item.Status, item.Match, item.Differing); got != want {
			t.Errorf("%s is %s", entries, got)
		}
	}
}

func TestReplacingKeepsWhatIsTheUsersAndThenNothingDiffers(t *testing.T) {
	own := objectOf(t, `{"a": {"description": "Mine", "url": "https://old", "auth": {"provider": "p"}, "timeout": 9,
		"exposure": "direct", "toolExposure": {"w*": "hidden"}, "x-note": 1}}`)
	servers := pasted(t, "", `{"a": {"url": "https://new", "description": "Theirs", "includeTools": ["get", "wipe"]}}`)
	item := Destination{Existing: own}.Choose(servers, always(view.DoReplace))[0]
	const want = `{"description":"Mine","url":"https://new","timeout":9,"exposure":"direct",` +
		`"toolExposure":{"get":"direct","wipe":"hidden","*":"hidden"},"x-note":1}`
	if got := jsonedit.Compact(item.Entry); got != want {
		t.Errorf("got %s", got)
	}
	if fields := servers[0].Differences(item.Entry); fields != nil {
		t.Errorf("it still differs in %v", fields)
	}
}

func TestReplacingSendsNoStoredSecretToAnotherServer(t *testing.T) {
	own := objectOf(t, `{"a": {"url": "https://old", "headers": {"X-Api-Key": "!op read x"}}}`)
	servers := pasted(t, "", `{"a": {"url": "https://new", "headers": {"X-Api-Key": "hunter2-hunter2"}}}`)
	if got := jsonedit.Compact(
		Destination{Existing: own}.Choose(servers, always(view.DoReplace))[0].Entry,
	); strings.Contains(
		got,
		"op read",
	) {
		t.Errorf("got %s", got)
	}
}

func TestAProvidersCredentialNeverReachesAProjectsFile(t *testing.T) {
	const servers = `{"a": {"url": "https://h", "auth": {"provider": "p"}}}`
	project := Destination{Other: objectOf(t, servers), Project: "/code/app"}
	item := project.Choose(pasted(t, "", `{"a": {"url": "https://h"}}`), always(view.DoReplace))[0]
	if item.Action != view.DoReplace || item.Entry.Has("auth") {
		t.Errorf("got %s, %s", item.Action, jsonedit.Compact(item.Entry))
	}
	m, path := machineWith(t, "copy.json", `{"mcpServers": `+servers+`}`)
	if server := firstServer(t, m, path, Choices{Project: m.Workspace}); server.Unusable == "" {
		t.Error("it can be imported")
	}
}

func TestAServerInTwoSourcesArrivesOnceWithTheDenialsOfBoth(t *testing.T) {
	servers := append(
		pasted(t, "one", `{"a": {"command": "x", "excludeTools": ["get"]}, "b": {"command": "y"}}`),
		pasted(t, "two", `{"other": {"command": "x", "excludeTools": ["set"]}, "b": {"command": "z"}}`)...)
	items := Destination{}.Choose(servers, always(""))
	var fates []string
	for _, item := range items {
		fates = append(fates, fmt.Sprint(item.Status, " ", item.Actions))
	}
	if got := strings.Join(
		fates,
		", ",
	); got != "new [import skip], new [import skip], present [skip rename], clash [skip rename]" {
		t.Errorf("got %s", got)
	}
	if got := reachable(items[0].Entry, "get", "set", "list"); got != "list" {
		t.Errorf("%s are reachable", got)
	}
}

func TestAProjectsRelativePathIsWarnedOfElsewhere(t *testing.T) {
	m, path := machineWith(t, "app/.mcp.json", `{"a": {"command": "node", "args": ["srv.js"]}}`)
	servers := []Server{firstServer(t, m, path, Choices{})}
	if item := (Destination{}).Choose(servers, always(""))[0]; !strings.Contains(notesOf(item.Server), "srv.js") {
		t.Errorf("got %q", notesOf(item.Server))
	}
	if item := (Destination{Project: m.Workspace}).Choose(servers, always(""))[0]; item.Warnings != nil {
		t.Errorf("got %q", item.Warnings)
	}
}
