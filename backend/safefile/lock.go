package safefile

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"patchbay/backend/problem"
)

const (
	piLockWait = 200 * time.Millisecond // Pi fails after waiting this long for a file's lock
	lockStale  = 10 * time.Second       // Pi takes over a file's lock at this age
	lockWait   = lockStale + 2*time.Second
)

// A Lock is a directory that exists while it is held, as Pi's locks are.
type Lock struct {
	Path  string
	Stale time.Duration // a lock not renewed for this long is taken over
	Wait  time.Duration
}

// Acquire takes the lock and renews it until release is called.
func (l Lock) Acquire(ctx context.Context) (release func(), err error) {
	deadline := time.Now().Add(l.Wait)
	for pause := time.Millisecond; ctx.Err() == nil; pause = min(2*pause, 40*time.Millisecond) {
		err := retryWhileInUse(func() error { return os.Mkdir(l.Path, 0o700) })
		if err == nil {
			return l.hold(), nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, unwritable(l.Path, err)
		}
		if isOlder(l.Path, l.Stale) && l.takeOver() {
			continue
		}
		if time.Now().After(deadline) {
			return nil, problem.New(problem.FileLocked, "Another program holds the lock %s.", l.Path).
				Try("Try again in a moment.")
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause/2 + rand.N(pause)):
		}
	}
	return nil, ctx.Err()
}

// takeOver removes a stale lock. It does so under a second lock, because of two waiters that both found the lock
// stale, the slower would remove the fresh lock of the faster.
func (l Lock) takeOver() bool {
	guard := l.Path + ".takeover.lock"
	if os.Mkdir(guard, 0o700) != nil {
		return isOlder(guard, l.Stale) && remove(guard) == nil
	}
	removed := isOlder(l.Path, l.Stale) && remove(l.Path) == nil
	_ = remove(guard)
	return removed
}

// hold renews the lock until release is called. If renewing or removing it fails, it goes stale, as after a crash.
func (l Lock) hold() (release func()) {
	released := make(chan struct{})
	go func() {
		renewals := time.NewTicker(l.Stale / 4)
		defer renewals.Stop()
		for {
			select {
			case <-released:
				return
			case now := <-renewals.C:
				_ = os.Chtimes(l.Path, now, now)
			}
		}
	}()
	return func() {
		close(released)
		_ = remove(l.Path)
	}
}

// lockFile takes a file's lock. For a link it locks beside both the target and the link, since Pi's versions differ in
// which they use. A target in a folder that the user may not write is locked only beside the link.
func lockFile(ctx context.Context, path string, wait time.Duration) (release func(), err error) {
	target := resolveLinks(path)
	link := filepath.Join(resolveLinks(filepath.Dir(path)), filepath.Base(path))
	var releases []func()
	releaseAll := func() {
		for _, release := range releases {
			release()
		}
	}
	for _, name := range slices.Compact([]string{target, link}) {
		release, err := Lock{Path: name + ".lock", Stale: lockStale, Wait: wait}.Acquire(ctx)
		if name != link && problem.Is(err, problem.FileReadOnly) {
			continue
		}
		if err != nil {
			releaseAll()
			return nil, err
		}
		releases = append(releases, release)
	}
	return releaseAll, nil
}
