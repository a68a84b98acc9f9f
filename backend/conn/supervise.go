package conn

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const (
	maxRestarts = 5
	slotLimit   = 200 * time.Millisecond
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
	Problem  *problem.Problem // not yet redacted; while connected, a warning
	Retrying bool
	Session  *Session // while connected
	Info     Info
	Tools    []pi.Tool
}

// Check connects once, closes again and returns what it found.
func Check(ctx context.Context, spec Spec) Status { return check(ctx, spec, explain, func(Info) {}) }

// Try is Check for a server that has no log to look in, so a failure comes with what the program printed.
func Try(ctx context.Context, spec Spec) Status { return Inspect(ctx, spec, func(Info) {}) }

// Inspect is Try, with a look at the server while it is still running.
func Inspect(ctx context.Context, spec Spec, look func(Info)) Status {
	spec.Log = &logring.Ring{}
	describe := func(err error) *problem.Problem { return WithOutput(explain(err), spec.Log.Since(0)) }
	return check(ctx, spec, describe, look)
}

func check(ctx context.Context, spec Spec, describe func(error) *problem.Problem, look func(Info)) Status {
	session, tools, err := connectInTurn(ctx, spec)
	if err != nil {
		return spec.failure(Failed, describe(err))
	}
	defer session.Close()
	look(session.Info)
	warning, _ := spec.warning()
	return Status{State: Connected, Problem: warning, Info: session.Info, Tools: tools}
}

// Supervise keeps a server connected and reports each change. It returns, with
// the session closed, when ctx ends or nothing more can be done unaided.
func Supervise(ctx context.Context, spec Spec, report func(Status)) {
	if err := spec.checkLaunch(); err != nil {
		report(spec.failure(Failed, explain(err)))
		return
	}
	supervisor := supervisor{spec: spec.withCache(), report: report}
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
	if problem.Is(err, problem.Exited) || problem.Is(err, problem.Forbidden) {
		v.spec.Commands.refuse() // some servers do either when a token expires
	}
	pause = v.pauses.endedAfter(worked)
	if v.pauses.failures == 1 && errors.Is(err, errSessionExpired) {
		pause = 0 // the server is there, and only wants a new session
	}
	status := v.spec.failure(state, explain(err))
	status.Retrying = v.isWorthRetrying(status, err)
	if ctx.Err() == nil {
		v.spec.Log.Add(logring.Note, status.Problem.Cause)
		v.report(status)
	}
	return pause, status.Retrying
}

// isWorthRetrying holds that a web server may come back at any time, while a program that never started, or that
// keeps dying, will not mend itself. Attempts that each run a !command are limited too, since it may prompt the user.
func (v *supervisor) isWorthRetrying(status Status, err error) bool {
	code := explain(err).Code
	isRefused := code == problem.Unauthorized || code == problem.Forbidden
	runsCommands := code == problem.CommandFailed || (isRefused && slices.ContainsFunc(v.spec.Headers, isCommand))
	if !v.spec.IsHTTP() || runsCommands {
		return v.hasWorked && v.pauses.failures <= maxRestarts
	}
	switch code {
	case problem.Timeout, problem.RefreshFailed, problem.StoreLocked:
		return true
	}
	return isTransient(err) || (v.hasWorked && status.State != NeedsAuth)
}

// failure returns the status for a problem: the given state, unless a sign-in is what is missing.
func (s Spec) failure(state State, cause *problem.Problem) Status {
	switch {
	case cause.Code == problem.SignInNeeded || cause.Code == problem.RefreshFailed:
		state = NeedsAuth
	case state == Failed:
		cause = s.blameEmptyFolder(cause)
	}
	return Status{State: state, Problem: cause}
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
