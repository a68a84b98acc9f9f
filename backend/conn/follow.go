package conn

import (
	"cmp"
	"context"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const (
	probeInterval = 15 * time.Second
	probeLimit    = 10 * time.Second
	relistPause   = 200 * time.Millisecond // so that a flood of list_changed costs few listings
)

// follow reports the tool list and any warning as they change, and returns why the session ended.
func (s *Session) follow(ctx context.Context, tools []pi.Tool, report func(Status)) error {
	var (
		listingFault   *problem.Problem
		warningChanged <-chan struct{}
		probeDue       <-chan time.Time
	)
	reportConnected := func() {
		var warning *problem.Problem
		warning, warningChanged = s.spec.warning()
		warning = cmp.Or(warning, listingFault)
		report(Status{State: Connected, Problem: warning, Session: s, Info: s.Info, Tools: tools})
	}
	reportConnected()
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
		case <-warningChanged:
			reportConnected()
		case <-s.toolsChanged:
			tools, listingFault = s.relist(ctx, tools)
			if s.life.Err() == nil {
				reportConnected()
			}
			sleep(s.life, relistPause)
		}
	}
}

// warning is Credentials.Warning, for a server that may have none.
func (s Spec) warning() (current *problem.Problem, changed <-chan struct{}) {
	if s.Credentials == nil {
		return nil, nil
	}
	return s.Credentials.Warning()
}

// relist returns the server's tools as they are now. If listing fails it keeps the old ones, as Pi does.
func (s *Session) relist(ctx context.Context, old []pi.Tool) ([]pi.Tool, *problem.Problem) {
	tools, err := s.Tools(ctx)
	if err != nil {
		signal(s.probeWanted)
		return old, explain(err)
	}
	return tools, nil
}

// probe returns an error if an HTTP server is gone, or has forgotten the session.
// A program needs no probe, since its exit is seen.
func (s *Session) probe(ctx context.Context) error {
	if s.http == nil {
		return nil
	}
	send := func(call func(context.Context) error) error {
		probe := &request{limit: probeLimit, probing: true}
		return ignoreResult(probe.do(ctx, call))
	}
	err := send(func(ctx context.Context) error {
		if s.isStateless() {
			return s.rediscover(ctx)
		}
		return s.client.Ping(ctx, nil)
	})
	if !isRejection(err) {
		return err
	}
	// The server either lacks ping or has restarted: many answer an unknown session with 400 instead of 404.
	// Unless it says that it lacks the method, a listing tells which, since that has worked in this session.
	failure := serverError(err)
	lacksPing := failure != nil && failure.Code == jsonrpc.CodeMethodNotFound
	if lacksPing || s.isStateless() {
		return nil
	}
	if s.Info.HasTools {
		err = send(func(ctx context.Context) error { return ignoreResult(s.client.ListTools(ctx, nil)) })
	}
	if isRejection(err) {
		return errSessionExpired
	}
	return err
}
