package live

import (
	"os"
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestADisconnectedServerStaysSoUntilTheUserWantsIt(t *testing.T) {
	h := newHome(t)
	h.Global("a", kit.Stdio(t))
	h.Trust(true)
	w := h.Open()
	kit.OK(t, w.Servers.Disconnect(globalA))
	staysOff := func(id string) {
		t.Helper()
		w.Feed.Reread()
		kit.Equal(t, w.Current().Cards[id].Hold, view.HeldByUser)
	}

	must(w.Servers.Rename(globalA, "b"))
	staysOff("global:b")
	kit.OK(t, undo(w))
	staysOff(globalA)

	for _, halfSaved := range []func(){
		func() { kit.OK(t, os.Remove(h.Config)) },
		func() { h.Global("a", `{"command": 7}`) },
	} {
		halfSaved()
		w.Feed.Reread()
		h.Global("a", kit.Stdio(t, "-tools", "saved"))
		staysOff(globalA)
	}
	h.Global("outside", kit.Stdio(t, "-tools", "saved"))
	staysOff("global:outside")

	kit.OK(t, save(w, draft(w, "global:outside", "a", map[string]string{"args": "-tools\nedited"})))
	staysOff(globalA)
	moved := draft(w, globalA, "a", nil)
	moved.Scope = "project"
	kit.OK(t, save(w, moved))
	staysOff(projectA)
	must(w.Servers.Remove([]string{projectA}, false))
	kit.OK(t, undo(w))
	staysOff(projectA)

	adjust(w, projectA, view.Adjustment{Enabled: new(false)})
	adjust(w, projectA, view.Adjustment{Enabled: new(true)})
	w.State(projectA, "connected")
}

func TestAToolsMarkSurvivesARenameAndItsUndo(t *testing.T) {
	h := newHome(t)
	h.Global("a", kit.Stdio(t, "-tools", "read"))
	w := h.Open()
	w.State(globalA, "connected")
	kit.OK(t, save(w, draft(w, globalA, "a", map[string]string{"args": "-tools\nread,wipe"})))
	w.Card(globalA, "marked", func(card view.Card) bool { return card.ChangeCount == 1 })

	must(w.Servers.Rename(globalA, "b"))
	kit.Equal(t, w.State("global:b", "connected").ChangeCount, 1)
	kit.OK(t, undo(w))
	card := w.State(globalA, "connected")
	kit.Equal(t, card.ChangeCount, 1)

	kit.OK(t, w.Servers.Acknowledge(globalA, card.DetailStamp))
	must(w.Servers.Redo(0))
	kit.Equal(t, w.State("global:b", "connected").ChangeCount, 0)
}
