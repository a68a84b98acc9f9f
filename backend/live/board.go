package live

import (
	"context"
	"sync"
	"sync/atomic"

	"patchbay/backend/plan"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// A Board publishes the state. Every change raises its revision, and wakes those who wait.
type Board struct {
	life        context.Context
	painted     chan struct{} // servers wait for the first paint, which they would slow
	markPainted func()
	activity    atomic.Pointer[view.Activity]

	mu      sync.Mutex
	now     status.Snapshot // its Servers are nil until someone asks
	entries []*entry        // in the plan's order
	byID    map[string]*entry
	changed chan struct{} // closed, and replaced, by each change
}

func newBoard(life context.Context, first status.Snapshot) *Board {
	b := &Board{life: life, painted: make(chan struct{}), now: first, changed: make(chan struct{})}
	b.markPainted = sync.OnceFunc(func() { close(b.painted) })
	b.activity.Store(&view.Activity{})
	return b
}

// Snapshot returns the state as it is now.
func (b *Board) Snapshot() status.Snapshot {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.now.Servers == nil {
		b.now.Servers = make([]*status.Server, len(b.entries))
		for i, e := range b.entries {
			b.now.Servers[i] = e.Server
		}
	}
	return b.now
}

// Plan returns Pi's configuration as last read.
func (b *Board) Plan() *plan.Plan {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.now.Plan
}

// Server returns one server's status.
func (b *Board) Server(id string) (*status.Server, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if e := b.byID[id]; e != nil {
		return e.Server, nil
	}
	return nil, status.ErrGone
}

// Await returns once there is a revision later than the one given, or the core has closed.
// A caller that has a revision has shown it, which lets the servers start.
func (b *Board) Await(shown int) {
	if shown > 0 {
		b.markPainted()
	}
	b.waitUntil(b.life, func() bool { return b.now.Revision > shown })
}

// waitUntil returns once a condition, which is checked under the lock, holds or ctx ends.
func (b *Board) waitUntil(ctx context.Context, holds func() bool) {
	for {
		b.mu.Lock()
		isDone, changed := holds(), b.changed
		b.mu.Unlock()
		if isDone {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// Activity returns what features have shown of their work.
func (b *Board) Activity() view.Activity { return *b.activity.Load() }

// Show changes the activity. revise gets a copy, may run more than once, and must not write through its pointers.
func (b *Board) Show(revise func(*view.Activity)) {
	for {
		before := b.activity.Load()
		after := *before
		revise(&after)
		if b.activity.CompareAndSwap(before, &after) {
			b.update(func(*status.Snapshot) {})
			return
		}
	}
}

// update runs a change under the lock, and publishes it.
func (b *Board) update(change func(now *status.Snapshot)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(&b.now)
	b.now.Servers = nil
	b.now.Revision++
	close(b.changed)
	b.changed = make(chan struct{})
}
