//go:build unix

package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func described(text string) object {
	return object{"command": "x", "enabled": false, "description": text}
}

func awaitDescription(w *kit.Window, id, text string) {
	w.Card(id, "described as "+text, func(card view.Card) bool { return card.Description == text })
}

func TestFoldersThatAreDeletedAndRecreatedAreFollowed(t *testing.T) {
	h := newHome(t)
	h.Trust(true)
	w := h.Open()
	for round := range size(5, 200) {
		text := fmt.Sprint("round ", round)
		kit.OK(t, os.RemoveAll(filepath.Dir(h.Workspace)))
		if round%2 == 1 { // else it is back before the window has looked
			w.Gone(projectA)
		}
		h.Project("a", described(text))
		awaitDescription(w, projectA, text)

		kit.Eventually(
			t,
			"the folder to go",
			func() bool { return os.RemoveAll(h.Path(".pi")) == nil },
		) // a reader may be locking in it
		if round%2 == 1 {
			w.Gone("global:b")
		}
		h.Global("b", described(text))
		h.Trust(true)
		awaitDescription(w, "global:b", text)
	}
}

func TestACheckoutThatSwapsTheProjectFolderIsFollowed(t *testing.T) {
	h := newHome(t)
	h.Project("a", kit.Stdio(t, "-pid-file", h.Path("pid")))
	h.Trust(true)
	w, folder := h.Open(), filepath.Dir(h.ProjectConfig)
	w.State(projectA, "connected")
	kit.Write(t, folder+".new/mcp.json", kit.Servers("a", kit.Stdio(t, "-tools", "swapped")))
	kit.OK(t, os.Rename(folder, folder+".old"))
	kit.OK(t, os.Rename(folder+".new", folder))
	kit.Contains(t, awaitApproval(w, projectA).Target, "swapped")
	kit.AwaitExit(t, kit.PID(t, h.Path("pid")))
	h.Project("a", described("in the new folder"))
	awaitDescription(w, projectA, "in the new folder")
}

func TestABurstOfSavesEndsOnTheLast(t *testing.T) {
	h := newHome(t)
	h.Global("steady", kit.Stdio(t, "-tools", "first"))
	w := h.Open()
	for save := range 1000 {
		write := map[bool]func(testing.TB, string, string){true: kit.Write, false: kit.Save}[save%2 == 0]
		write(t, h.Config, kit.Servers("a", kit.Stdio(t, "-tools", fmt.Sprint("tool", save))))
	}
	w.Card(
		globalA,
		"running the last save",
		func(card view.Card) bool { return card.State == "connected" && card.Chips[0].Name == "tool999" },
	)
	s := w.Current()
	kit.Equal(t, []any{s.Order, len(s.Notices)}, []any{[]string{globalA}, 0})
}

// A loaded machine can only make the wait longer, so its least length is safe to assert.
func TestACommandStartsOnlyOnceItsFileIsStill(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	w, entry := h.Open(), kit.Stdio(t, "-record", journal.Path)
	saving := time.Now()
	h.Global("a", entry)
	journal.Await(t, "start", 1)
	if waited := time.Since(saving); waited < 750*time.Millisecond {
		t.Errorf("it started %v after the save", waited)
	}
	w.State(globalA, "connected")
}

func TestTheStateFolderCanBeDeletedUnderAnOpenWindow(t *testing.T) {
	h := newHome(t)
	h.Global("a", kit.Stdio(t))
	w, state := h.Open(), h.Options().Store.Dir
	w.State(globalA, "connected")
	kit.OK(t, os.Rename(state, state+".first"))
	kit.Equal(t, must(w.Editor.Test(must(w.Editor.Open(globalA)))).Problem, nil)
	kit.OK(t, os.Rename(state, state+".second"))
	kit.OK(t, w.Servers.Reconnect(globalA))
	kit.Equal(
		t,
		w.Card(globalA, "settled", func(card view.Card) bool { return card.State != "connecting" }).Problem,
		nil,
	)
}
