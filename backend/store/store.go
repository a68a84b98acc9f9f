// Package store keeps Patchbay's own state, all of which is private and safe to delete.
package store

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"patchbay/backend/safefile"
)

const (
	formatVersion = 1
	maxRecent     = 20
)

// A Store is a folder of Patchbay's state.
type Store struct{ Dir string }

// Default returns the store in the system's folder for the user's settings.
func Default() Store {
	dir, err := os.UserConfigDir()
	if err != nil {
		dir = os.TempDir()
	}
	return Store{filepath.Join(dir, "patchbay")}
}

// State is what the window remembers.
type State struct {
	Version int      `json:"version"`
	Recent  []string `json:"recent,omitempty"` // workspaces, newest first
	Edited  []string `json:"edited,omitempty"` // workspaces whose mcp.json Patchbay has written
	Theme   string   `json:"theme,omitempty"`  // "light" or "dark"; else the system's
	Width   int      `json:"width,omitempty"`
	Height  int      `json:"height,omitempty"`

	PaneShare    float64 `json:"paneShare,omitempty"` // of the window's width, in percent
	PaneExpanded bool    `json:"paneExpanded,omitempty"`
	UnwrapsLog   bool    `json:"unwrapsLog,omitempty"`
	WrapsOutput  bool    `json:"wrapsOutput,omitempty"`

	Dividers map[string]float64 `json:"dividers,omitempty"` // the share before each of the workbench's, in percent

	RegistryURL    string `json:"registryUrl,omitempty"`
	SkipExtensions bool   `json:"skipExtensions,omitempty"`

	SkipUsage   bool     `json:"skipUsage,omitempty"`
	Dismissed   []string `json:"dismissed,omitempty"`   // suggestions from usage
	KeepRunning bool     `json:"keepRunning,omitempty"` // servers do not rest while the window is without the focus
}

func (s Store) statePath() string { return filepath.Join(s.Dir, "state.json") }

// Load returns the state. It holds only conveniences, so whatever cannot be read is left at its default.
func (s Store) Load() (state State) {
	content, _ := safefile.Read(s.statePath(), safefile.MaxSize)
	_ = json.Unmarshal(content, &state)
	return state
}

// Update changes the state and returns it.
func (s Store) Update(change func(*State)) (state State, err error) {
	err = safefile.Update(s.statePath(), func(content []byte) ([]byte, error) {
		state = State{}
		_ = json.Unmarshal(content, &state)
		state.Version = formatVersion
		change(&state)
		return json.MarshalIndent(state, "", "  ")
	})
	return state, err
}

// Visit puts a workspace at the head of the recent list.
func (s *State) Visit(workspace string) {
	others := slices.DeleteFunc(slices.Clone(s.Recent), func(other string) bool { return other == workspace })
	s.Recent = slices.Insert(others, 0, workspace)
	s.Recent = s.Recent[:min(len(s.Recent), maxRecent)]
}

// EmptyFolder returns the folder in which servers run while no workspace is trusted.
func (s Store) EmptyFolder() string { return filepath.Join(s.Dir, "no-workspace") }

// NewSocket returns a new path at which a window can listen for later launches. Its name holds the time.
func (s Store) NewSocket() string {
	return filepath.Join(s.Dir, "window-"+strconv.FormatInt(time.Now().UnixNano(), 36)+".sock")
}

// Sockets returns the windows' sockets, oldest first.
func (s Store) Sockets() []string { return glob(s.Dir, "window*.sock") }

// glob returns the paths in a folder whose names match a pattern, sorted by name.
func glob(folder, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(folder), pattern) // it fails only on a malformed pattern
	for i, name := range paths {
		paths[i] = filepath.Join(folder, name)
	}
	return paths
}
