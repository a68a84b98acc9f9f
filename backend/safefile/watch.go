package safefile

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	gatherTime   = 4 * time.Millisecond // lets a truncate and its write arrive as one change
	pollInterval = time.Second
)

// A Watcher signals when any of a set of paths may have changed. It watches the folders on the way to them, so it sees
// rename-saves, link targets, and folders that come and go. If the system has no watches left, it signals each second.
//
// On a Mac, watching a folder opens every entry in it, which brings up privacy prompts and uses up descriptors.
// There only Pi's own folders are watched, and the paths are also polled.
type Watcher struct {
	changes chan struct{}
	events  *fsnotify.Watcher // nil if the system refused one
	add     func(folder string) error
	sparing bool // only Pi's own folders are watched

	mu      sync.Mutex
	watches watches
	blind   bool       // a watch was refused
	polled  pathStates // as they were at the last Follow, if sparing
}

// NewWatcher returns a watcher that runs until ctx ends.
func NewWatcher(ctx context.Context) *Watcher {
	events, _ := fsnotify.NewWatcher()
	return newWatcher(ctx, events, runtime.GOOS == "darwin")
}

func newWatcher(ctx context.Context, events *fsnotify.Watcher, sparing bool) *Watcher {
	w := &Watcher{
		changes: make(chan struct{}, 1),
		events:  events,
		add:     events.Add,
		sparing: sparing,
		blind:   events == nil,
	}
	go w.run(ctx)
	return w
}

// Changes receives once for any number of changes since the last receive.
func (w *Watcher) Changes() <-chan struct{} { return w.changes }

// Follow sets the paths, and says which folders are Pi's own. Call it before each read of the paths, so that nothing
// is missed in a folder that has just appeared.
func (w *Watcher) Follow(paths, piFolders []string) {
	if w.events == nil {
		return
	}
	if w.sparing {
		w.watch(watchesFor(paths).within(piFolders))
		polled := statesOf(paths)
		w.mu.Lock()
		defer w.mu.Unlock()
		w.polled = polled
		return
	}
	// A folder made before its parent's watch is set sends no event, so look again until no folder is new.
	wanted := watchesFor(paths)
	for {
		w.watch(wanted)
		next := watchesFor(paths)
		if maps.EqualFunc(wanted.folders, next.folders, os.SameFile) {
			return
		}
		wanted = next
	}
}

func (w *Watcher) watch(wanted watches) {
	w.mu.Lock()
	previous := w.watches
	w.watches = wanted
	w.mu.Unlock()
	for folder, info := range previous.folders {
		if now, kept := wanted.folders[folder]; !kept || !os.SameFile(info, now) {
			_ = w.events.Remove(folder) // if the folder has gone, so has its watch
		}
	}
	blind := false
	for folder := range wanted.folders {
		if w.add(folder) != nil {
			blind = true
		}
	}
	w.mu.Lock()
	w.blind = blind
	w.mu.Unlock()
}

func (w *Watcher) run(ctx context.Context) {
	var events <-chan fsnotify.Event
	var overflows <-chan error
	if w.events != nil {
		defer w.events.Close()
		events = w.events.Events
		overflows = w.events.Errors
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
			changed = w.matters(event)
		case <-overflows:
			changed = true
		case <-polls.C:
			changed = w.poll()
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

func (w *Watcher) matters(event fsnotify.Event) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.watches.names[filepath.Clean(event.Name)]
}

// poll reports whether a path may have changed without an event.
func (w *Watcher) poll() bool {
	w.mu.Lock()
	blind := w.blind
	polled := w.polled
	w.mu.Unlock()
	return blind || polled.haveChanged()
}
