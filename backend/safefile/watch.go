package safefile

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	gatherTime   = 4 * time.Millisecond // lets a truncate and its write arrive as one change
	pollInterval = time.Second
)

// A Watcher signals when any of a set of paths may have changed. It watches the
// folders on the way to them, so it sees rename-saves, link targets and folders
// that come and go. If the system has no watches left, it polls.
type Watcher struct {
	changes chan struct{}
	events  *fsnotify.Watcher // nil if the system refused one
	add     func(folder string) error

	mu       sync.Mutex
	relevant map[string]bool
	folders  map[string]os.FileInfo
	polling  bool
}

// NewWatcher returns a watcher that runs until ctx ends.
func NewWatcher(ctx context.Context) *Watcher {
	events, _ := fsnotify.NewWatcher()
	return newWatcher(ctx, events)
}

func newWatcher(ctx context.Context, events *fsnotify.Watcher) *Watcher {
	w := &Watcher{
		changes: make(chan struct{}, 1),
		events:  events,
		add:     events.Add,
		folders: map[string]os.FileInfo{},
		polling: events == nil,
	}
	go w.run(ctx)
	return w
}

// Changes receives once for any number of changes since the last receive.
func (w *Watcher) Changes() <-chan struct{} { return w.changes }

// Follow sets the paths. Call it before each read of them, so that nothing is
// missed in a folder that has just appeared.
func (w *Watcher) Follow(paths []string) {
	if w.events == nil {
		return
	}
	// A folder made before its parent's watch is set sends no event, so look again until nothing is new.
	for relevant, folders := survey(paths); ; {
		w.watch(relevant, folders)
		watched := folders
		if relevant, folders = survey(paths); maps.EqualFunc(watched, folders, os.SameFile) {
			return
		}
	}
}

// survey returns the folders to watch for some paths, and the names in them that matter.
func survey(paths []string) (relevant map[string]bool, folders map[string]os.FileInfo) {
	relevant, folders = map[string]bool{}, map[string]os.FileInfo{}
	for _, path := range paths {
		for _, path := range []string{path, RealPath(path)} {
			// The nearest existing folder sees the path change; its parent sees that folder swapped.
			for watched := 0; watched < 2 && filepath.Dir(path) != path; path = filepath.Dir(path) {
				folder := RealPath(filepath.Dir(path))
				relevant[filepath.Join(folder, filepath.Base(path))] = true
				if info, err := os.Stat(folder); err == nil && info.IsDir() {
					folders[folder], relevant[folder] = info, true
					watched++
				}
			}
		}
	}
	return relevant, folders
}

func (w *Watcher) watch(relevant map[string]bool, folders map[string]os.FileInfo) {
	w.mu.Lock()
	previous := w.folders
	w.relevant, w.folders = relevant, folders
	w.mu.Unlock()
	for folder, info := range previous {
		if now, kept := folders[folder]; !kept || !os.SameFile(info, now) {
			_ = w.events.Remove(folder) // already gone if the folder is
		}
	}
	polling := false
	for folder := range folders {
		polling = w.add(folder) != nil || polling
	}
	w.mu.Lock()
	w.polling = polling
	w.mu.Unlock()
}

func (w *Watcher) run(ctx context.Context) {
	var events <-chan fsnotify.Event
	var overflows <-chan error
	if w.events != nil {
		defer w.events.Close()
		events, overflows = w.events.Events, w.events.Errors
	}
	polls := time.NewTicker(pollInterval)
	defer polls.Stop()
	var gathered <-chan time.Time
	for {
		changed := false
		select {
		case <-ctx.Done():
			return
		case event := <-events:
			w.mu.Lock()
			changed = w.relevant[filepath.Clean(event.Name)]
			w.mu.Unlock()
		case <-overflows:
			changed = true
		case <-polls.C:
			w.mu.Lock()
			changed = w.polling
			w.mu.Unlock()
		case <-gathered:
			gathered = nil
			select {
			case w.changes <- struct{}{}:
			default:
			}
		}
		if changed && gathered == nil {
			gathered = time.After(gatherTime)
		}
	}
}
