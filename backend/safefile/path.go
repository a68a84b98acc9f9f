package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// RealPath returns the one name that a path has on the disk, even where its end does not exist yet: links are resolved,
// and each part is spelled as its folder lists it. On a Mac, that is how Pi sees ~/Code after `cd ~/code`.
func RealPath(path string) string {
	resolved := resolveLinks(path)
	if runtime.GOOS == "windows" { // resolving has corrected the case already
		return resolved
	}
	return diskSpelling(resolved)
}

// resolveLinks resolves the links in a path, even where its end does not exist yet.
func resolveLinks(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path || !errors.Is(err, fs.ErrNotExist) { // a loop of links ends here
		return path
	}
	parent = resolveLinks(parent)
	target, err := os.Readlink(path)
	if err != nil {
		return filepath.Join(parent, filepath.Base(path))
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(parent, target)
	}
	if target == path {
		return path
	}
	return resolveLinks(target)
}

func diskSpelling(path string) string {
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	parent = diskSpelling(parent)
	name := filepath.Base(path)
	if mayIgnoreCase(parent, name) {
		name = listedName(os.DirFS(parent), name)
	}
	return filepath.Join(parent, name)
}

// mayIgnoreCase reports whether a folder finds a name both as it is and in another case. Where it does not, the name
// needs no correcting, and the folder need not be listed.
func mayIgnoreCase(folder, name string) bool {
	other := strings.ToUpper(name)
	if other == name {
		other = strings.ToLower(name)
	}
	return Exists(filepath.Join(folder, other)) && Exists(filepath.Join(folder, name))
}

// listedName returns the entry of a folder that is name, or else differs from it only in case or in how its accents
// are composed. With no such entry, it returns name.
func listedName(folder fs.FS, name string) string {
	entries, _ := fs.ReadDir(folder, ".")
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name }) {
		return name
	}
	for _, entry := range entries {
		if strings.EqualFold(norm.NFC.String(entry.Name()), norm.NFC.String(name)) {
			return entry.Name()
		}
	}
	return name
}

// IsFree reports whether path is unused, and no link would lead its creation out of a folder.
func IsFree(path, folder string) bool {
	_, err := os.Lstat(path)
	inside, _ := filepath.Rel(folder, RealPath(path))
	return err != nil && filepath.IsLocal(inside)
}

// Exists reports whether path leads to something.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
