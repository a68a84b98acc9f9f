package safefile

import (
	"os"
	"path/filepath"
)

// EnsureFolder creates a private folder if need be, and returns its path.
// A failure is left for whatever uses the folder to report.
func EnsureFolder(path string) string {
	_ = makeFolder(path)
	return path
}

// makeFolder creates a private folder and any that are missing above it. Each belongs to the owner of the one above.
func makeFolder(path string) error {
	parent := filepath.Dir(path)
	if Exists(path) || parent == path {
		return nil
	}
	if err := makeFolder(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(path, 0o700); err != nil { // unlike Mkdir, it lets another writer get there first
		return err
	}
	giveToFolderOwner(path)
	return nil
}
