package safefile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"patchbay/backend/problem"
)

const (
	lockStale = 10 * time.Second // Pi's figure
	lockWait  = lockStale + 2*time.Second
)

// ReadJSON reads a file that Pi writes in place under its lock. Only text that
// looks half-written is read again under the lock, so readers rarely delay Pi.
func ReadJSON(path string) ([]byte, error) {
	content, err := Read(path, MaxSize)
	if err != nil || content == nil || json.Valid(bytes.TrimPrefix(content, []byte("\ufeff"))) {
		return content, err
	}
	if release, err := lockFile(path, 200*time.Millisecond); err == nil {
		defer release()
	}
	return Read(path, MaxSize)
}

// Update atomically replaces a file's content with change(content), where nil
// stands for a missing file. If another writer gets in first, change runs again.
// A link stays a link and the mode is kept; a new file is private.
func Update(path string, change func(content []byte) ([]byte, error)) error {
	deadline := time.Now().Add(2 * lockWait)
	for attempt := 1; time.Now().Before(deadline); attempt++ {
		before, err := ReadJSON(path)
		if err != nil {
			return err
		}
		after, err := change(before)
		if err != nil || Same(before, after) {
			return err
		}
		if len(after) > MaxSize {
			return problem.New(problem.OverLimit, "%s would grow past the limit of %d MiB.", path, MaxSize>>20)
		}
		if replaced, err := replace(path, before, after); replaced || err != nil {
			return err
		}
		time.Sleep(rand.N(time.Duration(min(attempt, 20)) * 2 * time.Millisecond))
	}
	return problem.New(problem.EditConflict, "%s keeps changing, so nothing was written.", path).
		Try("Try again in a moment.")
}

// Same reports whether two contents are equal, telling missing from empty.
func Same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// replace does the slow work before it locks: Pi gives up on a lock after 200 ms.
func replace(path string, before, after []byte) (replaced bool, err error) {
	target := RealPath(path)
	commit := func() error { return os.Remove(target) }
	if after != nil {
		staged, err := stage(target, after)
		if err != nil {
			return false, unwritable(path, err)
		}
		defer os.Remove(staged)
		commit = func() error { return os.Rename(staged, target) }
	}
	release, err := lockFile(path, lockWait)
	if err != nil {
		return false, err
	}
	defer release()
	if current, err := Read(path, MaxSize); err != nil || !Same(current, before) {
		return false, err
	}
	if err := commit(); err != nil {
		return false, unwritable(path, err)
	}
	return true, nil
}

// WritePrivate atomically writes a file that no other program shares.
func WritePrivate(path string, content []byte) error {
	staged, err := stage(path, content)
	if err == nil {
		defer os.Remove(staged)
		err = os.Rename(staged, path)
	}
	if err != nil {
		return unwritable(path, err)
	}
	return nil
}

// stage writes content to a synced file beside target, with target's mode and owner.
func stage(target string, content []byte) (staged string, err error) {
	existing, statErr := os.Stat(target)
	if statErr == nil && existing.Mode().Perm()&0o200 == 0 {
		return "", fs.ErrPermission // a rename would get round it
	}
	folder, pattern := filepath.Dir(target), "."+filepath.Base(target)+".patchbay-*"
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	removeAbandoned(folder, pattern)
	file, err := os.CreateTemp(folder, pattern)
	if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	if err == nil && statErr == nil {
		keepOwner(file, existing)
		err = file.Chmod(existing.Mode().Perm())
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(file.Name())
	}
	return file.Name(), err
}

// removeAbandoned clears the staged copies of writers that were killed.
func removeAbandoned(folder, pattern string) {
	names, _ := fs.Glob(os.DirFS(folder), pattern)
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
}

// lockFile locks beside both a link and its target, since Pi's versions differ in which they use.
func lockFile(path string, wait time.Duration) (release func(), err error) {
	beside := filepath.Join(RealPath(filepath.Dir(path)), filepath.Base(path))
	var releases []func()
	release = func() {
		for _, release := range releases {
			release()
		}
	}
	for _, name := range slices.Compact([]string{RealPath(path), beside}) {
		next, err := Lock{Path: name + ".lock", Stale: lockStale, Wait: wait}.Acquire(context.Background())
		if err != nil {
			release()
			return nil, err
		}
		releases = append(releases, next)
	}
	return release, nil
}

func unwritable(path string, err error) error {
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return problem.New(problem.DiskFull, "There is no room to write %s; it is unchanged.", path).
			Try("Free some space and try again.")
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return problem.New(problem.FileReadOnly, "%s or its folder is read-only; it is unchanged.", path).
			Try("Make it writable and try again.")
	}
	return problem.New(problem.Unexpected, "%s could not be written: %v.", path, bare(err))
}
