package live

import (
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestAWorkspaceSwitchRestartsOnlyWhatDependsOnTheFolder(t *testing.T) {
	h := newHome(t)
	other := kit.Dir(t)
	kit.Save(t, h.TrustStore, kit.JSON(object{h.Workspace: true, other: true}))
	here, fixed, web := kit.NewJournal(t), kit.NewJournal(t), kit.NewJournal(t)
	h.Global(
		"here", kit.Stdio(t, "-record", here.Path),
		"fixed", kit.With(kit.Stdio(t, "-record", fixed.Path), "cwd", "~"),
		"web", object{"url": kit.ServeHTTP(t, "-record", web.Path).URL},
		"rooted", kit.With(kit.Reference(t, "filesystem"), "cwd", "~"),
	)
	w := h.Open()
	allConnected := func() {
		for _, name := range []string{"here", "fixed", "web", "rooted"} {
			w.State("global:"+name, view.Connected)
		}
	}
	awaitRoot := func(folder string) {
		kit.Eventually(t, "the server to be given "+folder, func() bool {
			return strings.Contains(kit.JSON(must(w.Servers.Log("global:rooted", 0))), "file://"+folder)
		})
	}
	allConnected()
	awaitRoot(h.Workspace)

	kit.OK(t, w.Workspaces.Open(other))
	allConnected()
	awaitRoot(other)
	kit.Equal(t, here.Count("initialize"), 2)
	kit.Equal(t, fixed.Count("initialize"), 1)
	kit.Equal(t, web.Count("initialize"), 1)
}

func TestAServerWhoseCommandFailedIsTriedAgainInAnotherFolder(t *testing.T) {
	h := newHome(t)
	kit.Write(t, filepath.Join(h.Workspace, "token"), "a-made-up-token")
	h.Global("a", object{"url": kit.ServeHTTP(t).URL, "headers": object{"X-Token": "!cat token"}})
	w := h.Open()
	w.State(globalA, view.Failed)
	decide(w, view.TrustWindow)
	w.State(globalA, view.Connected)
}
