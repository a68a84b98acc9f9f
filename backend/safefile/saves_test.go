//go:build unix

package safefile

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func put(t *testing.T, path, content string) {
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(content), 0o600))
}

func putByRename(t *testing.T, path, content string) {
	put(t, path+"~", content)
	check(t, os.Rename(path+"~", path))
}

func testWatcher(t *testing.T, sparing bool) *Watcher {
	events, err := fsnotify.NewWatcher()
	check(t, err)
	return newWatcher(t.Context(), events, sparing)
}

func seesEveryKindOfSave(t *testing.T, watcher *Watcher) {
	agent := filepath.Join(t.TempDir(), "agent")
	path := filepath.Join(agent, "mcp.json")
	target := filepath.Join(t.TempDir(), "target.json")
	await := func(content string) {
		t.Helper()
		for {
			select {
			case <-time.After(30 * time.Second):
				t.Fatalf("the save of %q went unnoticed", content)
			case <-watcher.Changes():
			}
			watcher.Follow([]string{path}, []string{agent})
			if now, _ := Read(path, MaxSize); string(now) == content {
				return
			}
		}
	}
	watcher.Follow([]string{path}, []string{agent})

	put(t, path, "in a new folder")
	await("in a new folder")
	put(t, path, "in place")
	await("in place")
	putByRename(t, path, "by rename")
	await("by rename")
	check(t, os.RemoveAll(agent))
	await("")
	put(t, target, "as a link")
	check(t, os.Mkdir(agent, 0o700))
	check(t, os.Symlink(target, path))
	await("as a link")
	putByRename(t, target, "at the target")
	await("at the target")
}

func TestTheWatcherSeesEveryKindOfSave(t *testing.T) {
	t.Parallel()
	seesEveryKindOfSave(t, testWatcher(t, false))
}

func TestASparingWatcherSeesEveryKindOfSave(t *testing.T) {
	t.Parallel()
	seesEveryKindOfSave(t, testWatcher(t, true))
}

func TestASparingWatcherWatchesOnlyPisFoldersAndIsQuietAtRest(t *testing.T) {
	t.Parallel()
	workspace := RealPath(t.TempDir())
	piFolder := filepath.Join(workspace, ".pi")
	config := filepath.Join(piFolder, "mcp.json")
	put(t, config, "{}")
	watcher := testWatcher(t, true)
	watcher.Follow([]string{config, filepath.Join(workspace, ".mcp.json"), "/.agents/skills"}, []string{piFolder})
	if watched := watcher.events.WatchList(); len(watched) != 1 || watched[0] != piFolder {
		t.Errorf("it watches %v", watched)
	}
	if watcher.poll() {
		t.Error("a poll reported a change where there was none")
	}
}
