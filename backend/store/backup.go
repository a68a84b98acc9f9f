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

// Backup keeps a private copy of a file's content, prunes the older copies, and returns where the new one is.
func (s Store) Backup(original string, content []byte) (string, error) {
	defer s.PruneBackups()
	hash := sha256.Sum256(content)
	name := fmt.Sprintf("%s-%x-%s", time.Now().Format("2006-01-02-150405"), hash[:3], filepath.Base(original))
	path := filepath.Join(s.Backups(), name)
	return path, safefile.WritePrivate(path, content)
}
