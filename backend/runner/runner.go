// Package runner calls tools by hand, answers what they ask, and reads resources and prompts.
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
	callTask   = "call"
	attachTask = "runner"
	watchTask  = "watch"
)

// A Board has the servers' statuses, and shows work under way.
type Board interface {
	Server(id string) (*status.Server, error)
	Show(revise func(*view.Activity))
}

// Connections start servers.
type Connections interface {
	Connect(id string) (*status.Server, error)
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
	board       Board
	connections Connections
	tasks       Tasks
	mask        present.Mask
	history     history

	mu       sync.Mutex // guards the runner's own state; nothing else is called under it
	attached attachment
	question *openQuestion
	asked    int // counts the questions
	calls    int // counts the calls
}

// New returns a runner that is attached to nothing.
func New(board Board, connections Connections, tasks Tasks, mask present.Mask) *Runner {
	return &Runner{board: board, connections: connections, tasks: tasks, mask: mask}
}
