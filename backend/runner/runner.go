// Package runner is the workbench: it calls tools by hand, answers what they ask, and reads resources and prompts.
package runner

import (
	"context"
	"sync"

	"patchbay/backend/conn"
	"patchbay/backend/present"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// The names of the runner's tasks.
const (
	requestTask = "call"
	ownTask     = "runner"
	watchTask   = "watch"
)

// A Board has the servers' statuses, and shows work under way.
type Board interface {
	Server(id string) (*status.Server, error)
	Show(revise func(*view.Activity))
}

// Connections start and restart servers.
type Connections interface {
	Connect(id string) (*status.Server, error)
	Reconnect(id string) error
	Renew(id string, used *conn.Session)
	Settled(ctx context.Context, id string) (*status.Server, error)
	Spec(id string) (*status.Server, conn.Spec, error)
}

// Tasks bound slow work, so that it can be cancelled.
type Tasks interface {
	Life() context.Context
	Begin(name string) (ctx context.Context, end func())
	Cancel(name string)
}

// A Runner works on one server at a time. The window binds all of its methods.
type Runner struct {
	board   Board
	visits  *visits
	asker   *asker
	tasks   Tasks
	mask    present.Mask
	history history
	forms   forms

	followed sync.Map // the *conn.Session whose lists are followed
}

// New returns a runner that is attached to nothing.
func New(board Board, connections Connections, tasks Tasks, mask present.Mask) *Runner {
	return &Runner{
		board:  board,
		visits: &visits{board: board, connections: connections, tasks: tasks},
		asker:  &asker{mask: mask},
		tasks:  tasks,
		mask:   mask,
	}
}

// Attach points the runner at a server, and lets go of the last. With withInput its requests
// go over a connection of its own that offers elicitation, which the card's, like Pi's, does not.
func (r *Runner) Attach(id string, withInput bool) {
	r.Cancel()
	r.StopWatching()
	r.visits.moveTo(id, withInput)
}

// Detach cancels any request, and releases whatever the user's requests opened.
func (r *Runner) Detach() { r.Attach("", false) }

// Release does the same, but stays on the server.
func (r *Runner) Release() {
	r.Cancel()
	r.visits.release(r.visits.current())
}

// Cancel stops the request under way.
func (r *Runner) Cancel() { r.tasks.Cancel(requestTask) }
