//go:build unix

package faults

import (
	"path/filepath"
	"testing"
	"time"

	"patchbay/backend/safefile"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

// trustedWindow returns a window on a project whose server b has been let run.
func trustedWindow(t *testing.T) (h *kit.Home, w *kit.Window, pull func()) {
	h = newHome(t)
	h.Global("other", off)
	h.Project("b", kit.Stdio(t, "-tools", "known"))
	h.Trust(true)
	return h, h.Open(), func() {
		h.Project("a", kit.Stdio(t, "-tools", "pulled"), "b", kit.Stdio(t, "-tools", "known"))
	}
}

func onlyThePulledEntryWaits(t *testing.T, w *kit.Window) {
	t.Helper()
	w.Feed.Reread()
	w.State("project:b", "connected")
	kit.Equal(t, w.Current().Cards[projectA].Hold, "approval")
}

func TestUndoDoesNotApproveAnEntry(t *testing.T) {
	_, w, pull := trustedWindow(t)
	pull()
	must(w.Servers.Remove([]string{projectA}, false))
	must(w.Servers.Remove([]string{"project:b"}, false))
	must(w.Servers.Undo(0))
	must(w.Servers.Undo(0))
	onlyThePulledEntryWaits(t, w)
}

func TestAnEditDoesNotApproveWhatArrivesDuringIt(t *testing.T) {
	h, w, pull := trustedWindow(t)
	release := must(safefile.Lock{Path: h.Config + ".lock", Stale: time.Second}.Acquire(t.Context()))
	edited := make(chan error, 1)
	go func() { edited <- errorOf(w.Servers.Adjust("global:other", view.Adjustment{Exposure: "direct"})) }()
	kit.Eventually(
		t,
		"the edit to wait for the lock",
		func() bool { return len(must(filepath.Glob(filepath.Join(h.Agent, ".mcp.json.*")))) > 0 },
	)
	pull()
	release()
	kit.OK(t, <-edited)
	onlyThePulledEntryWaits(t, w)
}

func TestABrokenTrustStoreDoesNotApproveAnEntryOnceMended(t *testing.T) {
	h, w, pull := trustedWindow(t)
	pull()
	awaitApproval(w, projectA)
	kit.Save(t, h.TrustStore, "{")
	w.Gone(projectA)
	h.Trust(true)
	onlyThePulledEntryWaits(t, w)
}
