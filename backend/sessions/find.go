// Package sessions finds and reads the files in which Pi keeps its sessions. They hold the user's conversations,
// so they are only ever opened for reading.
package sessions

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/safefile"
)

// A Root is a folder that Pi saves sessions under.
type Root struct {
	Path   string
	Nested bool // it has a folder for each workspace; a root that the user chose is flat
}

// Roots returns where Pi saves sessions when it runs in any of some workspaces. The usual place comes first, and is
// there even if the user has chosen another, since earlier sessions stay in it.
func Roots(agent pi.Agent, getenv func(string) string, workspaces []string) []Root {
	roots := []Root{{Path: safefile.RealPath(filepath.Join(agent.Dir, "sessions")), Nested: true}}
	add := func(chosen, workspace string) {
		path := agent.ExpandHome(chosen)
		if !filepath.IsAbs(path) {
			path = filepath.Join(workspace, path)
		}
		if chosen == "" || !filepath.IsAbs(path) {
			return
		}
		root := Root{Path: safefile.RealPath(path)}
		if !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	global := sessionDir(agent.Settings())
	for _, workspace := range append([]string{""}, workspaces...) {
		add(getenv("PI_CODING_AGENT_SESSION_DIR"), workspace)
		own := ""
		if workspace != "" {
			own = sessionDir(pi.ProjectSettings(workspace)) // Pi reads this one setting before it asks for trust
		}
		add(cmp.Or(own, global), workspace)
	}
	return roots
}

// sessionDir returns that setting from a settings file. Pi ignores a file that it cannot read.
func sessionDir(path string) string {
	content, _ := safefile.Read(path, safefile.MaxSize)
	_, settings, _ := pi.SettingsFormat.Open(content)
	return settings.Text("sessionDir")
}

// Folders returns the folders that hold session files, each once. One that is missing holds none.
func Folders(roots []Root) []string {
	var folders []string
	for _, root := range roots {
		if !root.Nested {
			folders = append(folders, root.Path)
			continue
		}
		entries, _ := os.ReadDir(root.Path)
		for _, entry := range entries {
			path := filepath.Join(root.Path, entry.Name())
			if entry.IsDir() {
				folders = append(folders, path)
			} else if entry.Type() == fs.ModeSymlink {
				folders = append(folders, safefile.RealPath(path))
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// Files returns the paths in a folder that are named like session files.
func Files(folder string) []string {
	entries, _ := os.ReadDir(folder)
	var paths []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".jsonl") {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}
