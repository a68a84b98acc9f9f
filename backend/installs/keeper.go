package installs

import (
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
)

// A Keeper decides when installs are cleared, for one window or command.
//
// Undo and Redo can bring back any entry that a window has seen, and they end with the window. So a window
// holds every install that its files have named, until it closes.
type Keeper struct {
	Plan     func() *plan.Plan
	Projects func() []*plan.Plan // of every known workspace
	HasUndo  bool

	mu       sync.Mutex
	releases map[string]func() // by folder
}

// Follow holds the installs that a plan's files name.
func (k *Keeper) Follow(current *plan.Plan) {
	folders := Folders(current.Agent)
	if !k.HasUndo || folders == nil {
		return
	}
	text := jsonedit.Compact([]any{current.Config.Entries(), current.ProjectConfig.Entries()})
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.releases == nil {
		k.releases = map[string]func(){}
	}
	for _, folder := range folders {
		if k.releases[folder] != nil || !Mentions(text, folder) {
			continue
		}
		if release, err := Hold(folder); err == nil { // where no hold can be written, nothing can be cleared either
			k.releases[folder] = release
		}
	}
}

// Clear removes the installs that nothing needs.
func (k *Keeper) Clear() {
	Clear(k.Plan().Agent, func() (paths []string) {
		for _, there := range k.Projects() {
			paths = append(paths, pi.ProjectConfig(there.Workspace))
		}
		return paths
	})
}

// Run follows a window's plans until next returns nil. It clears installs at the start and at the end.
func (k *Keeper) Run(next func(known *plan.Plan) *plan.Plan) {
	current := k.Plan()
	k.Follow(current)
	k.Clear()
	for current = next(current); current != nil; current = next(current) {
		k.Follow(current)
	}
	k.mu.Lock()
	for _, release := range k.releases {
		release()
	}
	k.mu.Unlock()
	k.Clear()
}
