// Package released checks that what a release stored opens whole in this one.
//
// Each folder in testdata is Patchbay's own folder as the build of that release wrote it, for a user whose home is
// /home/user. Never edit one: when a format changes, add a migration and keep these tests passing.
package released

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"patchbay/backend/catalog"
	"patchbay/backend/lastseen"
	"patchbay/backend/store"
	"patchbay/tests/kit"
)

func copyOf(t *testing.T, release string) store.Store {
	own := store.Store{Dir: t.TempDir()}
	kit.OK(t, os.CopyFS(own.Dir, os.DirFS(filepath.Join("testdata", release))))
	return own
}

// leaves returns each value in a JSON text by its path, apart from the format's version.
func leaves(t *testing.T, text string) map[string]any {
	var root any
	kit.OK(t, json.Unmarshal([]byte(text), &root))
	found := map[string]any{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				walk(path+"/"+key, child)
			}
		case []any:
			for index, child := range value {
				walk(fmt.Sprint(path, "/", index), child)
			}
		default:
			found[path] = value
		}
	}
	walk("", root)
	delete(found, "/version")
	return found
}

// holdsAll reports each value of a released file that is missing from what was made of it.
func holdsAll(t *testing.T, opened, released string) {
	t.Helper()
	got := leaves(t, opened)
	for path, want := range leaves(t, released) {
		if got[path] != want {
			t.Errorf("%s is %v, and was stored as %v", path, got[path], want)
		}
	}
}

func TestTheStateOpensWholeAndSurvivesASave(t *testing.T) {
	own := copyOf(t, "0.1.0")
	path := filepath.Join(own.Dir, "state.json")
	released := kit.Read(t, path)
	kit.Equal(t, own.Load().Recent, []string{"/home/user/code/café", "/home/user/code/shop"})
	holdsAll(t, kit.JSON(own.Load()), released)

	_, err := own.Update(func(state *store.State) { state.Recent = append(state.Recent, "/home/user/code/blog") })
	kit.OK(t, err)
	holdsAll(t, kit.Read(t, path), released)
}

func TestLastSeenToolsAreFoundAndOpenWhole(t *testing.T) {
	own := copyOf(t, "0.1.0")
	for _, server := range []struct {
		source, name string
		changes      map[string]string
	}{
		{"/home/user/code/shop/.pi/mcp.json", "notes", map[string]string{}},
		{
			"/home/user/.pi/agent/mcp.json",
			"files",
			map[string]string{"read_file": "changed", "move_file": "new", "delete_file": "removed"},
		},
	} {
		path := lastseen.Path(own.Dir, server.source, server.name)
		released := kit.Read(t, path)
		memory := lastseen.Load(path)
		holdsAll(t, kit.JSON(memory), released)
		changes := map[string]string{}
		for tool, change := range memory.Changes() {
			changes[tool] = fmt.Sprint(change.Kind)
		}
		kit.Equal(t, changes, server.changes)
	}
}

func TestTheRegistrysListOpensWhole(t *testing.T) {
	own := copyOf(t, "0.1.0")
	path := filepath.Join(own.Dir, "registry.json")
	released := kit.Read(t, path)
	registry := catalog.LoadRegistry(path, own.Load().RegistryURL)
	holdsAll(t, kit.JSON(registry), released)

	found, _ := catalog.Search(registry.Entries, "tide tables", 10)
	kit.Equal(t, len(found), 1)
	kit.Equal(t, found[0].Fill(map[string]string{"UNITS": "feet"}).Object("env").Text("UNITS"), "feet")
}
