package live

import (
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/problem"
	"patchbay/backend/status"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Waiting returns the servers that are held for approval, in the plan's order.
func (c *Connections) Waiting() (found []status.Waiting) {
	c.board.mu.Lock()
	defer c.board.mu.Unlock()
	for _, e := range c.board.entries {
		if e.Hold == view.HeldForApproval {
			found = append(found, status.Waiting{Server: e.Server, Key: c.approvals.Key(e.Server.Server)})
		}
	}
	return found
}

// Approve returns the request to let some waiting servers run. It names them by their keys, so it fails if any has
// changed since the user saw it. Undoing it makes them wait again.
func (c *Connections) Approve(keys []string) edit.Request {
	return func(edit.Plans) (edit.Change, error) {
		var names []string
		unmatched := slices.Clone(keys)
		for _, server := range c.Waiting() {
			if slices.Contains(keys, server.Key) {
				names = append(names, server.Name)
				unmatched = slices.DeleteFunc(unmatched, func(key string) bool { return key == server.Key })
			}
		}
		if len(unmatched) > 0 || len(names) == 0 {
			return edit.Change{}, errChangedAgain
		}
		return edit.Change{
			Summary: "Approved " + words.SomeOf(names) + ".",
			Step: edit.Step{
				Do:   edit.Then(func() error { return c.setStanding(keys, approved) }),
				Undo: edit.Then(func() error { return c.setStanding(keys, waiting) }),
			},
		}, nil
	}
}

var errChangedAgain = problem.New(problem.EditConflict,
	"The project's file has changed again, so nothing was started.").Try("Look at it as it is now.")

// setStanding starts and stops nothing itself: the reading that ends each transaction does that. Someone who approves
// a server wants it running, even if they had disconnected it.
func (c *Connections) setStanding(keys []string, standing standing) error {
	c.board.mu.Lock()
	defer c.board.mu.Unlock()
	c.approvals = c.approvals.with(keys, standing)
	for _, e := range c.board.entries {
		if e.Hold == view.HeldForApproval && slices.Contains(keys, c.approvals.Key(e.Server.Server)) {
			e.paused = false
		}
	}
	return nil
}
