//go:build linux

package keys

import (
	"os"
	"path/filepath"
	"testing"

	"patchbay/backend/keychain"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

// open opens a window in this process, where the library knows only the process's own bus.
func (u *user) open(t *testing.T) *kit.Window {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", u.keyring.Address)
	kit.OK(t, os.Symlink(u.cli, filepath.Join(u.Bin, "patchbay-cli")))
	options := u.Options()
	options.Keychain = keychain.System{}
	return kit.Open(t, options)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// awaitKey waits until a server has been started with a key.
func awaitKey(w *kit.Window, key string) {
	w.Card("global:a", "started with "+key, func(card view.Card) bool {
		return card.State == view.Connected && card.Chips[0].Name == "API_KEY="+key
	})
}

func TestUndoAndRedoKeepTheFileAndTheKeychainInStep(t *testing.T) {
	u := newUser(t)
	u.Global("a", showing(t, token))
	original := kit.Read(t, u.Config)
	w := u.open(t)
	must(w.Keys.Move([]string{"global:a"}))
	must(w.Keys.Set("A_API_KEY", another))
	awaitKey(w, another)
	must(w.Servers.Undo(0))
	awaitKey(w, token)
	must(w.Servers.Undo(0))
	kit.Equal(t, kit.Read(t, u.Config), original)
	kit.Equal(t, len(must(w.Keys.List())), 0)
	must(w.Servers.Redo(0))
	kit.Equal(t, u.must("secret", "get", "A_API_KEY"), token+"\n")

	// Moving back deletes the key, and the next one takes its name without inheriting its value.
	draft := must(w.Editor.Open("global:a"))
	draft.Keys.Places = map[string]view.KeyPlace{"env.API_KEY": view.InFile}
	must(w.Editor.Save(draft, false))
	kit.Equal(t, kit.Read(t, u.Config), original)
	kit.Equal(t, len(must(w.Keys.List())), 0)
	draft = must(w.Editor.Open("global:a"))
	draft.Keys.ByDefault = true
	draft.Fields["env"] = "API_KEY=" + another
	must(w.Editor.Save(draft, false))
	awaitKey(w, another)
	kit.Contains(t, kit.Read(t, u.Config), "secret get A_API_KEY")
}

func TestAnEditMovesNoKeyThatWasNotTyped(t *testing.T) {
	u := newUser(t)
	u.Global("a", showing(t, token))
	w := u.open(t)
	draft := must(w.Editor.Open("global:a"))
	draft.Keys.ByDefault = true
	draft.Fields["description"] = "Mine"
	u.Global("a", showing(t, another))
	w.Feed.Reread()
	kit.Equal(t, w.Editor.Review(draft).Keys.Keys[0].Place, view.InFile)
	kit.Equal(t, len(must(w.Editor.Save(draft, false)).Notes), 0)
	kit.Contains(t, kit.Read(t, u.Config), another, "Mine")
}

func TestAKeyThatAnotherWorkspaceReadsIsNeverDeleted(t *testing.T) {
	u := newUser(t)
	u.Global("a", showing(t, token))
	u.must("secret", "move", "a")
	other := u.Path("other")
	kit.Write(t, filepath.Join(other, ".pi/mcp.json"), kit.Read(t, u.Config))
	kit.Write(t, u.TrustStore, kit.JSON(object{other: true}))
	w := u.open(t)
	kit.Equal(t, len(w.Keys.OnlyUsedBy([]string{"global:a"})), 0)
	must(w.Keys.DeleteWithServers([]string{"global:a"}, false, []string{"A_API_KEY"}))
	kit.Equal(t, must(w.Keys.List())[0].Users[0].Workspace, other)
	_, err := w.Keys.Delete("A_API_KEY", false)
	kit.Problem(t, err, problem.KeyInUse)
}

func TestAFileAsWindowsSavesItKeepsItsOtherBytes(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	file := func(value string) string {
		return "\ufeff{\r\n\t\"mcpServers\" : {\r\n\t\t" +
			`"a":{ "command":"x", "x-n": 1.0, "env" : {"API_KEY" : ` + kit.JSON(value) + "}}\r\n\t}\r\n}"
	}
	kit.Write(t, u.Config, file(token))
	u.must("secret", "move", "a")
	kit.Equal(t, kit.Read(t, u.Config), file(keychain.Command{Helper: u.cli, Name: "A_API_KEY"}.Value()))
}
