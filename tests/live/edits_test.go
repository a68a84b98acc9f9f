package live

import (
	"os"
	"strings"
	"testing"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestEditsKeepEveryOtherByteAndUndoInTurn(t *testing.T) {
	const head = "\ufeff{\r\n\t\"mcpServers\": {\r\n\t\t\"a\": {\r\n\t\t\t\"command\": \"x\",\r\n" +
		"\t\t\t\"args\": [\"My Notes\", \"\", \" x\", \"a\\nb\"],\r\n\t\t\t\"x-note\": 1.0\r\n\t\t}"
	const tail = "\r\n\t}\r\n}"
	h := newHome(t)
	kit.Write(t, h.Config, head+tail)
	w := h.Open()
	kit.OK(t, save(w, draft(w, globalA, "a", nil)))
	kit.OK(t, save(w, newDraft(w, "b-c")))
	kit.Equal(
		t,
		kit.Read(t, h.Config),
		head+",\r\n\t\t\"b-c\": {\r\n\t\t\t\"command\": \"no-such-program\"\r\n\t\t}"+tail,
	)
	kit.Problem(t, save(w, newDraft(w, "b_c")), problem.NameTaken, "b-c")
	must(w.Servers.Remove([]string{"global:b-c"}, false))
	kit.Equal(t, kit.Read(t, h.Config), head+tail)
	w.State(must(w.Servers.Duplicate(globalA)).CardID, "failed")
	adjust(w, globalA, view.Adjustment{Enabled: new(false)})
	w.State(must(w.Servers.Rename(globalA, "z")).CardID, "disabled")
	for range 5 {
		kit.OK(t, undo(w))
	}
	kit.Equal(t, kit.Read(t, h.Config), head+tail)
}

func keepingMine(w *kit.Window, d view.Draft) view.Draft {
	d.Choices = map[string]view.Side{}
	for _, conflict := range w.Editor.Review(d).Conflicts {
		d.Choices[conflict.ID] = view.Mine
	}
	return d
}

func TestAnOutsideEditWhileTheFormIsOpen(t *testing.T) {
	h := newHome(t)
	h.Global("a", off)
	w := h.Open()
	d := draft(w, globalA, "a", map[string]string{"description": "ours"})
	h.Global("a", `{"command": "x", "enabled": false, "args": ["theirs"]}`)
	kit.OK(t, save(w, d))
	kit.Contains(t, kit.Read(t, h.Config), `"ours"`, `["theirs"]`)

	d = draft(w, globalA, "a", map[string]string{"args": "mine"})
	kit.Save(t, h.Config, strings.Replace(kit.Read(t, h.Config), "theirs", "newer", 1))
	kit.Problem(t, save(w, d), problem.EditConflict, "args")
	kit.Contains(t, kit.Read(t, h.Config), "newer")
	kit.OK(t, save(w, keepingMine(w, d)))
	kit.Contains(t, kit.Read(t, h.Config), `"ours"`, `["mine"]`)
}

func TestSavingOverAConflictKeepsEditsMadeAsJSON(t *testing.T) {
	h := newHome(t)
	h.Global("a", `{"command": "x", "enabled": false, "old": 1}`)
	w := h.Open()
	d := draft(w, globalA, "a", map[string]string{"command": "mine"})
	d.Entry = `{"command": "mine", "enabled": false, "toolExposure": {"wipe": "hidden"}}`
	h.Global("a", `{"command": "theirs", "enabled": false, "old": 1, "new": 2}`)
	kit.Problem(t, save(w, d), problem.EditConflict, "command")
	kit.OK(t, save(w, keepingMine(w, d)))
	saved := kit.Read(t, h.Config)
	kit.Contains(t, saved, `"mine"`, `"wipe"`, `"new"`)
	kit.Equal(t, strings.Contains(saved, `"old"`), false)
}

func TestALinkedFileIsEditedAndWatchedAndAReadOnlyOneRefused(t *testing.T) {
	h := newHome(t)
	target := h.Path("dotfiles/mcp.json")
	kit.Write(t, target, kit.Servers("a", off))
	kit.OK(t, os.MkdirAll(h.Agent, 0o700))
	kit.OK(t, os.Symlink(target, h.Config))
	w := h.Open()
	adjust(w, globalA, view.Adjustment{Enabled: new(true)})
	kit.Lacks(t, kit.Read(t, target), "enabled")
	kit.Save(t, target, kit.Servers("b", off))
	w.State("global:b", "disabled")
	kit.OK(t, os.Chmod(target, 0o400))
	kit.Problem(t, save(w, newDraft(w, "c")), problem.FileReadOnly, h.Config)
	kit.Equal(t, kit.Read(t, target), kit.Servers("b", off))
}

func TestAnOverrideHoldsOnlyWhatItMust(t *testing.T) {
	h := newHome(t)
	h.Global(
		"a",
		kit.With(
			kit.Stdio(t, "-tools", "read_file,write_file"),
			"enabled",
			false,
			"env",
			object{"KEY": "fake-key"},
			"toolExposure",
			object{"write_file": "hidden"},
		),
	)
	h.Trust(true)
	w := h.Open()
	adjust(w, globalA, view.Adjustment{Where: "project", Enabled: new(true)})
	kit.Equal(
		t,
		strings.Join(strings.Fields(kit.Read(t, h.ProjectConfig)), ""),
		`{"mcpServers":{"a":{"enabled":true}}}`,
	)
	adjust(
		w,
		globalA,
		view.Adjustment{Where: "project", Rules: []view.Rule{{Pattern: "read_file", Exposure: "direct"}}},
	)
	chips := w.State(globalA, "connected").Chips
	kit.Equal(t, []pi.Exposure{chips[0].Exposure, chips[1].Exposure}, []pi.Exposure{"direct", "hidden"})
}

func TestRenameAndRemoveCarryToTrustedOverridesWithOneUndo(t *testing.T) {
	h, other, denied := newHome(t), kit.NewHome(t), kit.NewHome(t)
	override := kit.Servers("a", `{"enabled": false}`)
	h.Global("a", `{"command": "x"}`)
	for _, home := range []*kit.Home{h, other, denied} {
		kit.Write(t, home.ProjectConfig, override)
	}
	kit.Write(t, h.TrustStore, kit.JSON(object{h.Workspace: true, other.Workspace: true, denied.Workspace: false}))
	files := func() []string {
		return []string{
			kit.Read(t, h.Config),
			kit.Read(t, h.ProjectConfig),
			kit.Read(t, other.ProjectConfig),
			kit.Read(t, denied.ProjectConfig),
		}
	}
	w, before := h.Open(), files()
	kit.Equal(t, must(w.Servers.Impact([]string{globalA})).Overrides, []string{h.ProjectConfig, other.ProjectConfig})
	must(w.Servers.Rename(globalA, "b"))
	w.State("global:b", "disabled")
	kit.Equal(t, files()[2:], []string{kit.Servers("b", `{"enabled": false}`), override})
	kit.OK(t, undo(w))
	kit.Equal(t, files(), before)
	must(w.Servers.Remove([]string{globalA}, false))
	kit.Lacks(t, strings.Join(files()[:3], ""), `"a"`)
	kit.OK(t, undo(w))
	kit.Equal(t, files(), before)
}

func TestARefusedUndoCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	h.Global("a", kit.Stdio(t), "b", kit.Stdio(t))
	w := h.Open()
	kit.OK(t, errorOf(w.Servers.Remove([]string{"global:a"}, false)))
	h.Must(h.Pi("mcp", "add", "a", "--", "other"))
	kit.Problem(t, undo(w), problem.EditConflict)
	h.Must(h.Pi("mcp", "remove", "a"))
	kit.OK(t, undo(w))
	kit.Contains(t, kit.Read(t, h.Config), `"a"`)
}

func TestExportLinesHoldTheSecretsThatVariablesReplace(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	h.Global("a", kit.Object{"command": "x", "enabled": false, "env": kit.Object{"API_KEY": "it's pa$$word"}})
	editor := h.Open().Editor
	draft, err := editor.Open("global:a")
	kit.OK(t, err)
	kit.Equal(t, h.Must(h.Run("/bin/bash", "-c", editor.Exports(draft)+`printf %s "$API_KEY"`)), "it's pa$word")
}
