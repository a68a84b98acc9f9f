package live

import (
	"context"
	"sync/atomic"

	"patchbay/backend/conn"
	"patchbay/backend/status"
)

// An entry is the core's record of one server. Board.mu guards its fields.
type entry struct {
	*status.Server // as published; revise replaces it

	toolFile *toolFile
	paused   bool   // the user has disconnected it
	asked    demand // by a command
	run      *run   // nil if nothing was started

	// commands outlasts the restarts that the user did not ask for, such as on a change of workspace.
	commands *conn.CommandCache
}

// A demand is a command's wish to connect to one launch of a server.
type demand struct {
	launch string
	keep   bool // else it stops as soon as it has answered
}

// A run is one start of a server, with the reconnections that follow by themselves.
type run struct {
	launch       string // all that decides what was started, and where
	dir          string // where its !command values first ran
	root         string // the folder that the server was told is its root; "" unless it has asked
	name, target string
	cancel       context.CancelFunc
	ended        chan struct{}

	isResting bool // it was stopped, and its status stays
	isNeeded  bool // someone waits for its session, so it does not rest once it has answered
}

func (r *run) hasEnded() bool { return isClosed(r.ended) }

// isOutdated reports whether the server could fare differently if it was started now, in some folder.
func (e *entry) isOutdated(launch, runDir string) bool {
	hasOldRoot := e.run.root != "" && e.run.root != runDir
	mayWorkThere := e.run.dir != runDir && !e.IsConnected() && conn.RunsCommands(e.Launch)
	return e.run.launch != launch || hasOldRoot || mayWorkThere
}

// hasAnswered reports whether the server is neither connecting nor waking.
func (e *entry) hasAnswered() bool {
	isWaking := !e.RestedAt.IsZero() && e.run != nil && !e.run.isResting
	return e.Status.State != conn.Connecting && !isWaking
}

// stamps are unique across servers, so one never matches a server that was removed and added again.
var stamps atomic.Int64

// revise publishes a changed copy of the server.
func (e *entry) revise(change func(*status.Server)) {
	next := *e.Server
	change(&next)
	next.Stamp = int(stamps.Add(1))
	e.Server = &next
}

// forgetCommands makes the next start run the server's !command values again.
func (e *entry) forgetCommands() { e.commands = &conn.CommandCache{} }

// touch tells readers that the server's card and details must be worked out again.
func (e *entry) touch() { e.revise(func(*status.Server) {}) }
