package live

import (
	"context"
	"runtime/debug"
	"time"

	"patchbay/backend/status"
)

// A window that has been without the focus for a while stops its stdio servers, since Pi runs its own copies.
// A resting server keeps its last status, but for the session, until it has woken and answered again.

// defaultRestAfter is that while. The variable PATCHBAY_REST_AFTER can name another, such as 90s.
const defaultRestAfter = 10 * time.Minute

// SetFocused says whether the window has the focus. Gaining it wakes the servers.
func (c *Connections) SetFocused(hasFocus bool) {
	restAfter, err := time.ParseDuration(c.host.Env().Get("PATCHBAY_REST_AFTER"))
	if err != nil {
		restAfter = defaultRestAfter
	}
	c.board.mu.Lock()
	wasResting := c.isResting
	switch {
	case hasFocus && c.cancelRest != nil:
		c.cancelRest()
		c.cancelRest = nil
		c.isResting = false
	case !hasFocus && c.cancelRest == nil:
		unfocused, cancel := context.WithCancel(c.tasks.life)
		c.cancelRest = cancel
		c.tasks.run(func(context.Context) { c.restAllAfter(unfocused, restAfter) })
	}
	c.board.mu.Unlock()
	if hasFocus && wasResting {
		c.board.update(func(*status.Snapshot) {
			for _, e := range c.board.entries {
				c.wake(e)
			}
		})
	}
}

func (c *Connections) restAllAfter(unfocused context.Context, pause time.Duration) {
	sleep(unfocused, pause)
	if unfocused.Err() != nil {
		return
	}
	var stopped []*run
	c.board.update(func(now *status.Snapshot) {
		if unfocused.Err() != nil || now.Remembered.KeepRunning {
			return
		}
		c.isResting = true
		for _, e := range c.board.entries {
			if c.restEntry(e) {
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
func (c *Connections) Aside(id string) (back func()) {
	var stopped *run
	_ = c.change(id, func(e *entry) { // a server that has gone is stopped already
		if c.restEntry(e) {
			stopped = e.run
		}
	})
	if stopped == nil {
		return func() {}
	}
	<-stopped.ended
	return func() { _ = c.change(id, c.wake) }
}

func (c *Connections) restEntry(e *entry) (hasStopped bool) {
	if e.Status.Session != nil {
		e.revise(func(server *status.Server) { hasStopped = c.rest(e.run, server) })
	}
	return hasStopped
}

// rest stops the run of a connected program that the user is not working with, and reports whether it did.
// The server is one that is being revised.
func (c *Connections) rest(own *run, server *status.Server) bool {
	if server.IsHTTP() || server.Status.Session == nil || c.board.Activity().IsUsing(server.ID()) {
		return false
	}
	own.cancel()
	own.isResting = true
	server.Status.Session = nil
	server.RestedAt = time.Now()
	return true
}

// wake starts a resting server again. Its !command values are not run again.
func (c *Connections) wake(e *entry) {
	if e.run == nil || !e.run.isResting {
		return
	}
	last := e.Server
	c.stop(e)
	c.align(e, byUser)
	if e.run != nil {
		e.revise(func(server *status.Server) {
			server.Status = last.Status
			server.RestedAt = last.RestedAt
		})
	}
}

// need wakes a server for someone who is waiting for its session, and keeps it awake.
func (c *Connections) need(e *entry) {
	c.wake(e)
	if e.run != nil {
		e.run.isNeeded = true
	}
}
