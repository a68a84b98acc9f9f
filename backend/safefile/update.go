package safefile

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"patchbay/backend/problem"
)

var (
	errChanged       = errors.New("another writer has changed the file")
	errIrreplaceable = errors.New("a rename cannot replace the file and keep it what it is")
)

// Update is UpdateContext for a change that nothing cancels.
func Update(path string, change func(content []byte) ([]byte, error)) error {
	return UpdateContext(context.Background(), path, change)
}

// UpdateContext replaces a file's content with change(content), where nil stands for a missing file. If another writer
// gets in first, change runs again. If ctx ends before the write has begun, nothing is written.
//
// Only the content changes: links, mounts, the owner, the mode and extended attributes stay. The write is one rename
// where that keeps them all, and is otherwise made in place. A new file is private.
func UpdateContext(ctx context.Context, path string, change func(content []byte) ([]byte, error)) error {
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
		if err := newWrite(path, before, after).commit(ctx); !errors.Is(err, errChanged) {
			return err
		}
		time.Sleep(rand.N(time.Duration(min(attempt, 20)) * 2 * time.Millisecond))
	}
	return problem.New(problem.EditConflict, "%s keeps changing, so nothing was written.", path).
		Try("Try again in a moment.")
}

// A write takes a file from one content to another. It does its slow work before it takes the lock, because Pi gives
// up on a lock after piLockWait.
type write struct {
	path          string // as the caller named it
	target        string // with its links resolved
	before, after []byte
}

func newWrite(path string, before, after []byte) write {
	return write{path: path, target: resolveLinks(path), before: before, after: after}
}

// commit makes the write, or returns errChanged if the file no longer holds what it did.
func (w write) commit(ctx context.Context) error {
	if err := checkPermission(w.target); err != nil {
		return w.failed(err)
	}
	if w.after == nil {
		return w.underLock(ctx, func() error { return w.failed(remove(w.target)) })
	}
	err := w.byRename(ctx)
	if errors.Is(err, errIrreplaceable) {
		err = w.inPlace(ctx)
	}
	if err == nil { // the file is whole, so the backup of a write that crashed is no longer needed
		removeAbandoned(filepath.Dir(w.path), w.backupPrefix())
	}
	return err
}

func (w write) byRename(ctx context.Context) error {
	staged, err := w.stageReplacement()
	if err != nil {
		return err
	}
	defer os.Remove(staged)
	return w.underLock(ctx, func() error {
		err := rename(staged, w.target)
		if w.before != nil && isAny(err, irreplaceableErrors) {
			return errIrreplaceable
		}
		return w.failed(err)
	})
}

// stageReplacement writes the new content beside the file. It returns errIrreplaceable if the folder takes no new
// file, or if the new file would differ from the old in more than content.
func (w write) stageReplacement() (staged string, err error) {
	staged, err = stage(w.target, w.after)
	switch {
	case w.before == nil:
		return staged, w.failed(err)
	case isForbidden(err):
		return "", errIrreplaceable
	case err != nil:
		return "", w.failed(err)
	}
	oldIdentity, oldErr := identityOf(w.target)
	newIdentity, newErr := identityOf(staged)
	if oldErr != nil || newErr != nil || oldIdentity != newIdentity {
		_ = os.Remove(staged)
		return "", errIrreplaceable
	}
	return staged, nil
}

// underLock runs a step while it holds the file's lock, or returns errChanged if the file no longer holds what it did.
func (w write) underLock(ctx context.Context, step func() error) error {
	release, err := lockFile(ctx, w.path, lockWait)
	if err != nil {
		return err
	}
	defer release()
	current, err := Read(w.path, MaxSize)
	if err != nil {
		return err
	}
	if !Same(current, w.before) {
		return errChanged
	}
	return step()
}

// failed words an error of the system as a problem with this file. It passes nil through.
func (w write) failed(err error) error {
	if err == nil {
		return nil
	}
	return unwritable(w.path, err)
}
