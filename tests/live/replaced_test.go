package live

import (
	"testing"

	"patchbay/backend/plan"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestAGlobalServerThatTheProjectReplacesCanStillBeEdited(t *testing.T) {
	h := newHome(t)
	h.Project("a", off)
	h.Trust(true)
	w := h.Open()
	added := newDraft(w, "a")
	kit.Contains(t, w.Editor.Review(added).Hints["name"], "Pi runs here instead")
	done := must(w.Editor.Save(added, false))
	kit.Equal(t, done.CardID, "project:a")
	kit.Contains(t, kit.JSON(done.Notes), "Pi runs here instead")

	edited := draft(w, globalA, "a", map[string]string{"description": "mine"})
	kit.Equal(t, len(w.Editor.Review(edited).Faults), 0)
	kit.OK(t, save(w, edited))
	kit.Contains(t, kit.Read(t, h.Config), "mine")
}

func TestTheFormWarnsBeforeAServerGoesIntoAnUntrustedFolder(t *testing.T) {
	h := newHome(t)
	h.Global("a", off)
	w := h.Open()
	moved := draft(w, globalA, "a", nil)
	moved.Scope = plan.Project
	kit.Contains(t, w.Editor.Review(moved).Hints["scope"], "Pi will ignore")
	kit.Equal(t, must(w.Editor.Save(moved, false)).Notes[0].Kind, view.NeedsTrust)
}

func TestRevokingAnotherFolderSaysThatItsParentStillTrustsIt(t *testing.T) {
	h, other := newHome(t), kit.NewHome(t)
	parent := other.Path("..")
	kit.Write(t, h.TrustStore, kit.JSON(object{parent: true, other.Workspace: true}))
	done := must(h.Open().Workspaces.Decide(other.Workspace, view.Forget))
	kit.Equal(
		t,
		done.Notes,
		[]view.Note{{Kind: view.PlainNote, Text: "The folder is still trusted, through " + parent + "."}},
	)
	kit.Equal(t, done.Applies, "")
}
