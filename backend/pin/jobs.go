package pin

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// atOnce is how many servers of a request are worked on together. npm is heavy on the disk and the processor.
const atOnce = 3

var errCancelled = problem.New(problem.Cancelled, "It was cancelled, and nothing has changed.")

// jobs are the requests under way. A server is in at most one.
type jobs struct {
	needs Needs

	// Each request that makes or clears files shares this lock while it runs, so taking it alone waits for them all.
	underWay sync.RWMutex

	mu      sync.Mutex
	running []*job
	watcher func(view.PinWork) // may be nil
}

// A job is one request, on one server or several.
type job struct {
	ctx    context.Context
	cancel context.CancelFunc
	end    func()
	all    *jobs // nil for one that only asks, and shows no progress
	ids    []string
	steps  map[string]view.PinStep // jobs.mu guards it
}

// Watch has each step reported to a function, for a front that does not follow the activity.
func Watch(pins *Pins, watcher func(view.PinWork)) {
	pins.jobs.mu.Lock()
	defer pins.jobs.mu.Unlock()
	pins.jobs.watcher = watcher
}

// Finish waits until the cancelled requests have cleared up, and gives up the updates that were only previewed.
// A command calls it before it exits, which would otherwise leave half an install and its lock.
func Finish(pins *Pins) {
	pins.jobs.underWay.Lock()
	defer pins.jobs.underWay.Unlock()
	pins.mu.Lock()
	defer pins.mu.Unlock()
	for _, made := range pins.updates {
		if made != nil {
			pins.drop(made)
		}
	}
	clear(pins.updates)
}

// beginTask starts a task that Finish waits for.
func (j *jobs) beginTask(name string) (ctx context.Context, end func()) {
	ctx, endTask := j.needs.Tasks.Begin(name)
	j.underWay.RLock()
	return ctx, func() {
		j.underWay.RUnlock()
		endTask()
	}
}

func (j *jobs) begin(ids []string) (*job, error) {
	task, endTask := j.beginTask("pin " + rand.Text())
	j.mu.Lock()
	defer j.mu.Unlock()
	own := &job{all: j, ids: ids, steps: map[string]view.PinStep{}}
	for _, id := range ids {
		if slices.ContainsFunc(j.running, func(other *job) bool { return other.steps[id] != "" }) {
			endTask()
			return nil, problem.New(problem.Waiting, "%s is being pinned or updated already.", nameOf(id))
		}
		own.steps[id] = view.PinWaiting
	}
	own.ctx, own.cancel = context.WithCancel(task)
	own.end = func() {
		defer endTask()
		own.cancel()
		j.mu.Lock()
		defer j.mu.Unlock()
		j.running = slices.DeleteFunc(j.running, func(other *job) bool { return other == own })
		j.show()
	}
	j.running = append(j.running, own)
	j.show()
	return own, nil
}

func (j *jobs) cancel(id string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, running := range j.running {
		if id == "" || running.steps[id] != "" {
			running.cancel()
		}
	}
}

// show publishes every step. The caller holds the lock.
func (j *jobs) show() {
	var all []view.PinWork
	for _, running := range j.running {
		for _, id := range running.ids {
			all = append(all, view.PinWork{CardID: id, Name: nameOf(id), Step: running.steps[id]})
		}
	}
	j.needs.Show(func(activity *view.Activity) { activity.Pins = all })
}

// step says what is now being done to a server.
func (j *job) step(id string, step view.PinStep) {
	if j.all == nil {
		return
	}
	j.all.mu.Lock()
	defer j.all.mu.Unlock()
	j.steps[id] = step
	j.all.show()
	if j.all.watcher != nil {
		j.all.watcher(view.PinWork{CardID: id, Name: nameOf(id), Step: step})
	}
}

// each does some work on every server of the job, a few at a time.
func (j *job) each(work func(index int, id string)) {
	var working sync.WaitGroup
	slots := make(chan struct{}, atOnce)
	for i, id := range j.ids {
		slots <- struct{}{}
		working.Go(func() {
			defer func() { <-slots }()
			work(i, id)
			j.step(id, view.PinFinished)
		})
	}
	working.Wait()
}

// explain returns an error, unless cancelling the job is what caused it.
func (j *job) explain(err error) error {
	if j.ctx.Err() != nil {
		return errCancelled
	}
	return err
}

func nameOf(id string) string {
	_, name, _ := strings.Cut(id, ":")
	return redact.Inert(name)
}
