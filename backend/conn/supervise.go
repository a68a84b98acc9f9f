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
	probeInterval = 15 * time.Second
	probeLimit    = 10 * time.Second
	relistPause   = 200 * time.Millisecond
	maxRetryPause = 30 * time.Second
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
	for restarts, hasWorked := 0, false; ctx.Err() == nil; restarts++ {
		session, tools, err := connectInTurn(ctx, spec)
		status := failure(Failed, err)
		if err == nil {
			connectedAt := time.Now()
			err, hasWorked = session.follow(ctx, tools, report), true
			if status = failure(Disconnected, err); time.Since(connectedAt) > maxRetryPause {
				restarts = 0
			}
		}
		// A web server may come back at any time; a program that keeps dying will not mend itself.
		if spec.IsHTTP() {
			passing := isTransient(err) ||
				slices.Contains(
					[]string{problem.Timeout, problem.RefreshFailed, problem.StoreLocked},
					status.Problem.Code,
				)
			status.Retrying = passing || (hasWorked && status.State != NeedsAuth)
		} else {
			status.Retrying = hasWorked && restarts < maxRestarts
		}
		if ctx.Err() == nil {
			spec.Log.Add(logring.Note, status.Problem.Cause)
			report(status)
		}
		if session != nil {
			session.Close()
		}
		pause := min(time.Second<<min(restarts, maxRestarts), maxRetryPause)
		if restarts == 0 && errors.Is(err, errSessionExpired) {
			pause = 0
		}
		if !status.Retrying || !sleep(ctx, pause) {
			return
		}
	}
}

func failure(state State, err error) Status {
	if err == nil {
		return Status{}
	}
	if problem.Is(err, problem.SignInNeeded) || problem.Is(err, problem.RefreshFailed) {
		state = NeedsAuth
	}
	return Status{State: state, Problem: explain(err)}
}

// startSlots keeps many starting servers from starving each other and the window.
var startSlots = make(chan struct{}, 2*max(2, runtime.NumCPU()))

func connectInTurn(ctx context.Context, spec Spec) (*Session, []pi.Tool, error) {
	if !spec.IsHTTP() {
		select {
		case startSlots <- struct{}{}:
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
		release := sync.OnceFunc(func() { <-startSlots })
		defer release()
		defer time.AfterFunc(slotLimit, release).Stop() // a slow server gives up its slot
	}
	return Connect(ctx, spec)
}

// follow reports the tool list as it changes, and returns why the session ended.
func (s *Session) follow(ctx context.Context, tools []pi.Tool, report func(Status)) error {
	report(Status{State: Connected, Session: s, Info: s.Info, Tools: tools})
	var probes <-chan time.Time
	if s.link != nil {
		ticker := time.NewTicker(probeInterval)
		defer ticker.Stop()
		probes = ticker.C
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.life.Done():
			return context.Cause(s.life)
		case <-probes:
			signal(s.doubts)
		case <-s.doubts:
			if err := s.probe(ctx); err != nil {
				return err
			}
		case <-s.toolsChanged:
			status := Status{State: Connected, Session: s, Info: s.Info, Tools: tools}
			if listed, err := s.Tools(ctx); err != nil {
				status.Problem = explain(err) // like Pi, keep the old list
				signal(s.doubts)
			} else {
				tools, status.Tools = listed, listed
			}
			if s.life.Err() == nil {
				report(status)
			}
			sleep(s.life, relistPause)
		}
	}
}

// probe returns an error if an HTTP server is gone. Any answer, even a refusal of ping, shows that it is not.
func (s *Session) probe(ctx context.Context) error {
	if s.link == nil {
		return nil
	}
	_, err := (&request{limit: probeLimit, quiet: true}).do(ctx, func(ctx context.Context) error {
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
