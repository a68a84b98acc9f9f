//go:build unix

package safefile_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/tests/kit"
)

func set(text string) func([]byte) ([]byte, error) {
	return func([]byte) ([]byte, error) { return []byte(text), nil }
}

// hardLinked returns the two names of a new file.
func hardLinked(t *testing.T, content string) (path, other string) {
	path = newPath(t)
	other = filepath.Join(kit.Dir(t), "other.json")
	kit.Write(t, path, content)
	kit.OK(t, os.Link(path, other))
	return path, other
}

func TestAHardLinkStaysOneFile(t *testing.T) {
	path, other := hardLinked(t, "[1]")
	for _, content := range []string{"[1, 2, 3]", "[]", "{}"} {
		kit.OK(t, safefile.Update(path, set(content)))
		kit.Equal(t, kit.Read(t, other), content)
		kit.Equal(t, namesBeside(t, path), []string{"mcp.json"})
	}
}

func TestNoWriterInPlaceIsLost(t *testing.T) {
	path, other := hardLinked(t, "1")
	var writers sync.WaitGroup
	for range 16 {
		writers.Go(func() { kit.Equal(t, safefile.Update(path, increment), nil) })
	}
	writers.Wait()
	kit.Equal(t, kit.Read(t, other), strings.Repeat("1", 17))
}

func TestAWriteInPlaceHasAPrivateBackupFirst(t *testing.T) {
	path, _ := hardLinked(t, "[1]")
	kit.OK(t, os.Chmod(path, 0o644))
	kit.OK(t, os.Mkdir(path+".lock", 0o700))
	written := make(chan error)
	go func() { written <- safefile.Update(path, set("[2]")) }()
	var backups []string
	kit.Eventually(t, "the backup", func() bool {
		backups, _ = filepath.Glob(path + ".patchbay-backup-*")
		return len(backups) == 1 && kit.Read(t, backups[0]) == "[1]"
	})
	kit.Equal(t, mode(t, backups[0]), 0o600)
	kit.Equal(t, kit.Read(t, path), "[1]")

	kit.OK(t, os.Remove(path+".lock"))
	kit.OK(t, <-written)
	kit.Equal(t, kit.Read(t, path), "[2]")
}

func TestTheBackupOfACrashedWriteStaysUntilAWriteSucceeds(t *testing.T) {
	path, _ := hardLinked(t, "[1]")
	backup := path + ".patchbay-backup-1"
	kit.Write(t, backup, "[0]")
	kit.OK(t, os.Chtimes(backup, time.Time{}, time.Now().Add(-time.Hour)))
	kit.OK(t, safefile.CheckWritable(t.Context(), path))
	kit.Equal(t, kit.Exists(backup), true)
	kit.OK(t, safefile.Update(path, set("[2]")))
	kit.Equal(t, kit.Exists(backup), false)
}

func TestExtendedAttributesSurvive(t *testing.T) {
	path := newPath(t)
	kit.Write(t, path, "1")
	kit.OK(t, unix.Setxattr(path, "user.origin", []byte("dotfiles"), 0))
	kit.OK(t, safefile.Update(path, increment))
	value := make([]byte, len("dotfiles"))
	_, err := unix.Getxattr(path, "user.origin", value)
	kit.OK(t, err)
	kit.Equal(t, string(value), "dotfiles")
	kit.Equal(t, kit.Read(t, path), "11")
}

func TestAPlainFileIsReplacedInOneStep(t *testing.T) {
	path := newPath(t)
	kit.Write(t, path, "1")
	before, _ := os.Stat(path)
	kit.OK(t, safefile.Update(path, increment))
	after, _ := os.Stat(path)
	kit.Equal(t, os.SameFile(before, after), false)
}

func TestCheckWritableChangesNothing(t *testing.T) {
	path, other := hardLinked(t, "[1]")
	kit.OK(t, safefile.CheckWritable(t.Context(), path))
	kit.OK(t, os.Remove(other))
	kit.OK(t, safefile.CheckWritable(t.Context(), path))
	kit.OK(t, safefile.CheckWritable(t.Context(), path+".missing"))
	kit.OK(t, os.Chmod(path, 0o400))
	kit.Problem(t, safefile.CheckWritable(t.Context(), path), problem.FileReadOnly, path)
	kit.Equal(t, kit.Read(t, path), "[1]")
	kit.Equal(t, namesBeside(t, path), []string{"mcp.json"})
}

func TestAnUpdateCancelledAtALockWritesNothing(t *testing.T) {
	path := newPath(t)
	kit.Write(t, path, "1")
	kit.OK(t, os.Mkdir(path+".lock", 0o700))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	kit.Equal(t, safefile.UpdateContext(ctx, path, increment), context.DeadlineExceeded)
	kit.Equal(t, kit.Read(t, path), "1")
	kit.Equal(t, namesBeside(t, path), []string{"mcp.json", "mcp.json.lock"})
}
