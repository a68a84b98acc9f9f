package live

import (
	"path/filepath"
	"testing"

	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestNothingFromAnUntrustedWorkspaceRuns(t *testing.T) {
	h := newHome(t)
	ran := h.Path("ran")
	kit.Script(t, filepath.Join(h.Workspace, "srv"), "#!/bin/sh\ntouch "+ran)
	h.Global(
		"a",
		`{"command": "sh", "args": ["srv"]}`,
		"relative",
		`{"command": "./srv"}`,
		"value",
		`{"command": "sh", "env": {"A": "!./srv"}}`,
	)
	h.Project("own", object{"command": "touch", "args": []string{ran}, "env": object{"A": "!touch " + ran}})
	w, project := h.Open(), kit.Read(t, h.ProjectConfig)
	for _, answer := range []view.TrustAnswer{view.Forget, view.DenyWindow, view.Deny} {
		decide(w, answer)
		w.Feed.Refresh()
		w.State(globalA, "failed")
		w.State("global:value", "failed")
		held(w, "global:relative", "trust")
		kit.Equal(t, must(w.Editor.Test(draft(w, globalA, "a", nil))).State, "failed")
		kit.Problem(t, errorOf(w.Editor.Test(draft(w, "global:relative", "relative", nil))), problem.Waiting)
		kit.Problem(
			t,
			errorOf(w.Servers.Adjust(globalA, view.Adjustment{Where: "project", Enabled: new(false)})),
			problem.Untrusted,
		)
		kit.Problem(t, w.Servers.Reconnect("project:own"), problem.NotFound)
		kit.Contains(t, kit.JSON(must(w.Workspaces.Peek())), "Runs touch", "Runs in a shell")
	}
	kit.Equal(t, []any{kit.Exists(ran), kit.Read(t, h.ProjectConfig)}, []any{false, project})
	decide(w, view.TrustWindow)
	kit.Eventually(t, "the trusted command to run", func() bool { return kit.Exists(ran) })
	kit.Contains(t, kit.Read(t, h.TrustStore), "false") // a window's decision is not saved
}

func TestTrustIsFollowedLiveAndRevokingItStopsServers(t *testing.T) {
	h := newHome(t)
	h.Project("a", kit.Stdio(t, "-pid-file", h.Path("pid")))
	w := h.Open()
	h.Trust(true)
	w.State(projectA, "connected")
	h.Trust(false)
	w.Gone(projectA)
	kit.AwaitExit(t, kit.PID(t, h.Path("pid")))
	decide(w, view.TrustParent)
	w.State(projectA, "connected")
	kit.Lacks(t, kit.Read(t, h.TrustStore), h.Workspace)

	kit.Save(t, h.TrustStore, "{")
	w.Gone(projectA)
	kit.Problem(t, errorOf(w.Workspaces.Decide(h.Workspace, view.Trust)), problem.FileSyntax)
	kit.Equal(t, kit.Read(t, h.TrustStore), "{")
}

func TestAGatedFileThatWeAddNeedsADecision(t *testing.T) {
	h := newHome(t)
	w := h.Open()
	d := newDraft(w, "a")
	d.Scope = "project"
	kit.OK(t, save(w, d))
	s := w.Current()
	kit.Equal(
		t,
		[]any{s.Workspace.Gated, s.Workspace.Basis, len(s.Cards)},
		[]any{[]string{h.ProjectConfig}, plan.Undecided, 0},
	)
}

func TestAProjectEntryChangedOutsideWaitsForAClick(t *testing.T) {
	h := newHome(t)
	h.Project("a", kit.Stdio(t, "-tools", "old"))
	h.Trust(true)
	w := h.Open()
	w.State(projectA, "connected")
	h.Project("a", kit.Stdio(t, "-tools", "seen"))
	held(w, projectA, "approval")
	seen := w.Servers.Waiting()[0]
	kit.Contains(t, seen.Diff, `"old"`, `"seen"`)

	h.Project("a", kit.Stdio(t, "-tools", "unseen"))
	kit.Problem(t, errorOf(w.Servers.Approve([]string{seen.Key})), problem.EditConflict, "changed again")
	kit.OK(t, w.Servers.Reconnect(projectA))
	adjust(w, projectA, view.Adjustment{Exposure: "direct"})
	held(w, projectA, "approval")
	must(w.Servers.Approve([]string{w.Servers.Waiting()[0].Key}))
	kit.Equal(t, w.State(projectA, "connected").Chips[0].Name, "unseen")
}
