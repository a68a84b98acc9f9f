package store

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"time"

	"patchbay/backend/safefile"
)

// Backups returns the folder of the copies.
func (s Store) Backups() string { return filepath.Join(s.Dir, "backups") }

// Backup keeps a private copy of a file's content, and returns where.
func (s Store) Backup(original string, content []byte) (string, error) {
	hash := sha256.Sum256(content)
	path := filepath.Join(
		s.Backups(),
		fmt.Sprintf("%s-%x-%s", time.Now().Format("2006-01-02-150405"), hash[:3], filepath.Base(original)),
	)
	return path, safefile.WritePrivate(path, content)
}
