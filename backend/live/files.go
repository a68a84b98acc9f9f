package live

import (
	"context"
	"reflect"
	"sync"
	"time"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/safefile"
	"patchbay/backend/store"
)

// midSavePause is how long a file that has just vanished or emptied gets to finish being written.
const midSavePause = 40 * time.Millisecond

// A location is one set of Pi's files and Patchbay's: the user's, or the demo's.
type location struct {
	agent     pi.Agent
	store     store.Store
	workspace string
}

// Files reads, watches and changes the files, one transaction at a time.
type Files struct {
	life        context.Context
	ready       <-chan struct{}
	board       *Board
	connections *Connections

	mu          sync.Mutex
	at          location
	demo        *shownDemo        // nil unless the samples are shown
	windowTrust map[string]bool   // the answers that were not saved, by folder
	watcher     *safefile.Watcher // nil in a command
	extensions  extensionsAnswer
	history     edit.History
}

func newFiles(core *Core, at location) *Files {
	return &Files{
		life:        core.Tasks.life,
		ready:       core.Host.ready,
		board:       core.Board,
		connections: core.Connections,
		at:          at,
		windowTrust: map[string]bool{},
	}
}

// open makes the first reading. Nothing else runs yet, so it takes no lock.
func (f *Files) open(workspace string, inDemo bool) (err error) {
	if workspace != "" {
		if f.at.workspace, err = realFolder(workspace); err != nil {
			return err
		}
	}
	if inDemo {
		if err := f.enterDemo(); err != nil {
			return err
		}
	}
	f.reload(byUser)
	return nil
}

// start reads the files again in the final environment, which can move the agent folder. It calls
// adopt under the lock, so a transaction that has waited for the environment comes after all of this.
func (f *Files) start(life context.Context, env proc.Env, adopt func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.watcher = safefile.NewWatcher(life)
	if f.demo == nil {
		f.at.agent = pi.FindAgent(env.Get)
	}
	adopt()
	f.reload(byUser)
	f.rememberWorkspace()
}

// follow rereads the files whenever they change, until life ends.
func (f *Files) follow(life context.Context) {
	for {
		select {
		case <-life.Done():
			return
		case <-f.watcher.Changes():
			f.Reread()
		}
	}
}

func (f *Files) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.demo != nil {
		f.demo.close()
		f.demo = nil
	}
}

// Reread looks at the files now, for changes that the system has not reported, and returns the plan.
func (f *Files) Reread() *plan.Plan {
	current, end := f.begin()
	end()
	return current
}

// begin starts a transaction: it waits for the environment and for its turn, and brings the plan up to date.
func (f *Files) begin() (current *plan.Plan, end func()) {
	<-f.ready
	f.mu.Lock()
	return f.reload(byOthers), f.mu.Unlock
}

// reload reads the files and publishes the plan, given any writes that the user has just made.
func (f *Files) reload(changedBy author, written ...change.Write) *plan.Plan {
	if f.watcher != nil {
		f.watcher.Follow(plan.Inputs(f.at.agent, f.at.workspace), plan.PiFolders(f.at.agent, f.at.workspace))
	}
	previous := f.board.Snapshot()
	next := plan.Load(f.at.agent, f.at.workspace, f.windowTrust, previous.Plan)
	if f.watcher != nil && looksHalfSaved(previous.Plan, next) {
		time.Sleep(midSavePause)
		next = plan.Load(f.at.agent, f.at.workspace, f.windowTrust, previous.Plan)
	}
	extensions := f.extensions.in(next)
	next.Register(extensions.Servers)
	isUnchanged := reflect.DeepEqual(previous.Plan, next) && reflect.DeepEqual(previous.Extensions, extensions)
	if changedBy == byOthers && isUnchanged {
		return previous.Plan
	}
	f.connections.publish(reading{
		plan:       next,
		extensions: extensions,
		store:      f.at.store,
		isDemo:     f.demo != nil,
		author:     changedBy,
		written:    written,
	})
	return next
}

// looksHalfSaved reports whether an mcp.json looks as it does halfway through a save in place or by rename.
func looksHalfSaved(before, now *plan.Plan) bool {
	hasVanished := func(before, now plan.File) bool {
		wasSound := before.Path == now.Path && before.Content != nil && before.Fault == nil
		isEmpty := now.Fault != nil && now.Fault.Code == problem.FileEmpty
		return wasSound && (now.Content == nil || isEmpty)
	}
	return hasVanished(before.Config, now.Config) || hasVanished(before.ProjectConfig, now.ProjectConfig)
}
