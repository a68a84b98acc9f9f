package live

import (
	"context"
	"runtime/debug"
	"time"

	"patchbay/backend/status"
)

// defaultRestAfter is how long the window goes without the focus before its servers rest.
// The variable PATCHBAY_REST_AFTER can name another time, such as 90s.
const defaultRestAfter = 10 * time.Minute

// Rest stops the stdio servers of a window that is not in use, since Pi runs its own copies.
// A resting server keeps its last status, but for the session, until it has woken and answered again.
type Rest struct {
	board       *Board
	connections *Connections

	// Board.mu guards these.
	cancelRest context.CancelFunc // nil while the window has the focus
	isResting  bool               // it has been without the focus for long enough
}

// SetFocused says whether the window has the focus. Gaining it wakes the servers.
// It waits for nothing, so that calls take effect in the order in which they came.
func (r *Rest) SetFocused(hasFocus bool) {
	r.board.mu.Lock()
	wasResting := r.isResting
	switch {
	case hasFocus && r.cancelRest != nil:
		r.cancelRest()
		r.cancelRest = nil
		r.isResting = false
	case !hasFocus && r.cancelRest == nil:
		unfocused, cancel := context.WithCancel(r.connections.tasks.life)
		r.cancelRest = cancel
		r.connections.tasks.run(func(context.Context) { r.restAllSoon(unfocused) })
	}
	r.board.mu.Unlock()
	if hasFocus && wasResting {
		r.board.update(func(*status.Snapshot) {
			for _, e := range r.board.entries {
				r.wake(e)
			}
		})
	}
}

func (r *Rest) restAllSoon(unfocused context.Context) {
	pause, err := time.ParseDuration(r.connections.host.Env().Get("PATCHBAY_REST_AFTER"))
	if err != nil {
		pause = defaultRestAfter
	}
	sleep(unfocused, pause)
	if unfocused.Err() != nil {
		return
	}
	var stopped []*run
	r.board.update(func(now *status.Snapshot) {
		if unfocused.Err() != nil || now.Remembered.KeepRunning {
			return
		}
		r.isResting = true
		for _, e := range r.board.entries {
			if r.restEntry(e) {
				stopped = append(stopped, e.run)
			}
		}
	})
	for _, resting := range stopped {
		<-resting.ended
	}
	debug.FreeOSMemory()
}

// Aside stops the window's copy of a server until back is called, for a server that cannot run twice.
func (r *Rest) Aside(id string) (back func()) {
	var stopped *run
	_ = r.connections.change(id, func(e *entry) { // a server that has gone is stopped already
		if r.restEntry(e) {
			stopped = e.run
		}
	})
	if stopped == nil {
		return func() {}
	}
	<-stopped.ended
	return func() { _ = r.connections.change(id, r.wake) }
}

func (r *Rest) restEntry(e *entry) (hasStopped bool) {
	if e.Status.Session != nil {
		e.revise(func(server *status.Server) { hasStopped = r.rest(e.run, server) })
	}
	return hasStopped
}

// rest stops the run of a connected program that the user is not working with, and reports whether it did.
// The server is one that is being revised.
func (r *Rest) rest(own *run, server *status.Server) bool {
	if server.IsHTTP() || server.Status.Session == nil || r.board.Activity().IsUsing(server.ID()) {
		return false
	}
	own.cancel()
	own.isResting = true
	server.Status.Session = nil
	server.RestedAt = time.Now()
	return true
}

// wake starts a resting server again. Its !command values are not run again.
func (r *Rest) wake(e *entry) {
	if e.run == nil || !e.run.isResting {
		return
	}
	last := e.Server
	r.connections.stop(e)
	r.connections.align(e, byUser)
	if e.run != nil {
		e.revise(func(server *status.Server) {
			server.Status = last.Status
			server.RestedAt = last.RestedAt
		})
	}
}

// need wakes a server for someone who is waiting for its session, and keeps it awake.
func (r *Rest) need(e *entry) {
	r.wake(e)
	if e.run != nil {
		e.run.isNeeded = true
	}
}
