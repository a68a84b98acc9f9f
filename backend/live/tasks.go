package live

import (
	"context"
	"sync"
)

// Tasks is the slow work under way. Closing the core cancels all of it and waits.
type Tasks struct {
	life    context.Context
	quit    context.CancelFunc
	ready   <-chan struct{}
	running sync.WaitGroup

	mu     sync.Mutex
	byName map[string]*task
}

type task struct{ cancel context.CancelFunc }

func newTasks(ready <-chan struct{}) *Tasks {
	life, quit := context.WithCancel(context.Background())
	return &Tasks{life: life, quit: quit, ready: ready, byName: map[string]*task{}}
}

// Life returns a context that ends when the core closes.
func (t *Tasks) Life() context.Context { return t.life }

// Begin starts the one task of a name, cancelling the last. It waits for the environment first.
func (t *Tasks) Begin(name string) (ctx context.Context, end func()) {
	<-t.ready
	ctx, cancel := context.WithCancel(t.life)
	t.mu.Lock()
	defer t.mu.Unlock()
	if ctx.Err() != nil {
		return ctx, cancel
	}
	if last := t.byName[name]; last != nil {
		last.cancel()
	}
	own := &task{cancel}
	t.byName[name] = own
	t.running.Add(1)
	return ctx, func() {
		defer t.running.Done()
		cancel()
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.byName[name] == own {
			delete(t.byName, name)
		}
	}
}

// Cancel stops the task of a name, if one is under way.
func (t *Tasks) Cancel(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if running := t.byName[name]; running != nil {
		running.cancel()
	}
}

// run does some work in the background, and reports whether it began: none does once the core is closing.
func (t *Tasks) run(work func(life context.Context)) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.life.Err() != nil {
		return false
	}
	t.running.Go(func() { work(t.life) })
	return true
}

// cancelAll cancels every task, and lets no more begin.
func (t *Tasks) cancelAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.quit()
}

func (t *Tasks) close() {
	t.cancelAll()
	t.running.Wait()
}
