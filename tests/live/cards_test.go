package live

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestALauncherWaitsForTheLoginShell(t *testing.T) {
	h := newHome(t)
	kit.Script(t, h.Path("tools/server"), "#!/bin/sh\nexec "+kit.FakeServer(t)+` -tools "$FROM_RC"`)
	kit.Write(t, h.Path("moved/mcp.json"), kit.Servers("a", `{"command": "server"}`))
	kit.Write(
		t,
		h.Path(".profile"),
		`echo Hi; until [ -e go ]; do sleep 0.02; done; `+
			`export PATH="$HOME/tools:$PATH" FROM_RC=rc PI_CODING_AGENT_DIR="$HOME/moved"`,
	)
	options := h.Options()
	options.LoginShell = true
	w := kit.Open(t, options)
	kit.Equal(t, w.Screen().Ready, false)
	saved := make(chan error)
	go func() { saved <- save(w, newDraft(w, "b")) }()
	kit.Write(t, h.Path("go"), "")
	kit.OK(t, <-saved)
	kit.Equal(t, w.State(globalA, "connected").Chips[0].Name, "rc")
	kit.Equal(t, must(w.Servers.Details(globalA, view.InProject)).Program, h.Path("tools/server"))
	kit.Equal(t, kit.Exists(h.Config), false)
}

func TestAMalformedEntryHasACardAndCanBeMended(t *testing.T) {
	h := newHome(t)
	h.Global("a", kit.Stdio(t), "b", `{"args": 7}`)
	w := h.Open()
	w.State(globalA, "connected")
	kit.Problem(t, w.State("global:b", "failed").Problem, problem.EntryInvalid, "command")
	kit.OK(t, save(w, draft(w, "global:b", "b", map[string]string{"command": kit.FakeServer(t)})))
	w.State("global:b", "connected")
}

func TestSlowServersHoldUpNoOther(t *testing.T) {
	h := newHome(t)
	entries := []any{"silent", kit.Stdio(t, "-hang", "initialize", "-pid-file", h.Path("pid"))}
	for i := range 20 {
		// They wait for every step below, which on a loaded machine can outlast the default timeout.
		slow := kit.With(kit.Stdio(t, "-wait-for", h.Path("go")), "timeout", 600)
		entries = append(entries, fmt.Sprint("slow", i), slow)
	}
	h.Global(append(entries, "a", kit.Stdio(t, "-banner", "Hello", "-stderr-bytes", "20000000"))...)
	w := h.Open()
	w.State(globalA, "connected")
	if lines := must(w.Servers.Log(globalA, 0)); len(lines) == 0 || len(kit.JSON(lines)) > 2<<20 {
		t.Errorf("the log has %d lines", len(lines))
	}
	w.State("global:slow19", "connecting")
	pid := kit.PID(t, h.Path("pid"))
	kit.OK(t, w.Servers.Disconnect("global:silent"))
	held(w, "global:silent", "user")
	kit.AwaitExit(t, pid)
	kit.Write(t, h.Path("go"), "")
	for i := range 20 {
		w.State(fmt.Sprint("global:slow", i), "connected")
	}
}

func TestOnlyALaunchChangeRestartsAServer(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	entry := kit.Stdio(t, "-tools", "read,write", "-record", journal.Path)
	h.Global("a", entry)
	w := h.Open()
	w.State(globalA, "connected")
	adjust(w, globalA, view.Adjustment{Exposure: "hidden", Rules: []view.Rule{{Pattern: "read", Exposure: "direct"}}})
	kit.Equal(t, w.State(globalA, "connected").ExposedCount, 1)
	h.Global("a", kit.With(entry, "description", "New"))
	kit.Equal(
		t,
		w.Card(globalA, "described", func(card view.Card) bool { return card.Description == "New" }).State,
		"connected",
	)

	kit.Write(t, h.Config, `{"mcpServers":{"a":`)
	w.Await(
		"a notice",
		func(s kit.Screen) bool { return len(s.Notices) == 1 && s.Notices[0].Problem.Code == problem.FileSyntax },
	)
	kit.Equal(t, w.State(globalA, "connected").LastGood, true)
	kit.Problem(t, save(w, newDraft(w, "b")), problem.FileSyntax, "ine 1", "column")
	kit.Equal(t, kit.Read(t, h.Config), `{"mcpServers":{"a":`)
	kit.Equal(t, journal.Count("start"), 1)

	h.Global("a", kit.With(entry, "env", object{"A": "b"}))
	journal.Await(t, "start", 2)
	kit.Equal(t, w.State(globalA, "connected").LastGood, false)
}

