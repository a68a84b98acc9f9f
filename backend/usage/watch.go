package usage

import (
	"context"
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"patchbay/backend/safefile"
	"patchbay/backend/sessions"
)

const (
	gatherTime   = 200 * time.Millisecond // a busy Pi appends many times a second
	pollInterval = 600 * time.Millisecond
)

// A watcher says when session files may have changed. Where the system gives it no watches, it polls.
type watcher struct {
	events  *fsnotify.Watcher // nil if it polls
	roots   []sessions.Root
	missing []string // the roots that do not exist yet
}

func newWatcher() *watcher {
	if runtime.GOOS == "darwin" { // a watch there holds every file of its folder open
		return &watcher{}
	}
	events, _ := fsnotify.NewWatcher()
	return &watcher{events: events}
}

func (w *watcher) close() {
	if w.events != nil {
		_ = w.events.Close()
		w.events = nil
	}
}

// follow sets the roots. Call it before each reading, so that nothing is missed.
func (w *watcher) follow(roots []sessions.Root) {
	w.roots = roots
	w.missing = nil
	if w.events == nil {
		return
	}
	watched := map[string]bool{}
	for _, folder := range w.events.WatchList() {
		watched[folder] = false
	}
	watch := func(folder string) (exists bool) {
		var err error
		if _, isWatched := watched[folder]; !isWatched && w.events != nil {
			err = w.events.Add(folder)
		}
		watched[folder] = true
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			w.close()
		}
		return !errors.Is(err, fs.ErrNotExist)
	}
	for _, root := range roots {
		if !watch(root.Path) {
			w.missing = append(w.missing, root.Path)
		}
	}
	for _, folder := range sessions.Folders(roots) { // after their roots, so that a new one is seen either way
		watch(folder)
	}
	for folder, isWanted := range watched {
		if !isWanted && w.events != nil {
			_ = w.events.Remove(folder) // already gone if the folder is
		}
	}
}

// await returns when a file may have changed, a missing root has appeared, wake is signalled or ctx ends.
func (w *watcher) await(ctx context.Context, wake <-chan struct{}) {
	var events <-chan fsnotify.Event
	var overflows <-chan error
	if w.events != nil {
		events, overflows = w.events.Events, w.events.Errors
	}
	var gathered, polls <-chan time.Time
	if len(w.roots) > 0 && (w.events == nil || len(w.missing) > 0) {
		polls = time.Tick(pollInterval)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-wake:
			return
		case <-gathered:
			return
		case <-polls:
			if w.events == nil || slices.ContainsFunc(w.missing, safefile.Exists) {
				return
			}
			continue
		case <-events:
		case <-overflows:
		}
		if gathered == nil {
			gathered = time.After(gatherTime)
		}
	}
}
