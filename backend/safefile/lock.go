package safefile

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"patchbay/backend/problem"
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
	for pause := time.Millisecond; ; pause = min(2*pause, 40*time.Millisecond) {
		err := os.Mkdir(l.Path, 0o700)
		if err == nil {
			return l.hold(), nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, unwritable(l.Path, err)
		}
		if l.isStale(l.Path) && l.takeOver() {
			continue
		}
		if time.Now().After(deadline) {
			return nil, problem.New(problem.FileLocked, "Another program holds the lock %s.", l.Path).
				Try("Try again in a moment.")
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause/2 + rand.N(pause)):
		}
	}
}

func (l Lock) isStale(path string) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) > l.Stale
}

// takeOver removes a stale lock. A second lock keeps two waiters from both
// doing so, where the slower would remove the faster one's fresh lock.
func (l Lock) takeOver() bool {
	guard := l.Path + ".takeover.lock"
	if os.Mkdir(guard, 0o700) != nil {
		return l.isStale(guard) && os.Remove(guard) == nil
	}
	defer os.Remove(guard)
	return l.isStale(l.Path) && os.Remove(l.Path) == nil
}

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
				_ = os.Chtimes(l.Path, now, now) // at worst it goes stale, as after a crash
			}
		}
	}()
	return func() {
		close(released)
		_ = os.Remove(l.Path)
	}
}
