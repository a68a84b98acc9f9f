package conn

import (
	"context"
	"time"
)

const (
	firstPause   = time.Second
	longestPause = 30 * time.Second
)

// A backoff spaces the attempts to reopen a stream or a connection that keeps ending.
// The pause doubles with each failure in a row, from firstPause up to longestPause.
type backoff struct{ failures int }

// endedAfter counts a failure of something that had worked for a while, and returns the pause before the next
// attempt. Whatever outlasted the longest pause was healthy, so the count starts again.
func (b *backoff) endedAfter(worked time.Duration) time.Duration {
	if worked > longestPause {
		b.failures = 0
	}
	b.failures++
	const enoughDoublings = 5 // to pass longestPause; more would overflow in the end
	return min(firstPause<<min(b.failures-1, enoughDoublings), longestPause)
}

// A streamFunc opens a stream, calls opened if that works, and returns when the stream ends.
// It reports whether another is worth opening.
type streamFunc func(opened func()) (reopen bool)

// keepOpen reopens a stream of notifications, with a back-off, until ctx ends. The end of a stream may mean that the
// server has gone, and the tools may change while none is open, so it has the session check for both.
func (s *Session) keepOpen(ctx context.Context, stream streamFunc) {
	var pauses backoff
	opened := func() {
		if pauses.failures > 0 {
			signal(s.toolsChanged)
		}
	}
	for {
		openedAt := time.Now()
		if !stream(opened) {
			return
		}
		signal(s.probeWanted)
		if !sleep(ctx, pauses.endedAfter(time.Since(openedAt))) {
			return
		}
	}
}

// sleep reports whether the whole pause passed.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}
