package store

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	day = 24 * time.Hour

	// Backups hold secrets, so they are kept only for as long as a mistake is likely to be noticed.
	backupLifetime = 30 * day
	maxBackups     = 100

	// toolsLifetime is long, because a list that is dropped can no longer show what its server has changed.
	toolsLifetime = 90 * day
)

// PruneBackups deletes the backups that are older than backupLifetime, and all but the newest maxBackups.
func (s Store) PruneBackups() {
	cutoff := time.Now().Add(-backupLifetime)
	for rank, backup := range newestFirst(s.Backups()) {
		if rank >= maxBackups || backup.modified.Before(cutoff) {
			_ = os.Remove(backup.path) // the next pruning tries again
		}
	}
}

// PruneTools deletes the tool lists that were neither saved nor passed to MarkUsed within toolsLifetime of a window's
// opening. Call it as that window closes, when it has marked all that it uses.
func (s Store) PruneTools(opened time.Time) {
	cutoff := opened.Add(-toolsLifetime)
	for _, list := range newestFirst(filepath.Join(s.Dir, "tools")) {
		if list.modified.Before(cutoff) {
			_ = os.Remove(list.path)
		}
	}
}

// MarkUsed keeps a tool list from being pruned, though its server's tools have not changed.
func MarkUsed(path string) {
	_ = os.Chtimes(path, time.Time{}, time.Now()) // a server that has never connected has no list
}

type datedFile struct {
	path     string
	modified time.Time
}

// newestFirst returns the regular files directly in a folder.
func newestFirst(folder string) (files []datedFile) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			files = append(files, datedFile{filepath.Join(folder, entry.Name()), info.ModTime()})
		}
	}
	slices.SortFunc(files, func(a, b datedFile) int { return b.modified.Compare(a.modified) })
	return files
}
