// Package safefile reads, locks, replaces and watches files that Pi and the user's editor also write.
package safefile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"patchbay/backend/problem"
)

// MaxSize is the largest configuration file that is read.
const MaxSize = 16 << 20

// Read returns a regular file's content, which is nil only if the file is missing.
func Read(path string, limit int64) ([]byte, error) {
	file, err := open(path, os.O_RDONLY)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, problem.New(problem.FileUnreadable, "%s is not a regular file.", path)
	}
	if info.Size() > limit {
		return nil, problem.New(problem.OverLimit, "%s is larger than the limit of %d MiB.", path, limit>>20)
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, unreadable(path, err)
	}
	return content.Bytes(), nil
}

// ReadJSON reads a file that Pi writes in place under its lock.
// Only text that looks half-written is read again under the lock, so that readers rarely delay Pi.
func ReadJSON(path string) ([]byte, error) {
	content, err := Read(path, MaxSize)
	if err != nil || content == nil || json.Valid(bytes.TrimPrefix(content, []byte("\ufeff"))) {
		return content, err
	}
	if release, err := lockFile(context.Background(), path, piLockWait); err == nil {
		defer release()
	}
	return Read(path, MaxSize)
}

// Same reports whether two contents are equal, telling missing from empty.
func Same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// open opens an existing file. It does not block on a FIFO.
func open(path string, access int) (file *os.File, err error) {
	err = retryWhileInUse(func() error {
		file, err = os.OpenFile(path, access|syscall.O_NONBLOCK, 0)
		return err
	})
	return file, err
}