func TestReconnectEndsTheOldProcessFirstAndQuitEndsTheLast(t *testing.T) {
	h := newHome(t)
	h.Global(
		"a",
		object{
			"command": "sh",
			"args": []string{
				"-c",
				`mkdir ~/lock || exit 9; sleep 100 & echo $! >~/child; "$0"; rmdir ~/lock`,
				kit.FakeServer(t),
			},
		},
	)
	w := h.Open()
	w.State(globalA, "connected")
	first := kit.PID(t, h.Path("child"))
	kit.OK(t, w.Servers.Reconnect(globalA))
	w.State(globalA, "connected")
	kit.Equal(t, kit.IsRunning(t, first), false)
	w.Close()
	kit.AwaitExit(t, kit.PID(t, h.Path("child")))
}

func TestACrashShowsItsCodeAndLastWords(t *testing.T) {
	h := newHome(t)
	h.Global(
		"a",
		kit.Stdio(t, "-stderr", "out of cheese", "-exit", "7", "-exit-when", h.Path("die"), "-wait-for", h.Path("go")),
	)
	kit.Write(t, h.Path("go"), "")
	w := h.Open()
	w.State(globalA, "connected")
	kit.OK(t, os.Rename(h.Path("go"), h.Path("die"))) // a restart then waits, so the card stays
	kit.Problem(t, w.State(globalA, "disconnected").Problem, problem.Exited, "code 7", "out of cheese")
}

func TestAKeyIsMaskedEverywhere(t *testing.T) {
	const key = "fake-Hunter2x"
	h := newHome(t)
	h.Global(
		"a",
		kit.With(kit.Stdio(t, "-exit", "1", "-stderr", "bad key "+key), "env", object{"API_KEY": key}),
		"b",
		object{
			"url":     kit.ServeHTTP(t, "-require", "X-Key: other").URL + "?key=" + key,
			"headers": object{"Authorization": "Bearer " + key},
		},
	)
	w := h.Open()
	for _, id := range []string{globalA, "global:b"} {
		card, d := w.State(id, "failed"), must(w.Editor.Open(id))
		kit.Lacks(
			t,
			kit.JSON(
				[]any{
					card,
					d,
					w.Editor.Review(d),
					must(w.Editor.Test(d)),
					must(w.Servers.Details(id, view.InProject)),
					must(w.Servers.Log(id, 0)),
				},
			),
			key,
		)
		kit.Contains(t, w.Editor.Reveal(d, true).Entry, key)
	}
	kit.Lacks(t, h.Patchbay("list").Stdout+h.Patchbay("list", "--json").Stdout, key)
	kit.OK(t, save(w, draft(w, globalA, "a", map[string]string{"description": "New"})))
	kit.Equal(t, strings.Count(kit.Read(t, h.Config), key), 4)
}

func TestAServersTextIsInertAndSearchable(t *testing.T) {
	h := newHome(t)
	h.Global("a", kit.Stdio(t, "-tools", "wipe\x1b[2J\u202e<img src=x>"), "b", kit.Stdio(t, "-count", "3"))
	w := h.Open()
	chip := w.State(globalA, "connected").Chips[0]
	tool := must(w.Servers.Details(globalA, view.InProject)).Tools[0]
	shown := chip.Name + tool.Description + h.Must(h.Patchbay("list"))
	kit.Lacks(t, shown, "\x1b", "\u202e")
	kit.Contains(t, shown, "<img src=x>")
	w.State("global:b", "connected")
	matches := w.Feed.Search("SEARCH repository")
	kit.Equal(t, []any{len(matches), matches[0].ID, matches[0].ToolCount}, []any{1, "global:b", 1})
}
