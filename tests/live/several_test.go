package live

import (
	"path/filepath"
	"testing"

	"patchbay/backend/pi"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestAChangeAndItsReverseReachNoOtherProject(t *testing.T) {
	h := newHome(t)
	h.Global("a", kit.With(kit.Stdio(t), "enabled", false), "b", kit.Stdio(t))
	h.Project("a", `{"enabled": true, "exposure": "direct"}`, "b", `{"enabled": false}`)
	h.Trust(true)
	files := func() string { return kit.Read(t, h.Config) + kit.Read(t, h.ProjectConfig) }
	before := files()
	w := h.Open()
	must := func(_ view.Done, err error) { kit.OK(t, err) }

	must(w.Servers.Adjust("global:a", view.Adjustment{Exposure: pi.Codemode}))
	must(w.Servers.Adjust("global:a", view.Adjustment{Exposure: pi.Direct}))
	must(w.Servers.AdjustAll([]string{"global:a", "global:b"}, view.Adjustment{Enabled: new(false)}))
	must(w.Servers.AdjustAll([]string{"global:a", "global:b"}, view.Adjustment{Enabled: new(true)}))
	must(w.Servers.Adjust("global:b", view.Adjustment{Enabled: new(false)}))
	kit.Equal(t, files(), before)
}

func TestAChangeOfTwoValuesSaysWhichOneTheProjectKeeps(t *testing.T) {
	h := newHome(t)
	h.Global("a", kit.Stdio(t), "b", kit.With(kit.Stdio(t), "enabled", false))
	h.Project("a", `{"exposure": "hidden"}`, "b", `{"enabled": false}`)
	h.Trust(true)
	w := h.Open()
	said := func(id string, enabled bool) string {
		done, err := w.Servers.Adjust(id, view.Adjustment{Where: view.InGlobal, Enabled: &enabled, Exposure: pi.Direct})
		kit.OK(t, err)
		return done.Message + " " + done.Notes[0].Text
	}
	kit.Contains(t, said("global:a", false), "but only partly in this project.", "own exposure for a wins")
	kit.Contains(t, said("global:b", true), "but only partly in this project.", "own switch for b wins")
}

func TestAChipThatReachesTheModelComesBeforeTheHidden(t *testing.T) {
	h := newHome(t)
	entry := kit.With(kit.Stdio(t, "-tools", "a,b,c,d,e,f,g,h,i,j,k"), "exposure", "hidden")
	h.Global("a", kit.With(entry, "toolExposure", object{"k": "direct"}))
	card := h.Open().State("global:a", view.Connected)
	kit.Equal(t, card.Chips[0].Name, "k")
	kit.Equal(t, card.Chips[1].Name, "a")
	kit.Equal(t, card.ExposedCount, 1)
}

func TestSeveralServersChangeWithOneUndo(t *testing.T) {
	h := newHome(t)
	const url = "http://127.0.0.1:9/mcp"
	h.Global("a", kit.Stdio(t), "b", kit.Stdio(t), "web", kit.Object{"url": url, "enabled": false})
	h.Project("b", `{"enabled": true}`)
	h.Trust(true)
	signIns := filepath.Join(h.Agent, "mcp-auth.json")
	signIn := object{"serverUrl": url, "tokens": object{"access_token": "kept-token"}}
	kit.Write(t, signIns, kit.JSON(object{"mcp__web|" + url: signIn}))
	files := func() string { return kit.Read(t, h.Config) + kit.Read(t, h.ProjectConfig) }
	before := files()
	w := h.Open()

	done, err := w.Servers.AdjustAll([]string{"global:a", "global:b"}, view.Adjustment{Enabled: new(false)})
	kit.OK(t, err)
	w.State("global:a", view.Disabled)
	w.State("global:b", view.Disabled)
	_, err = w.Servers.Undo(done.UndoID)
	kit.OK(t, err)
	kit.Equal(t, files(), before)

	done, err = w.Servers.Remove([]string{"global:a", "global:b", "global:web"}, false)
	kit.OK(t, err)
	kit.Equal(t, done.Message, "Removed a, b and web.")
	kit.Contains(t, kit.JSON(done.Notes), "The sign-in for web", "is kept")
	kit.Contains(t, kit.Read(t, signIns), "kept-token")
	w.Gone("global:b")
	_, err = w.Servers.Undo(done.UndoID)
	kit.OK(t, err)
	kit.Equal(t, files(), before)
}

func TestTheHistoryOutlastsTheDemoAndNamesOnlyWhatChanged(t *testing.T) {
	h := newHome(t)
	h.Global("a", `{"command": "x"}`, "off", `{"command": "x", "enabled": false}`)
	before := kit.Read(t, h.Config)
	w := h.Open()
	disable := view.Adjustment{Enabled: new(false)}
	own, err := w.Servers.AdjustAll([]string{"global:a", "global:off"}, disable)
	kit.OK(t, err)
	undo := func(id int) string {
		done, err := w.Servers.Undo(id)
		kit.OK(t, err)
		return done.Message
	}

	kit.OK(t, w.Workspaces.SetDemo(true))
	kit.Equal(t, len(w.Servers.RecentChanges()), 0)
	sample, err := w.Servers.AdjustAll([]string{"global:notes"}, disable)
	kit.OK(t, err)
	kit.Equal(t, undo(own.UndoID), "There is nothing to undo.")

	kit.OK(t, w.Workspaces.SetDemo(false))
	kit.Equal(t, len(w.Servers.RecentChanges()), 1)
	kit.Equal(t, undo(sample.UndoID), "There is nothing to undo.")
	kit.Equal(t, undo(0), "Undone: Disabled a.")
	kit.Equal(t, kit.Read(t, h.Config), before)
}
