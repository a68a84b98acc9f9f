//go:build unix

package safefile_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/tests/kit"
)

func newPath(t *testing.T) string {
	t.Parallel()
	return filepath.Join(kit.Dir(t), "agent", "mcp.json")
}

// increment adds a digit, so the content stays JSON.
func increment(content []byte) ([]byte, error) { return []byte(string(content) + "1"), nil }

func mode(t *testing.T, path string) os.FileMode {
	info, err := os.Stat(path)
	kit.OK(t, err)
	return info.Mode().Perm()
}

// namesBeside returns the names in a file's folder.
func namesBeside(t *testing.T, path string) (names []string) {
	entries, err := os.ReadDir(filepath.Dir(path))
	kit.OK(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestANewFileIsPrivateAndNothingElseIsLeft(t *testing.T) {
	path := newPath(t)
	kit.OK(t, safefile.Update(path, increment))
	kit.Equal(t, mode(t, path), 0o600)
	kit.Equal(t, mode(t, filepath.Dir(path)), 0o700)
	kit.Equal(t, namesBeside(t, path), []string{"mcp.json"})
}

func TestALinkAndItsTargetsModeSurvive(t *testing.T) {
	target, link := newPath(t), filepath.Join(kit.Dir(t), "link.json")
	kit.OK(t, os.Symlink(target, link))
	kit.OK(t, safefile.Update(link, increment)) // the link dangles
	kit.OK(t, os.Chmod(target, 0o640))
	kit.OK(t, safefile.Update(link, increment))
	leadsTo, _ := os.Readlink(link)
	kit.Equal(t, []any{leadsTo, mode(t, target), kit.Read(t, target)}, []any{target, os.FileMode(0o640), "11"})
}

func TestNoWriterIsLost(t *testing.T) {
	path := newPath(t)
	var writers sync.WaitGroup
	for range 16 {
		writers.Go(func() { kit.Equal(t, safefile.Update(path, increment), nil) })
	}
	writers.Wait()
	kit.Equal(t, kit.Read(t, path), strings.Repeat("1", 16))
}

func TestAWriterThatTakesNoLockIsNotOverwritten(t *testing.T) {
	path := newPath(t)
	kit.OK(t, safefile.Update(path, func(content []byte) ([]byte, error) {
		if content == nil {
			kit.Write(t, path, "7")
		}
		return increment(content)
	}))
	kit.Equal(t, kit.Read(t, path), "71")
}

func TestOnlyRegularFilesWithinTheLimitAreRead(t *testing.T) {
	path := newPath(t)
	kit.Write(t, path, "12345")
	kit.OK(t, syscall.Mkfifo(path+".fifo", 0o600))
	kit.OK(t, os.Symlink(path+".loop", path+".loop"))
	for name, code := range map[string]string{
		path:               problem.OverLimit,
		path + ".fifo":     problem.FileUnreadable,
		path + ".loop":     problem.FileUnreadable,
		filepath.Dir(path): problem.FileUnreadable,
	} {
		_, err := safefile.Read(name, 4)
		kit.Problem(t, err, code, name)
	}
}

func TestALockIsWaitedForUntilItIsStale(t *testing.T) {
	lock := safefile.Lock{Path: newPath(t) + ".lock", Stale: time.Hour, Wait: 10 * time.Millisecond}
	kit.OK(t, os.MkdirAll(lock.Path, 0o700))
	_, err := lock.Acquire(context.Background())
	kit.Problem(t, err, problem.FileLocked, lock.Path)
	kit.OK(t, os.Chtimes(lock.Path, time.Time{}, time.Now().Add(-2*time.Hour)))
	release, err := lock.Acquire(context.Background())
	kit.OK(t, err)
	release()
	kit.Equal(t, kit.Exists(lock.Path), false)
}
