package pinning

import (
	"encoding/json"
	"strings"
	"testing"

	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

var second = kit.Release{Name: notes, Version: "2.0.0", Tools: []kit.Object{
	{"name": "read"},
	{"name": "tidy", "description": strings.Repeat("Puts the notes in order. ", 8)},
	{"name": "wipe", "annotations": kit.Object{"destructiveHint": true}},
}}

func TestAnUpdateShowsItsDifferenceBeforeItSwitches(t *testing.T) {
	h, registry := newHome(t)
	h.Trust(true)
	h.Global("notes", kit.With(kit.NPX(notes), "exposure", "direct", "toolExposure", kit.Object{"write": "hidden"}))
	h.Project("notes", kit.Object{"toolExposure": kit.Object{"wr*": "hidden", "read": "deferred"}})
	w := h.Open()
	pinned := must(w.Pins.Pin([]string{notesID})) // at once, as the catalog does, while npx is still fetching it
	kit.Equal(t, pinned.Failures, nil)
	w.State(notesID, view.Connected)
	before, costBefore := kit.Read(t, h.Config), w.Context.Heaviest(0).Total

	registry.Publish(second)
	release := view.Release{
		CardID: notesID, Name: "notes", Scope: plan.Global, Package: notes,
		Current: "1.0.0", Latest: "2.0.0", Outdated: true,
	}
	kit.Equal(t, must(w.Pins.Check()), []view.Release{release})
	update := must(w.Pins.Preview(notesID))
	var changes []string
	for _, tool := range update.Tools {
		changes = append(changes, string(tool.Change)+" "+tool.Name)
		kit.Equal(t, tool.Destructive, tool.Name == "wipe")
	}
	kit.Equal(t, changes, []string{"changed tidy", "new wipe", "removed write"})
	kit.Equal(t, update.Unchanged, 1)
	kit.Equal(t, update.DeadRules, []view.DeadRule{
		{Rule: view.Rule{Pattern: "write", Exposure: pi.Hidden}, Path: h.Config},
		{Rule: view.Rule{Pattern: "wr*", Exposure: pi.Hidden}, Path: h.ProjectConfig},
	})
	kit.Equal(t, kit.Read(t, h.Config), before)
	kit.Equal(t, installed(h), []string{"@acme+notes@1.0.0", "@acme+notes@2.0.0"})

	done := must(w.Pins.Update(notesID, "2.0.0"))
	kit.Equal(t, done.Message, "Updated notes from 1.0.0 to 2.0.0.")
	w.State(notesID, view.Connected)
	kit.Equal(t, update.RequestTokens, w.Context.Heaviest(0).Total-costBefore)
	kit.Equal(t, update.TokensAfter > update.TokensBefore+50, true)
	kit.Equal(t, toolsInPi(h)["notes"], []string{"read", "tidy", "wipe"})

	must(w.Servers.Undo(done.UndoID))
	kit.Equal(t, kit.Read(t, h.Config), before)
	kit.Equal(t, w.State(notesID, view.Connected).Package.Version, "1.0.0")

	// What was shown no longer holds once the entry has changed.
	must(w.Pins.Preview(notesID))
	h.Global("notes", kit.Object{"command": installedCommand("1.0.0"), "args": []string{"--other"}})
	kit.Problem(t, errorOf(w.Pins.Update(notesID, "2.0.0")), problem.EditConflict)
	kit.Equal(t, lineIn(t, h.Config, "notes"), []string{installedCommand("1.0.0"), "--other"})
}

func TestTheCommandsUpdateOnlyWhenTold(t *testing.T) {
	h, registry := newHome(t)
	h.Global("notes", kit.NPX(notes+"@^1"))
	kit.Contains(t, fails(t, h.Patchbay("update", "notes")), "notes is not pinned.")
	h.Must(h.Patchbay("pin", "notes"))
	asked := registry.Requests()
	h.Must(h.Patchbay("list"))
	kit.Equal(t, registry.Requests(), asked)
	kit.Contains(t, h.Must(h.Patchbay("outdated")), "notes: @acme/notes 1.0.0 is up to date")

	// npm remembers that answer, and would repeat it.
	registry.Fail("reset")
	kit.Contains(t, fails(t, h.Patchbay("outdated")), "notes was not checked. npm could not reach its registry")
	registry.Fail("")

	registry.Publish(second)
	var answer struct{ Servers []kit.Object }
	kit.OK(t, json.Unmarshal([]byte(h.Must(h.Patchbay("outdated", "--json"))), &answer))
	kit.Equal(t, answer.Servers, []kit.Object{{
		"id": notesID, "name": "notes", "scope": "global", "package": notes,
		"current": "1.0.0", "latest": "2.0.0", "outdated": true,
	}})
	kit.Contains(t, h.Must(h.Patchbay("update", "notes")),
		"added: wipe [codemode] (destructive)", "removed: write", "changed: tidy", "Nothing has changed.",
		"2.0.0 is outside ^1, the range that it had before it was pinned. Unpinning would then ask for ^2.0.0.")
	kit.Equal(t, installed(h), []string{"@acme+notes@1.0.0"})
	h.Must(h.Patchbay("update", "notes", "--yes"))
	kit.Equal(t, installed(h), []string{"@acme+notes@2.0.0"})

	registry.Publish(
		kit.Release{Name: notes, Version: "3.0.0", Manifest: kit.Object{"dependencies": kit.Object{"absent": "1"}}},
	)
	kit.Contains(t, fails(t, h.Patchbay("update", "notes", "--yes")), "The registry lacks @acme/notes@3.0.0", "absent")
	kit.Equal(t, lineIn(t, h.Config, "notes"), []string{installedCommand("2.0.0")})
	kit.Equal(t, installed(h), []string{"@acme+notes@2.0.0"})

	kit.Contains(t, h.Must(h.Patchbay("unpin", "notes")), "notes asks npx for version ^2.0.0.")
	kit.Equal(t, lineIn(t, h.Config, "notes"), []string{"npx", "-y", notes + "@^2.0.0"})
}
