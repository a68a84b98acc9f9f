package panel

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/lastseen"
	"patchbay/backend/logring"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// stillTime is how long a file must rest before a command from it is started: editors save half-typed text.
const stillTime = 750 * time.Millisecond

// Why an enabled server is not started.
const (
	heldByUser      = "user"
	heldForApproval = "approval"
	heldForTrust    = "trust"
)

// A link is one server's card and connection. Its fields are guarded by Panel.mu.
type link struct {
	server plan.Server
	log    *logring.Ring
	status conn.Status

	recollection *recollection
	memory       lastseen.Memory
	changes      map[string]lastseen.Change

	checked  string // the launch that a command has already connected to
	paused   bool
	barred   string // the hold that no connection may pass, even while the server is disabled
	hold     string
	account  *oauth.Account
	running  string // the fingerprint of what was started, or ""
	run      *connection
	lastRun  any // the entry that was last started, to show a change against
	stamp    int
	haystack []string // the tools' text in lower case, made by the first search

	card         view.Card
	cardStamp    [2]int // the stamp and the count of secrets that card was made with
	cardRevision int
}

var stamps atomic.Int64

// touch marks the card and its details as out of date.
func (l *link) touch() { l.stamp, l.haystack = int(stamps.Add(1)), nil }

// A connection is one run of conn.Supervise.
type connection struct {
	name, target string
	cancel       context.CancelFunc
	ended        chan struct{}
}

func (c *connection) hasEnded() bool { return isClosed(c.ended) }

func fingerprint(launch pi.Launch) string { return fmt.Sprintf("%#v", launch) }

// steer starts, restarts or stops a link as its server now requires. The caller holds p.mu.
func (p *Panel) steer(l *link, changedBy author) {
	launch := fingerprint(l.server.Launch)
	hold, wanted := "", ""
	if l.barred = ""; p.options.Window && l.server.Scope == plan.Project && !p.approved[launch] {
		l.barred = heldForApproval
	} else if p.options.Window && !p.plan.Trust.Trusted && conn.NeedsWorkspace(p.plan.Agent, l.server.Launch) {
		l.barred = heldForTrust
	}
	switch {
	case l.server.Fault != nil || !l.server.Enabled:
		l.paused = false
	case !p.options.Window || !isClosed(p.ready) || p.life.Err() != nil:
	case l.barred != "":
		hold = l.barred
	case l.paused:
		hold = heldByUser
	default:
		wanted = launch + p.runDir + p.plan.Agent.Dir
	}
	if hold == l.hold && wanted == l.running {
		return
	}
	p.stop(l)
	if l.hold, l.running = hold, wanted; wanted != "" {
		p.start(l, changedBy)
	}
}

func (p *Panel) start(l *link, changedBy author) {
	ctx, cancel := context.WithCancel(p.life)
	run := &connection{l.server.Name, l.server.Transport(), cancel, make(chan struct{})}
	l.run, l.lastRun, l.status = run, l.server.Entry, conn.Status{State: conn.Connecting}
	spec := p.specFor(l.server, l.log)
	predecessors := slices.DeleteFunc(
		slices.Clone(p.stopping),
		func(other *connection) bool { return other.name != run.name && other.target != run.target },
	)
	account, _ := spec.Credentials.(*oauth.Account)
	l.account = account
	inOwnFolder := !p.plan.Trust.Trusted
	p.work.Go(func() {
		defer close(run.ended)
		for _, predecessor := range predecessors {
			<-predecessor.ended
		}
		if !p.awaitTurn(ctx, changedBy) {
			return
		}
		if inOwnFolder {
			safefile.EnsureFolder(spec.Dir) // the state folder may be deleted at any time
		}
		report := func(status conn.Status) {
			p.revise(l, p.seeing(status), func() {
				if ctx.Err() == nil { // else a later attempt owns the card
					l.status = status
				}
			})
		}
		conn.Supervise(ctx, spec, report)
		if account != nil && ctx.Err() == nil && account.HasMissedSignIn() {
			conn.Supervise(ctx, spec, report)
		}
	})
}

// stop ends a link's run, and notes it for a successor to wait on: some servers cannot run twice.
func (p *Panel) stop(l *link) {
	if run := l.run; run != nil {
		run.cancel()
		p.stopping = append(slices.DeleteFunc(p.stopping, (*connection).hasEnded), run)
	}
	l.run, l.account, l.running, l.status = nil, nil, "", conn.Status{}
	l.touch()
}

// awaitTurn waits for the first paint and, after an outside change, for the file to rest.
func (p *Panel) awaitTurn(ctx context.Context, changedBy author) bool {
	select {
	case <-p.painted:
	case <-ctx.Done():
	}
	for ctx.Err() == nil {
		p.mu.Lock()
		rest := stillTime - time.Since(p.lastSaved)
		p.mu.Unlock()
		if changedBy == byUser || rest <= 0 {
			return true
		}
		select {
		case <-time.After(rest):
		case <-ctx.Done():
		}
	}
	return false
}

// specFor returns how to connect to a server now. The caller holds p.mu.
func (p *Panel) specFor(server plan.Server, log *logring.Ring) conn.Spec {
	spec := conn.Spec{
		Launch:  server.Launch,
		Agent:   p.plan.Agent,
		Dir:     p.runDir,
		Environ: p.env,
		HTTP:    p.transport,
		Secrets: p.secrets,
		Log:     log,
	}
	if server.UsesOAuth() {
		spec.Credentials = p.keeper.Account(server.Name, spec)
	} else if server.Provider != "" {
		spec.Credentials = p.keeper.Provider(server.Provider)
	}
	return spec
}

// connectable returns a server and how to make a connection of one's own to it, if it may run at all.
func (p *Panel) connectable(id string) (copied link, spec conn.Spec, err error) {
	if err := p.withLink(id, func(l *link) { copied, spec = *l, p.specFor(l.server, l.log) }); err != nil {
		return copied, spec, err
	}
	switch {
	case copied.server.Fault != nil:
		return copied, spec, copied.server.Fault
	case copied.barred != "":
		return copied, spec, problem.New(
			problem.Waiting,
			"%s is waiting for your %s, so it cannot run yet.",
			copied.server.Name,
			copied.barred,
		)
	}
	return copied, spec, nil
}

// withLink runs use on a server's link, holding p.mu.
func (p *Panel) withLink(id string, use func(*link)) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	l := p.links[id]
	if l == nil {
		return errGone
	}
	use(l)
	return nil
}

// changeLink is withLink for a change that may start or stop the server.
func (p *Panel) changeLink(id string, change func(*link)) (err error) {
	p.update(func() {
		if l := p.links[id]; l == nil {
			err = errGone
		} else {
			change(l)
			p.steer(l, byUser)
		}
	})
	return err
}

var errGone = problem.New(problem.NotFound, "That server is no longer configured.")
