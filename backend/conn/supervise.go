package conn

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const (
	probeInterval = 15 * time.Second
	probeLimit    = 10 * time.Second
	relistPause   = 200 * time.Millisecond // so that a flood of list_changed costs few listings
	maxRestarts   = 5
	slotLimit     = 200 * time.Millisecond
)

// A State is how a connection stands.
type State string

// The states, named as Pi names them.
const (
	Connecting   State = "connecting"
	Connected    State = "connected"
	NeedsAuth    State = "needs-auth"
	Disconnected State = "disconnected"
	Failed       State = "failed"
)

// A Status is a connection at one moment.
type Status struct {
	State    State
	Problem  *problem.Problem // not yet redacted
	Retrying bool
	Session  *Session // while connected
	Info     Info
	Tools    []pi.Tool
}

// Check connects once, closes again and returns what it found.
func Check(ctx context.Context, spec Spec) (status Status) {
	Probe(ctx, spec, func(found Status) { status = found })
	return status
}

// Probe is Check for a caller that need not wait while a server is slow to stop.
func Probe(ctx context.Context, spec Spec, report func(Status)) {
	session, tools, err := connectInTurn(ctx, spec)
	if err != nil {
		report(failure(Failed, err))
		return
	}
	defer session.Close()
	report(Status{State: Connected, Info: session.Info, Tools: tools})
}

// Supervise keeps a server connected and reports each change. It returns, with
// the session closed, when ctx ends or nothing more can be done unaided.
func Supervise(ctx context.Context, spec Spec, report func(Status)) {
	spec, err := spec.resolve(ctx)
	if err != nil {
		report(failure(Failed, err))
		return
	}
	supervisor := supervisor{spec: spec, report: report}
	for ctx.Err() == nil {
		pause, retry := supervisor.connect(ctx)
		if !retry || !sleep(ctx, pause) {
			return
		}
	}
}

// A supervisor remembers how a server's connections have fared.
type supervisor struct {
	spec      Spec
	report    func(Status)
	pauses    backoff
	hasWorked bool
}

// connect makes one connection and follows it to its end. It returns whether to make another, and after what pause.
func (v *supervisor) connect(ctx context.Context) (pause time.Duration, retry bool) {
	state := Failed
	var worked time.Duration
	session, tools, err := connectInTurn(ctx, v.spec)
	if err == nil {
		defer session.Close() // after the report, since a server may be slow to stop
		v.hasWorked = true
		connectedAt := time.Now()
		err = session.follow(ctx, tools, v.report)
		worked = time.Since(connectedAt)
		state = Disconnected
	}
	pause = v.pauses.endedAfter(worked)
	if v.pauses.failures == 1 && errors.Is(err, errSessionExpired) {
		pause = 0 // the server is there, and only wants a new session
	}
	status := failure(state, err)
	status.Retrying = v.isWorthRetrying(status, err)
	if ctx.Err() == nil {
		v.spec.Log.Add(logring.Note, status.Problem.Cause)
		v.report(status)
	}
	return pause, status.Retrying
}

// isWorthRetrying holds that a web server may come back at any time, while a program that never started, or that
// keeps dying, will not mend itself.
func (v *supervisor) isWorthRetrying(status Status, err error) bool {
	if !v.spec.IsHTTP() {
		return v.hasWorked && v.pauses.failures <= maxRestarts
	}
	switch status.Problem.Code {
	case problem.Timeout, problem.RefreshFailed, problem.StoreLocked:
		return true
	}
	return isTransient(err) || (v.hasWorked && status.State != NeedsAuth)
}

// failure returns the status for an error: the given state, unless a sign-in is what is missing.
func failure(state State, err error) Status {
	if problem.Is(err, problem.SignInNeeded) || problem.Is(err, problem.RefreshFailed) {
		state = NeedsAuth
	}
	return Status{State: state, Problem: explain(err)}
}

// startSlots keeps many starting servers from starving each other and the window.
var startSlots = make(chan struct{}, 2*max(2, runtime.NumCPU()))

// connectInTurn is Connect, with only a few programs starting at a time. A slow one gives up its slot after slotLimit.
func connectInTurn(ctx context.Context, spec Spec) (*Session, []pi.Tool, error) {
	if spec.IsHTTP() {
		return Connect(ctx, spec)
	}
	select {
	case startSlots <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	release := sync.OnceFunc(func() { <-startSlots })
	defer release()
	overdue := time.AfterFunc(slotLimit, release)
	defer overdue.Stop()
	return Connect(ctx, spec)
}

// follow reports the tool list as it changes, and returns why the session ended.
func (s *Session) follow(ctx context.Context, tools []pi.Tool, report func(Status)) error {
	status := Status{State: Connected, Session: s, Info: s.Info, Tools: tools}
	report(status)
	var probeDue <-chan time.Time
	if s.http != nil {
		probeDue = time.Tick(probeInterval)
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.life.Done():
			return context.Cause(s.life)
		case <-probeDue:
			signal(s.probeWanted)
		case <-s.probeWanted:
			if err := s.probe(ctx); err != nil {
				return err
			}
		case <-s.toolsChanged:
			status = s.relist(ctx, status)
			if s.life.Err() == nil {
				report(status)
			}
			sleep(s.life, relistPause)
		}
	}
}

// relist returns a status with the server's tools as they are now. If listing fails it keeps the old ones, as Pi does.
func (s *Session) relist(ctx context.Context, status Status) Status {
	tools, err := s.Tools(ctx)
	if err != nil {
		signal(s.probeWanted)
		status.Problem = explain(err)
		return status
	}
	status.Problem = nil
	status.Tools = tools
	return status
}

// probe returns an error if an HTTP server is gone. Any answer, even a refusal of ping, shows that it is not.
// A program needs no probe, since its exit is seen.
func (s *Session) probe(ctx context.Context) error {
	if s.http == nil {
		return nil
	}
	probe := &request{limit: probeLimit, quiet: true}
	_, err := probe.do(ctx, func(ctx context.Context) error {
		if s.isStateless() {
			return s.rediscover(ctx)
		}
		return s.client.Ping(ctx, nil)
	})
	if isRejection(err) {
		return nil
	}
	return err
}
