package live

import (
	"context"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/keychain"
	"patchbay/backend/logring"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Connections keeps each server's connection in line with the plan. A window wants every enabled
// server connected, and a command only those that it asks for; both are started in the same way.
type Connections struct {
	Rest *Rest

	board    *Board
	tasks    *Tasks
	host     *Host
	secrets  *redact.Redactor
	keychain keychain.Store

	// In a window, servers start without being asked for. So project entries wait for approval,
	// nothing runs in an untrusted folder, and tools are remembered for the times when a server is away.
	unattended bool

	// Board.mu guards the rest.
	approvals  Approvals
	pausedAway map[place]string // the launches of disconnected servers that have left the plan, and may come back
	runDir     string           // where servers start
	stopping   []*run           // cancelled, and perhaps not yet gone
	lastSaved  time.Time        // when another program last changed an mcp.json
}

func newConnections(core *Core, unattended bool) *Connections {
	c := &Connections{
		board:      core.Board,
		tasks:      core.Tasks,
		host:       core.Host,
		secrets:    core.Secrets,
		keychain:   core.options.Keychain,
		unattended: unattended,
		pausedAway: map[place]string{},
	}
	c.Rest = &Rest{board: core.Board, connections: c}
	return c
}

// Reconnect starts a server afresh.
func (c *Connections) Reconnect(id string) error {
	return c.change(id, func(e *entry) {
		e.paused = false
		e.forgetCommands()
		c.stop(e)
	})
}

// ReconnectAll starts every server afresh, but for those that the user has disconnected.
func (c *Connections) ReconnectAll() { c.restart(func(*entry) bool { return true }) }

// RetryFailed starts afresh every server that was started, and is neither connected nor connecting.
func (c *Connections) RetryFailed() {
	c.restart(func(e *entry) bool { return !e.IsConnected() && e.Status.State != conn.Connecting })
}

func (c *Connections) restart(isChosen func(*entry) bool) {
	c.board.update(func(*status.Snapshot) {
		for _, e := range c.board.entries {
			if isChosen(e) {
				e.forgetCommands()
				c.stop(e)
				c.align(e, byUser)
			}
		}
	})
}

// Disconnect stops a server in this window only.
func (c *Connections) Disconnect(id string) error {
	return c.change(id, func(e *entry) { e.paused = true })
}

// change alters an entry, and then starts or stops its server to suit.
func (c *Connections) change(id string, alter func(*entry)) error {
	err := error(status.ErrGone)
	c.board.update(func(*status.Snapshot) {
		if e := c.board.byID[id]; e != nil {
			alter(e)
			c.align(e, byUser)
			err = nil
		}
	})
	return err
}

// CheckAll connects to every enabled server that has not been tried as it now is, and returns when each has
// answered or failed. They stop in the background.
func (c *Connections) CheckAll() { c.Check(func(string) bool { return true }) }

// Check is CheckAll for the servers with some IDs.
func (c *Connections) Check(isWanted func(id string) bool) {
	var asked []*entry
	c.board.update(func(*status.Snapshot) {
		for _, e := range c.board.entries {
			if isWanted(e.ID()) {
				asked = append(asked, e)
				e.asked = demand{launch: c.launchOf(e)}
				c.align(e, byUser)
			}
		}
	})
	for _, e := range asked {
		c.awaitAnswer(e)
	}
}

// Connect makes sure that an enabled server is started, and returns it once it has answered or failed.
func (c *Connections) Connect(id string) (*status.Server, error) {
	var asked *entry
	err := c.change(id, func(e *entry) {
		asked = e
		e.asked = demand{launch: c.launchOf(e), keep: true}
		c.Rest.need(e)
	})
	if err != nil {
		return nil, err
	}
	c.awaitAnswer(asked)
	return c.board.Server(id)
}

func (c *Connections) awaitAnswer(e *entry) {
	c.board.waitUntil(c.tasks.life, e.hasAnswered)
}

// Spec returns a server and how to make a connection of one's own to it, if it may run at all.
func (c *Connections) Spec(id string) (*status.Server, conn.Spec, error) {
	<-c.host.ready
	c.board.mu.Lock()
	defer c.board.mu.Unlock()
	e := c.board.byID[id]
	switch {
	case e == nil:
		return nil, conn.Spec{}, status.ErrGone
	case e.Fault != nil:
		return nil, conn.Spec{}, e.Fault
	case e.Barrier != view.NoHold:
		waiting := problem.New(problem.Waiting, "%s is waiting for your %s, so it cannot run yet.", e.Name, e.Barrier)
		return nil, conn.Spec{}, waiting
	}
	return e.Server, c.specFor(e.Server.Server, e.Log, e.commands), nil
}

// Try connects once to a server that need not be in any file, in the folder where a card's would run.
// With minimalEnv it gets only the basic variables and its own.
func (c *Connections) Try(ctx context.Context, server plan.Server, minimalEnv bool) (conn.Status, error) {
	<-c.host.ready
	c.board.mu.Lock()
	spec := c.specFor(server, nil, nil)
	barrier := c.barrierFor(server)
	c.board.mu.Unlock()
	if barrier == view.HeldForTrust {
		return conn.Status{}, status.ErrNeedsWorkspace
	}
	ensureRunDir(spec)
	spec.Minimal = minimalEnv
	return conn.Try(ctx, spec), nil
}

// ensureRunDir makes the folder that stands in for a workspace, since the user may delete it at any time.
func ensureRunDir(spec conn.Spec) {
	if spec.Dir != spec.Workspace {
		safefile.EnsureFolder(spec.Dir)
	}
}

// commandDir returns where a !command runs now, which is never a workspace that has lost its trust.
func (c *Connections) commandDir() string {
	c.board.mu.Lock()
	place := conn.Spec{Dir: c.runDir, Workspace: c.board.now.Plan.Workspace}
	c.board.mu.Unlock()
	ensureRunDir(place)
	return place.Dir
}

// specFor returns how to connect to a server now. The caller holds Board.mu, and the host is ready.
func (c *Connections) specFor(server plan.Server, log *logring.Ring, commands *conn.CommandCache) conn.Spec {
	spec := conn.Spec{
		Launch:    server.Launch,
		Agent:     c.board.now.Plan.Agent,
		Workspace: c.board.now.Plan.Workspace,
		Dir:       c.runDir,
		Environ:   c.host.Env(),
		HTTP:      c.host.HTTP(),
		Commands:  commands,
		Secrets:   c.secrets,
		Keychain:  c.keychain,
		Log:       log,

		CommandDir: c.commandDir,
	}
	if server.UsesOAuth() {
		spec.Credentials = c.host.keeper.Account(server.Name, spec)
	} else if server.Provider != "" {
		spec.Credentials = c.host.keeper.Provider(server.Provider)
	}
	return spec
}
