package live

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

// restless returns a home whose window rests as soon as it loses the focus.
func restless(t *testing.T) *kit.Home {
	h := newHome(t)
	h.Env = h.Env.With("PATCHBAY_REST_AFTER=1ms")
	return h
}

// withPID returns an entry that writes its process ID to a file, and starts only while another file is missing.
func withPID(t *testing.T, pidFile, gate string) object {
	script := `while [ -e "$2" ]; do sleep 0.01; done; echo $$ > "$1"; exec "$0" -tools a,b`
	return object{"command": "/bin/sh", "args": []string{"-c", script, kit.FakeServer(t), pidFile, gate}}
}

func resting(w *kit.Window, id string) view.Card {
	return w.Card(id, "resting", func(card view.Card) bool { return card.RestingSince > 0 })
}

func TestServersRestWithoutTheFocusAndWakeUnseen(t *testing.T) {
	h := restless(t)
	pidFile, laterPID, gate, runs := h.Path("pid"), h.Path("later"), h.Path("gate"), h.Path("runs")
	entry := kit.With(withPID(t, pidFile, gate), "env", object{"TOKEN": "!echo run >> " + runs + "; echo a-token"})
	web := object{"url": kit.ServeHTTP(t).URL}
	h.Global("a", entry, "web", web)
	w := h.Open()
	w.State(globalA, view.Connected)
	w.State("global:web", view.Connected)
	first := kit.PID(t, pidFile)

	w.Feed.SetFocused(false)
	card := resting(w, globalA)
	kit.AwaitExit(t, first)
	kit.Equal(t, []any{card.State, card.ToolCount, card.LastSeen}, []any{view.Connected, 2, false})
	kit.Equal(t, w.Current().Cards["global:web"].RestingSince, 0)

	// The files are still followed. A new server is tried, and then rests too.
	h.Global("a", kit.With(entry, "description", "edited"), "web", web, "later", withPID(t, laterPID, gate))
	kit.Equal(t, resting(w, "global:later").ToolCount, 2)
	kit.AwaitExit(t, kit.PID(t, laterPID))
	kit.Equal(t, resting(w, globalA).Description, "edited")
	kit.Equal(t, kit.PID(t, pidFile), first)

	// While it is slow to wake, the card stays as it was.
	kit.Write(t, gate, "")
	w.Feed.SetFocused(true)
	kit.Equal(t, w.Current().Cards[globalA].State, view.Connected)
	kit.Equal(t, w.Current().Cards[globalA].RestingSince, card.RestingSince)
	kit.OK(t, os.Remove(gate))
	awake := w.Card(globalA, "awake", func(card view.Card) bool { return card.RestingSince == 0 })
	kit.Equal(t, awake.State, view.Connected)
	kit.Equal(t, kit.IsRunning(t, kit.PID(t, pidFile)), true)
	kit.Equal(t, strings.Count(kit.Read(t, runs), "run"), 1)
}

func TestAPreferenceKeepsServersRunning(t *testing.T) {
	h := restless(t)
	h.Global("a", kit.Stdio(t))
	w := h.Open()
	w.State(globalA, view.Connected)
	kit.OK(t, w.Preferences.SetKeepRunning(true))
	before := w.Current().Revision
	w.Feed.SetFocused(false)
	kit.Equal(
		t,
		w.Await("the time to rest", func(s kit.Screen) bool { return s.Revision > before }).Cards[globalA].RestingSince,
		0,
	)

	w.Feed.SetFocused(true)
	kit.OK(t, w.Preferences.SetKeepRunning(false))
	w.Feed.SetFocused(false)
	resting(w, globalA)
}

func TestRefreshRetriesOnlyWhatFailed(t *testing.T) {
	h := newHome(t)
	journal, late := kit.NewJournal(t), filepath.Join(h.Bin, "late")
	h.Global("a", kit.Stdio(t, "-record", journal.Path), "late", object{"command": late})
	w := h.Open()
	w.State(globalA, view.Connected)
	w.State("global:late", view.Failed)

	kit.OK(t, os.Symlink(kit.FakeServer(t), late))
	w.Feed.Refresh()
	w.State("global:late", view.Connected)
	w.State(globalA, view.Connected)
	kit.Equal(t, journal.Count("initialize"), 1)

	w.Feed.RestartAll()
	journal.Await(t, "initialize", 2)
}
