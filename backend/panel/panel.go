// Package panel is the one facade over Pi's files and the live connections. The
// window binds its facets (Feed, Servers, Editor and so on), and the commands
// call the same ones. The rules live in the packages below it.
package panel

import (
	"context"
	"net/http"
	"sync"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

// Options say what a panel opens.
type Options struct {
	Workspace string // may be ""
	Env       proc.Env
	Store     store.Store

	// Window keeps servers connected, out of untrusted folders, from Start on.
	// Without it the panel reads once and acts as `pi mcp` does.
	Window     bool
	Demo       bool
	LoginShell bool // Env came from a launcher, so ask the login shell for the real one
}

// A site is one set of Pi's files and Patchbay's: the user's, or the demo's.
type site struct {
	agent     pi.Agent
	store     store.Store
	workspace string
}

// A Panel is the state behind one window or one command.
type Panel struct {
	options Options
	secrets *redact.Redactor
	life    context.Context
	quit    context.CancelFunc
	work    sync.WaitGroup
	probes  sync.WaitGroup // a command's connections, until they have closed
	ready   chan struct{}  // closed once env and transport are final
	painted chan struct{}  // servers wait for the first paint, which they would slow
	paint   func()

	env       proc.Env
	transport *http.Transport
	keeper    *oauth.Keeper

	files       sync.Mutex // held while reading or changing files; guards the fields below
	site        site
	ownSite     site // while the demo is shown
	leaveDemo   func()
	windowTrust map[string]bool
	watcher     *safefile.Watcher
	history     history

	mu sync.Mutex // never held during I/O; guards state
	state
}

// state is what snapshots are made from.
type state struct {
	plan       *plan.Plan
	remembered store.State
	runDir     string // where servers start
	inDemo     bool
	shellFault *problem.Problem

	links           map[string]*link
	approved        map[string]bool // project launches that the user has let run
	approvedIn      string          // the file that they are in
	stopping        []*connection
	lastSaved       time.Time // when another program last changed an mcp.json
	tasks           map[string]*task
	extensions      asked
	handler         string // the extension that reads mcp.json in Pi's stead
	call            *view.Call
	resourceChanges int
	syncProgress    int
	signIn          *pendingSignIn

	revision int
	changed  chan struct{} // closed, and replaced, by each change
}

// Open reads the files. It starts nothing and writes nothing.
func Open(options Options) (*Panel, error) {
	p := &Panel{
		options:     options,
		secrets:     &redact.Redactor{},
		ready:       make(chan struct{}),
		painted:     make(chan struct{}),
		windowTrust: map[string]bool{},
		site:        site{agent: pi.FindAgent(options.Env.Get), store: options.Store},
		state:       state{plan: &plan.Plan{}, tasks: map[string]*task{}, changed: make(chan struct{})},
	}
	p.life, p.quit = context.WithCancel(context.Background())
	p.paint = sync.OnceFunc(func() { close(p.painted) })
	if options.Workspace != "" {
		var err error
		if p.site.workspace, err = realFolder(options.Workspace); err != nil {
			return nil, err
		}
	}
	p.remembered = options.Store.Load()
	if p.inDemo = options.Demo; p.inDemo {
		if err := p.enterDemo(); err != nil {
			return nil, err
		}
	}
	if !options.Window {
		p.adopt(options.Env)
	}
	p.reload(byUser)
	return p, nil
}

// Start begins a window's background work: the environment, then watching and connecting.
func (p *Panel) Start() {
	p.work.Go(func() {
		env := p.options.Env
		if p.options.LoginShell {
			var err error
			if env, err = proc.LoginEnv(p.life, env); err != nil {
				p.update(func() {
					p.shellFault = problem.New(problem.LoginShell, "Your login shell gave no environment, so servers may not find their programs.").
						Seen(err.Error()).
						Try("Check its start-up files, or start Patchbay from a terminal.")
				})
			}
		}
		p.files.Lock()
		p.watcher = safefile.NewWatcher(p.life)
		if p.leaveDemo == nil {
			p.site.agent = pi.FindAgent(env.Get)
		}
		p.adopt(env)
		p.reload(byUser)
		p.rememberWorkspace()
		p.files.Unlock()
		p.askExtensionsSoon()
		p.watch()
	})
}

func (p *Panel) adopt(env proc.Env) {
	p.env, p.transport = env, conn.NewTransport(env)
	p.keeper = &oauth.Keeper{
		HTTP:     p.transport,
		Secrets:  p.secrets,
		Document: oauth.PiDocument,
		Pi:       piprobe.Find(p.life, env, p.site.store.EmptyFolder()),
	}
	p.secrets.AddEnviron(env)
	close(p.ready)
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// Close stops every server and waits for that.
func (p *Panel) Close() {
	p.update(p.quit)
	p.work.Wait()
	p.probes.Wait()
	p.files.Lock()
	defer p.files.Unlock()
	if p.leaveDemo != nil {
		p.leaveDemo()
		p.leaveDemo = nil
	}
	if p.transport != nil {
		p.keeper.Close()
		p.transport.CloseIdleConnections()
	}
}

// Explain returns an error as a problem that is safe to show.
func (p *Panel) Explain(err error) *problem.Problem { return p.secrets.Problem(err) }

// update changes the state and wakes the window.
func (p *Panel) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.revision++
	close(p.changed)
	p.changed = make(chan struct{})
}

// lockFiles waits for the environment, takes the files lock and brings the plan up to date.
func (p *Panel) lockFiles() (current *plan.Plan, unlock func()) {
	<-p.ready
	p.files.Lock()
	return p.reload(byOthers), p.files.Unlock
}

// Plan returns Pi's configuration as last read.
func (p *Panel) Plan() *plan.Plan {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.plan
}

// A task is something slow that the user asked for and can cancel.
type task struct{ cancel context.CancelFunc }

// begin starts the one task of a name, cancelling the last. Close waits for it to end.
func (p *Panel) begin(name string) (ctx context.Context, end func()) {
	<-p.ready
	ctx, cancel := context.WithCancel(p.life)
	p.mu.Lock()
	defer p.mu.Unlock()
	if ctx.Err() != nil {
		return ctx, cancel
	}
	if last := p.tasks[name]; last != nil {
		last.cancel()
	}
	own := &task{cancel}
	p.tasks[name] = own
	p.work.Add(1)
	return ctx, func() {
		cancel()
		p.mu.Lock()
		if p.tasks[name] == own {
			delete(p.tasks, name)
		}
		p.mu.Unlock()
		p.work.Done()
	}
}

func (p *Panel) cancel(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if running := p.tasks[name]; running != nil {
		running.cancel()
	}
}
