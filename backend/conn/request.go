package conn

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
)

// A request carries a caller's wishes down through the SDK, and the raw result back up.
type request struct {
	limit    time.Duration // instead of the server's timeout
	ownClock bool          // the caller keeps the deadline itself
	quiet    bool
	result   gjson.Result
}

type requestKey struct{}

// do runs one SDK call and returns its raw result.
func (r *request) do(ctx context.Context, call func(context.Context) error) (gjson.Result, error) {
	err := call(context.WithValue(ctx, requestKey{}, r))
	return r.result, err
}

func ignoreResult[T any](_ T, err error) error { return err }

// sending is the SDK middleware that bounds each request and recovers its true outcome.
func (s *Session) sending(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, message mcp.Request) (mcp.Result, error) {
		send := func(ctx context.Context) (mcp.Result, error) { return next(ctx, method, message) }
		switch {
		case method == methodListen:
			s.keepListening(ctx, send) // on a goroutine of the SDK's, which forgets the subscription when this returns
			return &mcp.SubscriptionsListenResult{}, nil
		case method == methodInitialize && s.rediscover != nil: // the SDK's own fallback, which Pi does not make
			return nil, errNoFallback
		case method == methodDiscover:
			s.rediscover = func(ctx context.Context) error { return ignoreResult(s.exchange(ctx, method, send)) }
		}
		if params := message.GetParams(); s.isStateless() && params != nil && params.GetMeta() != nil {
			params.GetMeta()[mcp.MetaKeyLogLevel] = "info"
		}
		result, err := s.exchange(ctx, method, send)
		if method == methodInitialize || method == methodDiscover {
			err = s.greeted(ctx, method, err)
		}
		return result, err
	}
}

var errNoFallback = errors.New("server/discover failed")

func (s *Session) exchange(
	ctx context.Context,
	method string,
	send func(context.Context) (mcp.Result, error),
) (mcp.Result, error) {
	r, ok := ctx.Value(requestKey{}).(*request)
	if !ok {
		r = &request{}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.life, func() { cancel(context.Cause(s.life)) })()
	if !r.ownClock {
		defer s.startClock(method, r.limit, cancel).Stop()
	}
	if strings.HasPrefix(method, "notifications/") {
		result, err := send(ctx)
		return result, s.outcome(ctx, err)
	}

	x := &exchange{method: method, quiet: r.quiet, done: make(chan struct{})}
	defer s.wire.forget(x)
	result, err := send(context.WithValue(ctx, exchangeKey{}, x))
	x.finish(gjson.Result{}, s.outcome(ctx, err)) // unless the wire already has the answer
	if problem.Is(x.err, problem.SignInNeeded) {
		s.end(x.err)
	}
	if r.result = x.result; x.err == nil && err != nil {
		return nil, s.outcome(ctx, err)
	}
	return result, x.err
}

// outcome prefers the reason for an interruption to the SDK's account of it.
func (s *Session) outcome(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case s.life.Err() != nil:
		return context.Cause(s.life)
	}
	return err
}

func (s *Session) startClock(method string, limit time.Duration, cancel context.CancelCauseFunc) *time.Timer {
	if limit == 0 || limit > s.spec.Timeout {
		limit = s.spec.Timeout
	}
	return time.AfterFunc(limit, func() {
		late := problem.New(problem.Timeout, "The server did not answer %s within %g s.", method, limit.Seconds()).
			Try(`Check that it speaks MCP here, or raise "timeout".`)
		if s.pipe != nil {
			late = late.Seen(s.pipe.evidence())
		}
		cancel(late)
	})
}

// keepListening reopens a stateless server's subscription, which the SDK opens only once.
func (s *Session) keepListening(ctx context.Context, send func(context.Context) (mcp.Result, error)) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(s.life, stop)()
	for pause, reopened := time.Second, false; ; pause, reopened = min(2*pause, maxRetryPause), true {
		x := &exchange{method: methodListen, done: make(chan struct{})}
		attempt, cancel := context.WithCancel(context.WithValue(ctx, exchangeKey{}, x))
		openedAt := time.Now()
		if _, err := send(attempt); err == nil && reopened {
			signal(s.toolsChanged) // a change may have fallen in the gap
		}
		select {
		case <-x.done:
		case <-ctx.Done():
		}
		cancel()
		s.wire.forget(x)
		signal(s.doubts)
		if time.Since(openedAt) > maxRetryPause {
			pause = time.Second
		}
		if !sleep(ctx, pause) {
			return
		}
	}
}
