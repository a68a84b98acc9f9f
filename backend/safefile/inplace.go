package safefile

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"

	"patchbay/backend/problem"
)

// inPlace overwrites the file itself, as Pi does. A private copy of the old content stands beside it meanwhile. The
// copy holds secrets, so it stays only if the file may be damaged: after a crash, or when the error names it.
func (w write) inPlace(ctx context.Context) error {
	backup, err := w.backUp()
	if err != nil {
		return w.failed(err)
	}
	damaged := false
	var file *os.File
	err = w.underLock(ctx, func() (err error) {
		if file, err = open(w.target, os.O_WRONLY); err != nil {
			return w.failed(err)
		}
		if err = overwrite(file, w.before, w.after); err != nil {
			damaged = !w.restore(file)
		}
		return w.failed(err)
	})
	if file != nil { // syncing is slow, so it waits until the lock is released
		if errors.Join(file.Sync(), file.Close()) != nil {
			damaged = true
		}
	}
	if damaged {
		return problem.New(problem.Unexpected, "%s could not be written whole, and may be damaged.", w.path).
			Try("Its old text is in %s.", backup)
	}
	_ = remove(backup)
	return err
}

// restore puts the old content back after a failed overwrite, and reports whether the file now holds it.
func (w write) restore(file *os.File) bool {
	_, _ = file.WriteAt(w.before, 0) // reading it back tells whether these worked
	_ = file.Truncate(int64(len(w.before)))
	current, err := Read(w.target, MaxSize)
	return err == nil && Same(current, w.before)
}

func (w write) backupPrefix() string { return filepath.Base(w.path) + ".patchbay-backup-" }

func (w write) backUp() (path string, err error) {
	file, err := os.CreateTemp(filepath.Dir(w.path), w.backupPrefix()+"*")
	if err != nil {
		return "", err
	}
	return fill(file, w.before)
}

// An overwritable is an open file.
type overwritable interface {
	WriteAt(content []byte, offset int64) (int, error)
	Truncate(size int64) error
}

// overwrite changes a file's content in three steps, after each of which a JSON file is still valid. It grows the file
// with spaces, so that a full disk is met before any text is lost. It writes the new text, with spaces over any old
// text that is left. Then it cuts the spaces off.
func overwrite(file overwritable, before, after []byte) error {
	if _, err := file.WriteAt(spaces(len(after)-len(before)), int64(len(before))); err != nil {
		return err
	}
	if _, err := file.WriteAt(append(bytes.Clone(after), spaces(len(before)-len(after))...), 0); err != nil {
		return err
	}
	return file.Truncate(int64(len(after)))
}

func spaces(count int) []byte { return bytes.Repeat([]byte{' '}, max(count, 0)) }
