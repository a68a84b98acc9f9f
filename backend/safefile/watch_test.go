package safefile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// awaitSave saves a file and waits for the watcher to signal.
func awaitSave(t *testing.T, w *Watcher, path string) {
	t.Helper()
	check(t, os.WriteFile(path, nil, 0o600))
	select {
	case <-w.Changes():
	case <-time.After(30 * time.Second):
		t.Fatal("the save went unnoticed")
	}
}

func TestTheWatcherPollsWithoutWatches(t *testing.T) {
	t.Parallel()
	refused, exhausted := newWatcher(t.Context(), nil, false), NewWatcher(t.Context())
	exhausted.add = func(string) error { return syscall.ENOSPC }
	for _, w := range []*Watcher{refused, exhausted} {
		path := filepath.Join(t.TempDir(), "mcp.json")
		w.Follow([]string{path}, nil)
		awaitSave(t, w, path)
	}
}

func TestAnOverflowCountsAsAChange(t *testing.T) {
	t.Parallel()
	w, path := NewWatcher(t.Context()), filepath.Join(t.TempDir(), "mcp.json")
	w.add = func(string) error { return nil } // so every event is lost
	w.Follow([]string{path}, nil)
	w.events.Errors <- fsnotify.ErrEventOverflow
	awaitSave(t, w, path)
}

func TestAFolderMadeWhileWatchesAreSetIsWatched(t *testing.T) {
	t.Parallel()
	w, path := NewWatcher(t.Context()), filepath.Join(t.TempDir(), ".pi", "agent", "mcp.json")
	w.add = func(folder string) error {
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		return w.events.Add(folder)
	}
	w.Follow([]string{path}, nil)
	awaitSave(t, w, path)
}
