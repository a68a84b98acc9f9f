package safefile

import (
	"io/fs"
	"os"
	"path/filepath"
)

// watches are the folders to watch, and the paths in them whose events matter.
type watches struct {
	folders map[string]fs.FileInfo
	names   map[string]bool
}

// watchesFor returns the watches that see every change to some paths, and to the files that they are links to.
func watchesFor(paths []string) watches {
	w := watches{folders: map[string]fs.FileInfo{}, names: map[string]bool{}}
	resolved := resolvedFolders{}
	for _, path := range paths {
		w.cover(path, resolved)
		if _, err := os.Readlink(path); err == nil {
			w.cover(resolveLinks(path), resolved)
		} else {
			w.cover(filepath.Join(resolved.of(filepath.Dir(path)), filepath.Base(path)), resolved)
		}
	}
	return w
}

// resolvedFolders remembers where folders lead, since most paths share theirs.
type resolvedFolders map[string]string

func (r resolvedFolders) of(folder string) string {
	if _, isKnown := r[folder]; !isKnown {
		r[folder] = resolveLinks(folder)
	}
	return r[folder]
}

// cover adds the two nearest existing folders above a path. The first sees the path change or appear, and the second
// sees the first being swapped.
func (w watches) cover(path string, resolved resolvedFolders) {
	for found := 0; found < 2 && filepath.Dir(path) != path; path = filepath.Dir(path) {
		folder := resolved.of(filepath.Dir(path))
		w.names[filepath.Join(folder, filepath.Base(path))] = true
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			w.folders[folder] = info
			w.names[folder] = true
			found++
		}
	}
}

// within returns the watches on just some folders.
func (w watches) within(folders []string) watches {
	kept := watches{folders: map[string]fs.FileInfo{}, names: w.names}
	for _, folder := range folders {
		folder = resolveLinks(folder)
		if info, wanted := w.folders[folder]; wanted {
			kept.folders[folder] = info
		}
	}
	return kept
}

// pathStates holds what each of some paths led to at one moment, or nil where it led to nothing.
type pathStates map[string]fs.FileInfo

func statesOf(paths []string) pathStates {
	states := pathStates{}
	for _, path := range paths {
		states[path], _ = os.Stat(path)
	}
	return states
}

func (s pathStates) haveChanged() bool {
	for path, then := range s {
		if now, _ := os.Stat(path); !sameState(then, now) {
			return true
		}
	}
	return false
}

func sameState(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
}
