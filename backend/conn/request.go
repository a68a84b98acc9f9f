package conn

import (
	"context"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
)

// A request carries a caller's options down through the SDK, and the raw result back up.
type request struct {
	limit    time.Duration // instead of the server's timeout
	ownClock bool          // the caller keeps the deadline itself
	probing  bool          // part of a liveness probe
	result   gjson.Result
}

type requestKey struct{}

// do runs one SDK call and returns its raw result.
func (r *request) do(ctx context.Context, call func(context.Context) error) (gjson.Result, error) {
	err := call(context.WithValue(ctx, requestKey{}, r))
	return r.result, err
}

func ignoreResult[T any](_ T, err error) error { return err }

// A sendFunc hands one message on to the SDK.
type sendFunc func(context.Context) (mcp.Result, error)

// sending is the SDK middleware that bounds each request and recovers its true outcome.
func (s *Session) sending(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, message mcp.Request) (mcp.Result, error) {
		send := func(ctx context.Context) (mcp.Result, error) { return next(ctx, method, message) }
		switch {
		case method == methodListen:
			// This blocks a goroutine of the SDK's, which forgets the subscription once it returns.
			s.keepListening(ctx, send)
			return &mcp.SubscriptionsListenResult{}, nil
		case method == methodInitialize && s.rediscover != nil:
			return nil, errNoFallback
		case method == methodDiscover:
			s.rediscover = func(ctx context.Context) error { return ignoreResult(s.exchange(ctx, method, send)) }
		}
		params := message.GetParams()
		if s.isStateless() && params != nil && params.GetMeta() != nil {
			params.GetMeta()[mcp.MetaKeyLogLevel] = "info" // a stateless server logs only for requests that ask
		}
		result, err := s.exchange(ctx, method, send)
		if method == methodInitialize || method == methodDiscover {
			err = s.finishHandshake(ctx, method, err)
		}
		return result, err
	}
}

// exchange sends one message within its time limit, and leaves the raw answer in the request that ctx carries.
func (s *Session) exchange(ctx context.Context, method string, send sendFunc) (mcp.Result, error) {
	r, ok := ctx.Value(requestKey{}).(*request)
	if !ok {
		r = &request{}
	}
	ctx, cancel := untilEnded(ctx, s.life)
	defer cancel(nil)
	if !r.ownClock {
		clock := s.startClock(method, r.limit, cancel)
		defer clock.Stop()
	}
	if strings.HasPrefix(method, "notifications/") {
		result, err := send(ctx)
		return result, trueCause(err, ctx, s.life)
	}

	x := newExchange(method, r.probing)
	defer s.wire.forget(x)
	result, err := send(x.in(ctx))
	err = trueCause(err, ctx, s.life)
	x.end(err) // does nothing if the wire already has the answer
	r.result = x.result
	if problem.Is(x.err, problem.SignInNeeded) {
		s.end(x.err)
	}
	if x.err != nil {
		return result, x.err
	}
	return result, err
}

// An interruption is a failure that is no answer to the request itself, so the server may have acted on that.
type interruption struct{ error }

func (i *interruption) Unwrap() error { return i.error }

// trueCause prefers the reason why one of a request's contexts ended to the SDK's account of the interruption.
func trueCause(err error, contexts ...context.Context) error {
	for _, ctx := range contexts {
		if err != nil && ctx.Err() != nil {
			return &interruption{context.Cause(ctx)}
		}
	}
	return err
}

// untilEnded returns a copy of ctx that also ends when other does, with other's cause.
func untilEnded(ctx, other context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(other, func() { cancel(context.Cause(other)) })
	return ctx, func(cause error) {
		stop()
		cancel(cause)
	}
}

// startClock cancels a request after the server's timeout, or after limit if that is shorter and not 0.
func (s *Session) startClock(method string, limit time.Duration, cancel context.CancelCauseFunc) *time.Timer {
	if limit == 0 || limit > s.spec.Timeout {
		limit = s.spec.Timeout
	}
	return time.AfterFunc(limit, func() {
		late := problem.New(problem.Timeout, "The server did not answer %s within %g s.", method, limit.Seconds()).
			Try(`Check that it speaks MCP here, or raise "timeout".`)
		if s.stdio != nil {
			late = late.Seen(s.stdio.evidence())
		}
		cancel(late)
	})
}

// keepListening reopens a stateless server's subscription, which the SDK opens only once.
func (s *Session) keepListening(ctx context.Context, send sendFunc) {
	ctx, stop := untilEnded(ctx, s.life)
	defer stop(nil)
	s.keepOpen(ctx, func(opened func()) bool {
		x := newExchange(methodListen, false)
		defer s.wire.forget(x)
		attempt, cancel := context.WithCancel(x.in(ctx))
		defer cancel()
		if _, err := send(attempt); err == nil {
			opened()
		}
		select {
		case <-x.done:
		case <-ctx.Done():
		}
		return true
	})
}
