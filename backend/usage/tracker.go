package usage

import (
	"context"
	"sync"
	"time"

	"patchbay/backend/edit"
	"patchbay/backend/sessions"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

const (
	saveInterval  = time.Minute            // what a crash loses is only read again
	progressDelay = 150 * time.Millisecond // a shorter reading shows no progress
)

// A tracker keeps the index up to date, and publishes what follows from it.
type tracker struct {
	needs Needs

	// work is held for a whole update, or while the cache is deleted. It comes before mu.
	work    sync.Mutex
	store   store.Store
	index   *Index // nil until the cache is loaded
	saved   *Index
	savedAt time.Time
	plans   edit.Plans
	stamps  int // of the servers, as of the history

	mu        sync.Mutex
	published published
	changed   chan struct{} // closed, and replaced, by each change
}

// published is what a tracker knows at one moment.
type published struct {
	view.UsageProgress
	history *History // nil while there is none
	roots   []sessions.Root
}

func newTracker(needs Needs) *tracker {
	first := published{UsageProgress: view.UsageProgress{Percent: 100}}
	return &tracker{needs: needs, published: first, changed: make(chan struct{})}
}

func (t *tracker) latest() (published, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.published, t.changed
}

func (t *tracker) publish(change func(*published)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := t.published.UsageProgress
	change(&t.published)
	if t.published.UsageProgress != before {
		t.published.Revision++
		close(t.changed)
		t.changed = make(chan struct{})
	}
}

// follow keeps up with the sessions and the configuration until the core closes.
func (t *tracker) follow() {
	ctx, end := t.needs.Tasks.Begin("usage")
	defer end()
	wake := make(chan struct{}, 1)
	go t.signalChanges(ctx, t.needs.Screen().Revision, wake)
	files := newWatcher()
	defer files.close()
	for ctx.Err() == nil {
		t.update(ctx, evidenceDays, files.follow)
		files.await(ctx, wake)
	}
	t.work.Lock()
	defer t.work.Unlock()
	t.save()
}

// signalChanges signals a little after the core changes, so that the cards are painted first.
func (t *tracker) signalChanges(ctx context.Context, revision int, wake chan<- struct{}) {
	for ctx.Err() == nil {
		t.needs.Await(revision)
		select {
		case <-time.After(gatherTime):
		case <-ctx.Done():
		}
		revision = t.needs.Screen().Revision
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

// update reads what is new in the last so many days. It tells watch the roots before it looks in them.
func (t *tracker) update(ctx context.Context, days int, watch func([]sessions.Root)) {
	t.work.Lock()
	defer t.work.Unlock()
	if at := t.needs.Store(); at != t.store {
		t.forget()
		t.store = at
	}
	if t.store.Load().SkipUsage { // from the file, since a command or another window may have set it
		watch(nil)
		t.switchOff()
		return
	}
	screen := t.needs.Screen()
	before, _ := t.latest()
	roots := before.roots
	isNewPlan := t.plans.Current != screen.Plan
	if isNewPlan {
		t.plans = t.needs.Plans()
		roots = rootsOf(screen, t.plans)
	}
	watch(roots)
	if t.index == nil {
		t.index = cacheIn(t.store.Dir).load()
		t.saved = t.index
	}
	index := t.index.Refresh(ctx, roots, time.Now().Add(-time.Duration(days)*day), t.progress())
	hasNewTools := len(index.Names) > 0 && stampsOf(screen) != t.stamps
	if ctx.Err() != nil || (index == t.index && !isNewPlan && !hasNewTools) {
		t.index = index
		return
	}
	configured := configuredIn(screen, t.plans, index)
	t.index = index.Learn(configured)
	t.stamps = stampsOf(screen)
	history := t.index.History(configured)
	t.publish(func(now *published) {
		now.UsageProgress = view.UsageProgress{Revision: now.Revision, Stamp: now.Stamp + 1, Percent: 100}
		now.history = history
		now.roots = roots
	})
	if time.Since(t.savedAt) > saveInterval {
		t.save()
	}
}

func (t *tracker) progress() func(percent int) {
	started := time.Now()
	return func(percent int) {
		if time.Since(started) > progressDelay {
			t.publish(func(now *published) {
				now.Off = false
				now.Percent = min(percent, 99)
			})
		}
	}
}

func (t *tracker) forget() {
	t.index, t.saved = nil, nil
	t.savedAt = time.Time{}
	t.plans = edit.Plans{}
}

func (t *tracker) switchOff() {
	t.forget()
	t.publish(func(now *published) {
		now.Off = true
		now.Percent = 100
		now.history = nil
	})
}

// save keeps the index for the next run. The demo's is not worth it, and its folder may be gone.
func (t *tracker) save() {
	if t.index == t.saved || t.needs.Screen().Demo || t.needs.Store() != t.store || t.store.Load().SkipUsage {
		return
	}
	_ = cacheIn(t.store.Dir).save(t.index) // only the next run's speed is at stake
	t.saved = t.index
	t.savedAt = time.Now()
}
