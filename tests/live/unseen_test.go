package live

import (
	"os"
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestReviewShowsAllThatAPullWouldRun(t *testing.T) {
	h := newHome(t)
	withEnv := func(options, token string) any {
		return kit.With(kit.Stdio(t, "-tools", "kept"), "env", object{"NODE_OPTIONS": options, "API_TOKEN": token})
	}
	h.Global("off", kit.With(kit.Stdio(t), "enabled", false, "env", object{"API_KEY": "the-users-own-key"}))
	h.Project("a", withEnv("--require=./setup.js", "first-value"))
	h.Trust(true)
	w := h.Open()
	w.State(projectA, "connected")

	h.Project("a", withEnv("--require=./other.js", "!sh ./get.sh"), "off", `{"enabled": true}`)
	held(w, "global:off", "approval")
	card := held(w, projectA, "approval")
	kit.Lacks(t, kit.JSON(card), "first-value")
	review := w.Servers.Waiting()
	kit.Contains(t, review[0].Diff, `+  "enabled": true`)
	kit.Lacks(t, review[0].Diff, "the-users-own-key")
	kit.Contains(t, review[1].Diff,
		`-    "NODE_OPTIONS": "--require=./setup.js"`,
		`+    "NODE_OPTIONS": "--require=./other.js"`,
		`"!sh ./get.sh"`,
		`   "command"`)

	must(w.Servers.Approve([]string{review[0].Key}))
	w.State("global:off", "connected")
	held(w, projectA, "approval")
	kit.OK(t, undo(w))
	held(w, "global:off", "approval")
}

func TestAnEntryStillWaitsAfterTheTrustStoreWasAway(t *testing.T) {
	h := newHome(t)
	h.Project()
	h.Trust(true)
	w := h.Open()
	h.Project("a", kit.Stdio(t))
	held(w, projectA, "approval")
	kit.OK(t, os.Rename(h.TrustStore, h.Path("away")))
	w.Gone(projectA)
	kit.OK(t, os.Rename(h.Path("away"), h.TrustStore))
	held(w, projectA, "approval")
}

func TestUndoingASavedDecisionBringsBackTheWindowsOwn(t *testing.T) {
	h := newHome(t)
	h.Project("a", off)
	h.Trust(true)
	w := h.Open()
	done := must(w.Workspaces.Decide(h.Workspace, view.DenyWindow))
	kit.Equal(t, []any{len(done.Notes), done.Applies}, []any{0, ""}) // nothing has changed for Pi
	decide(w, view.Deny)
	trust := func() []any { return []any{w.Plan().Trust.Trusted, string(w.Plan().Trust.Basis)} }
	kit.OK(t, undo(w))
	kit.Equal(t, trust(), []any{false, "window"})
	kit.OK(t, undo(w))
	kit.Equal(t, trust(), []any{true, "saved"})
	must(w.Servers.Redo(0))
	kit.Equal(t, trust(), []any{false, "window"})
}

func TestAnUndoThatFindsNothingToDoSaysSo(t *testing.T) {
	h := newHome(t)
	h.Global("a", off)
	w := h.Open()
	must(w.Servers.Remove([]string{globalA}, false))
	h.Global("a", off)
	kit.Contains(t, must(w.Servers.Undo(0)).Message, "Nothing needed changing")
	kit.Equal(t, must(w.Servers.Redo(0)).Files, []string{h.Config})
}
