package live

import (
	"path/filepath"
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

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

	done, err = w.Servers.RemoveAll([]string{"global:a", "global:b", "global:web"})
	kit.OK(t, err)
	kit.Equal(t, done.Message, "Removed a, b and web.")
	kit.Contains(t, kit.JSON(done.Notes), "The sign-in for web", "is kept")
	kit.Contains(t, kit.Read(t, signIns), "kept-token")
	w.Gone("global:b")
	_, err = w.Servers.Undo(done.UndoID)
	kit.OK(t, err)
	kit.Equal(t, files(), before)
}
