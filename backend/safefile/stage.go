package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// abandonedAfter is the age from which a temporary file is taken to be that of a writer that was killed.
const abandonedAfter = time.Minute

// WritePrivate atomically writes a file that no other program shares. A new one is private.
func WritePrivate(path string, content []byte) error {
	if err := checkPermission(path); err != nil {
		return unwritable(path, err)
	}
	staged, err := stage(path, content)
	if err != nil {
		return unwritable(path, err)
	}
	defer os.Remove(staged)
	if err := rename(staged, path); err != nil {
		return unwritable(path, err)
	}
	return nil
}

// checkPermission returns an error if a file exists and the user may not write it, since a rename would get round
// that. A file that nobody may write is meant to stay as it is, so it stops root too.
func checkPermission(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && info.Mode().Perm()&0o222 == 0 {
		return fs.ErrPermission
	}
	file, err := open(path, os.O_WRONLY)
	if errors.Is(err, fs.ErrNotExist) { // it has just been removed
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// stage writes content to a hidden file beside target. If target exists, the new file gets its mode and, where the
// system allows, its owner. Otherwise it is private.
func stage(target string, content []byte) (staged string, err error) {
	folder := filepath.Dir(target)
	if err := makeFolder(folder); err != nil {
		return "", err
	}
	prefix := "." + filepath.Base(target) + ".patchbay-"
	removeAbandoned(folder, prefix)
	file, err := os.CreateTemp(folder, prefix+"*")
	if err != nil {
		return "", err
	}
	if existing, err := os.Stat(target); err == nil {
		copyOwner(file, existing)
		_ = file.Chmod(existing.Mode().Perm()) // some disks have no modes
	} else {
		giveToFolderOwner(file.Name())
	}
	return fill(file, content)
}

// fill writes content through to the disk, closes the new file and returns its path. On failure it removes the file.
func fill(file *os.File, content []byte) (path string, err error) {
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

// removeAbandoned removes the temporary files with a prefix that killed writers have left in a folder.
func removeAbandoned(folder, prefix string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if path := filepath.Join(folder, entry.Name()); isOlder(path, abandonedAfter) {
			_ = os.Remove(path)
		}
	}
}

func isOlder(path string, age time.Duration) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) > age
}

func rename(from, to string) error {
	return retryWhileInUse(func() error { return os.Rename(from, to) })
}

func remove(path string) error {
	return retryWhileInUse(func() error { return os.Remove(path) })
}
