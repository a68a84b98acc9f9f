// Package live owns all that changes while Patchbay runs: the plan, the connections and the watching of files.
// Others read immutable snapshots of it and ask for changes; none of them can take one of its locks.
//
// There are three locks. Whoever holds several took them in this order:
//
//  1. Files.mu, for a whole transaction: reading the files, editing them and publishing the new plan.
//  2. toolFile.mu, while one server's last-seen tools are read or saved.
//  3. Board.mu, for a moment, to read or replace published values. No I/O, diagnosis or masking runs under it.
//
// Pi's refresh lock, which can take 25 s to get, comes before all of them. Tasks has a lock of its own,
// under which nothing else is taken.
package live

import (
	"context"
	"time"

	"patchbay/backend/keychain"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/store"
)

// Options say what the core opens.
type Options struct {
	Workspace string // may be ""
	Env       proc.Env
	Store     store.Store
	Keychain  keychain.Store

	// Window keeps servers connected, out of untrusted folders, from Start on.
	// Without it the core reads once, connects only when asked, and acts as `pi mcp` does.
	Window     bool
	Demo       bool
	LoginShell bool // Env came from a launcher, so ask the login shell for the real one
}

// A Core is the state behind one window or one command. A feature takes only the parts that it uses.
type Core struct {
	Secrets     *redact.Redactor
	Tasks       *Tasks
	Host        *Host
	Board       *Board
	Connections *Connections
	Files       *Files
	Extensions  *Extensions

	options Options
}

// Open reads the files. It starts nothing and writes nothing.
func Open(options Options) (*Core, error) {
	c := &Core{Secrets: &redact.Redactor{}, Host: newHost(), options: options}
	c.Tasks = newTasks(c.Host.ready)
	c.Board = newBoard(c.Tasks.life, status.Snapshot{
		Env:        options.Env,
		Plan:       &plan.Plan{},
		Remembered: options.Store.Load(),
	})
	c.Connections = newConnections(c, options.Window)
	c.Files = newFiles(c, location{agent: pi.FindAgent(options.Env.Get), store: options.Store})
	c.Extensions = &Extensions{tasks: c.Tasks, host: c.Host, board: c.Board, files: c.Files}
	if !options.Window {
		c.adopt(options.Env, nil)
		c.Board.markPainted()
	}
	if err := c.Files.open(options.Workspace, options.Demo); err != nil {
		return nil, err
	}
	return c, nil
}

// Start begins a window's background work: the environment, then watching and connecting.
func (c *Core) Start() {
	c.Tasks.run(func(life context.Context) {
		env, fault := c.options.Env, (*problem.Problem)(nil)
		if c.options.LoginShell {
			env, fault = loginEnv(life, env)
		}
		c.Files.start(life, env, func() { c.adopt(env, fault) })
		c.Extensions.AskSoon()
		c.Files.follow(life)
	})
	if !c.options.Demo {
		c.Tasks.run(c.pruneStore)
	}
}

// pruneStore deletes old backups as the window opens, and unused tool lists as it closes.
func (c *Core) pruneStore(life context.Context) {
	opened := time.Now()
	c.options.Store.PruneBackups()
	<-life.Done()
	c.options.Store.PruneTools(opened)
}

func loginEnv(ctx context.Context, launchers proc.Env) (proc.Env, *problem.Problem) {
	env, err := proc.LoginEnv(ctx, launchers)
	if err == nil {
		return env, nil
	}
	fault := problem.New(problem.LoginShell,
		"Your login shell gave no environment, so servers may not find their programs.")
	return env, fault.Seen(err.Error()).Try("Check its start-up files, or start Patchbay from a terminal.")
}

// adopt makes an environment final.
func (c *Core) adopt(env proc.Env, shellFault *problem.Problem) {
	c.Secrets.AddEnviron(env)
	c.Host.adopt(c.Tasks.life, env, c.Secrets, c.Files.at.store.EmptyFolder())
	c.Board.update(func(now *status.Snapshot) {
		now.Env = env
		now.ShellFault = shellFault
	})
}

// Close stops every server and waits for that. It may be called more than once.
func (c *Core) Close() {
	c.Tasks.close()
	_ = c.Halt() // a card has warned of any loss, and a command asks Halt itself
}

// Halt cancels all work, and waits only for what an exit would damage: a change that is being written or taken
// back, and a token refresh. It fails if a renewed sign-in could not be saved. It may be called more than once.
func (c *Core) Halt() error {
	c.Tasks.cancelAll()
	c.Files.close()
	return c.Host.close()
}

// sleep waits for a time, or until ctx ends.
func sleep(ctx context.Context, pause time.Duration) {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
