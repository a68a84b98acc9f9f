package live

import (
	"context"
	"slices"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/oauth"
	"patchbay/backend/plan"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// stillTime is how long a file must rest before a command from it is started: editors save half-typed text.
const stillTime = 750 * time.Millisecond

// The methods in this file that take an entry are called under Board.mu, but for supervise and report.

// align starts, restarts or stops a server as its entry now requires.
func (c *Connections) align(e *entry, changedBy author) {
	isEnabled := e.Fault == nil && e.Enabled
	barrier := c.barrierFor(e.Server.Server)
	launch := c.launchOf(e)
	isWanted := isEnabled && c.board.now.Ready && (c.unattended || e.asked.launch == launch)

	hold := view.NoHold
	if isWanted && barrier != view.NoHold {
		hold = barrier
	} else if isWanted && e.paused {
		hold = view.HeldByUser
	}
	if hold != e.Hold || barrier != e.Barrier {
		e.revise(func(server *status.Server) {
			server.Hold = hold
			server.Barrier = barrier
		})
	}

	shouldRun := isWanted && hold == view.NoHold
	if e.run != nil && !shouldRun {
		e.forgetCommands()
	}
	if e.run != nil && (!shouldRun || e.isOutdated(launch, c.runDir)) {
		c.stop(e)
	}
	if e.run == nil && shouldRun {
		c.start(e, launch, changedBy)
	}
}

func (c *Connections) barrierFor(server plan.Server) view.Hold {
	if !c.unattended {
		return view.NoHold // the user ran the command in this folder on purpose
	}
	return c.approvals.Hold(c.board.now.Plan, server)
}

// launchOf identifies what starting a server would do now. A change of exposure or description leaves it the same.
func (c *Connections) launchOf(e *entry) string {
	now := c.board.now
	proxies := now.Env.Get("HTTP_PROXY") + now.Env.Get("HTTPS_PROXY")
	folder := ""
	if conn.RunsInWorkspace(now.Plan.Agent, e.Launch) {
		folder = c.runDir
	}
	return fingerprint(e.Launch) + folder + now.Plan.Agent.Dir + proxies
}

func (c *Connections) start(e *entry, launch string, changedBy author) {
	ctx, cancel := context.WithCancel(c.tasks.life)
	own := &run{
		launch: launch,
		dir:    c.runDir,
		name:   e.Name,
		target: e.Transport(),
		cancel: cancel,
		ended:  make(chan struct{}),
	}
	spec := c.specFor(e.Server.Server, e.Log, e.commands)
	spec.RootDir = func() string {
		c.board.mu.Lock()
		defer c.board.mu.Unlock()
		own.root = c.runDir
		return own.root
	}

	// Some servers cannot run twice, so a start waits for any earlier one of the same name or command to end.
	isUnrelated := func(other *run) bool { return other.name != own.name && other.target != own.target }
	predecessors := slices.DeleteFunc(slices.Clone(c.stopping), isUnrelated)

	hasBegun := c.tasks.run(func(context.Context) {
		defer close(own.ended)
		for _, predecessor := range predecessors {
			<-predecessor.ended
		}
		c.awaitTurn(ctx, changedBy)
		if ctx.Err() == nil {
			ensureRunDir(spec)
			c.supervise(ctx, e, spec)
		}
	})
	if !hasBegun {
		cancel()
		return
	}
	e.run = own
	e.revise(func(server *status.Server) {
		server.Status = conn.Status{State: conn.Connecting}
		server.Account, _ = spec.Credentials.(*oauth.Account)
		server.Ended = own.ended
		server.LastStarted = server.Entry
	})
}

// stop ends a server's run, if it has one.
func (c *Connections) stop(e *entry) {
	if e.run == nil {
		return
	}
	e.run.cancel()
	c.stopping = append(slices.DeleteFunc(c.stopping, (*run).hasEnded), e.run)
	e.run = nil
	e.revise(func(server *status.Server) {
		server.Status = conn.Status{}
		server.RestedAt = time.Time{}
		server.Account = nil
	})
}

// awaitTurn waits for the first paint and, after an outside change, for the file to rest.
func (c *Connections) awaitTurn(ctx context.Context, changedBy author) {
	select {
	case <-c.board.painted:
	case <-ctx.Done():
	}
	for changedBy == byOthers && ctx.Err() == nil {
		c.board.mu.Lock()
		rest := stillTime - time.Since(c.lastSaved)
		c.board.mu.Unlock()
		if rest <= 0 {
			return
		}
		sleep(ctx, rest)
	}
}

func (c *Connections) supervise(ctx context.Context, e *entry, spec conn.Spec) {
	report := func(found conn.Status) { c.report(ctx, e, found) }
	conn.Supervise(ctx, spec, report)
	if account, ok := spec.Credentials.(*oauth.Account); ok && ctx.Err() == nil && account.HasMissedSignIn() {
		conn.Supervise(ctx, spec, report)
	}
}

// report publishes what a run has found, unless it was stopped meanwhile and a later one owns the card.
func (c *Connections) report(ctx context.Context, e *entry, found conn.Status) {
	if !c.unattended && found.State == conn.Failed {
		found.Problem = conn.WithOutput(found.Problem, e.Log.Since(0))
	}
	c.reviseTools(e, seeing(found, c.secrets.Text), func(server *status.Server) {
		if ctx.Err() != nil {
			return
		}
		server.Status = found
		server.RestedAt = time.Time{}
		if c.Rest.isResting && !e.run.isNeeded {
			c.Rest.rest(e.run, server)
		}
		if !c.unattended && !e.asked.keep {
			e.run.cancel()
		}
	})
}
