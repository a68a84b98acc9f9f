// Package live drives a window's panel as the frontend does, against real files and processes.
package live

import (
	"maps"
	"testing"

	"go.uber.org/goleak"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type object = kit.Object

// The server that most tests use, and an entry that starts nothing.
const (
	globalA  = "global:a"
	projectA = "project:a"
	off      = `{"command": "x", "enabled": false}`
)

func newHome(t *testing.T) *kit.Home {
	t.Parallel()
	return kit.NewHome(t)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

// draft opens the editor on a server, or with no ID on a new one, and types in it.
func draft(w *kit.Window, id, name string, fields map[string]string) view.Draft {
	d := must(w.Editor.Open(id))
	d.Name = name
	maps.Copy(d.Fields, fields)
	return d
}

func newDraft(w *kit.Window, name string) view.Draft {
	return draft(w, "", name, map[string]string{"command": "no-such-program"})
}

func save(w *kit.Window, d view.Draft) error { return errorOf(w.Editor.Save(d, false)) }

func adjust(w *kit.Window, id string, wanted view.Adjustment) {
	must(w.Servers.Adjust(id, wanted))
}

func undo(w *kit.Window) error { return errorOf(w.Servers.Undo(0)) }

func decide(w *kit.Window, answer view.TrustAnswer) {
	must(w.Workspaces.Decide(w.Plan().Workspace, answer))
}

func held(w *kit.Window, id string, hold view.Hold) view.Card {
	return w.Card(id, "held for "+string(hold), func(card view.Card) bool { return card.Hold == hold })
}
