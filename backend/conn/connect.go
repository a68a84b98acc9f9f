package conn

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// fallbackLimit bounds the second handshake, which an old server may never answer.
const fallbackLimit = 10 * time.Second

// httpRetryPauses are Pi's, between attempts to connect to a busy or unreachable server.
var httpRetryPauses = []time.Duration{250 * time.Millisecond, time.Second}

var errLegacySSE = problem.New(problem.LegacySSE, "This is a legacy SSE endpoint, which Pi does not support.").
	Try("Use the server's Streamable HTTP URL; it often ends in /mcp instead of /sse.")

// Connect opens a session and lists its tools, with Pi's retries. Errors hold a problem.
func Connect(ctx context.Context, spec Spec) (*Session, []pi.Tool, error) {
	if err := spec.checkLaunch(); err != nil {
		return nil, nil, err
	}
	spec = spec.withCache()
	for attempt := 0; ; attempt++ {
		session, tools, err := openAndList(ctx, spec)
		if err == nil {
			spec.Commands.accept()
			return session, tools, nil
		}
		// A program has no 401. If it fails, the cause may be a token from a !command that has expired.
		if !spec.IsHTTP() && ctx.Err() == nil && spec.Commands.refuse() {
			continue
		}
		mayRetry := attempt < len(httpRetryPauses) && isTransient(err)
		if !mayRetry || !sleep(ctx, httpRetryPauses[attempt]) {
			return nil, nil, errors.Join(explain(err), err)
		}
	}
}

func openAndList(ctx context.Context, spec Spec) (*Session, []pi.Tool, error) {
	started := time.Now()
	session, err := open(ctx, spec)
	if err != nil {
		return nil, nil, err
	}
	tools, err := session.Tools(ctx)
	if err != nil {
		session.Close()
		return nil, nil, err
	}
	session.Info.StartTime = time.Since(started)
	return session, tools, nil
}

// open offers initialize first, and the stateless protocol only after a rejection.
// If both fail, the rejection is reported unless the second failure says more.
func open(ctx context.Context, spec Spec) (*Session, error) {
	if spec.Protocol == pi.StatelessProtocol {
		return openWith(ctx, spec, pi.StatelessProtocol, 0)
	}
	session, firstErr := openWith(ctx, spec, pi.SessionProtocol, 0)
	if !isRejection(firstErr) {
		return session, firstErr
	}
	session, err := openWith(ctx, spec, pi.StatelessProtocol, fallbackLimit)
	if err == nil || problem.Is(err, problem.SignInNeeded) || problem.Is(err, problem.Unsupported) {
		return session, err
	}
	if failure := serverError(err); failure != nil && failure.Code == mcp.CodeUnsupportedProtocolVersion {
		return nil, unsupported(string(failure.Data))
	}
	return nil, firstErr
}

// isRejection reports whether the server understood a request well enough to turn it down.
func isRejection(err error) bool {
	status, _ := statusOf(err)
	return serverError(err) != nil || status == http.StatusBadRequest || errors.Is(err, errWantsStateless)
}

// openWith opens a session with one protocol. A limit of 0 stands for the server's timeout.
func openWith(ctx context.Context, spec Spec, protocol string, limit time.Duration) (*Session, error) {
	s := newSession(spec)
	if err := s.shakeHands(ctx, protocol, limit); err != nil {
		defer s.Close()
		status, _ := statusOf(err)
		takesNoPost := status == http.StatusNotFound || status == http.StatusMethodNotAllowed
		if takesNoPost && s.http.speaksLegacySSE(ctx) {
			return nil, errLegacySSE
		}
		return nil, err
	}
	go func() { s.end(explain(errors.Join(s.client.Wait(), errClosed))) }()
	return s, nil
}

// dial starts the server's process, or prepares the requests to its URL.
func (s *Session) dial(ctx context.Context) (mcp.Transport, error) {
	values, err := s.spec.values(ctx)
	if err != nil {
		return nil, err
	}
	if s.spec.IsHTTP() {
		s.http, err = newHTTPTransport(s, values)
		if err != nil {
			return nil, err
		}
		return s.http.forSDK(), nil
	}
	program := s.spec.process(values)
	s.stdio, err = startStdio(s, program)
	if err != nil {
		return nil, err
	}
	s.Info.Program = s.stdio.process.Path
	s.Info.PID = s.stdio.process.PID
	s.Info.Folder = program.Dir
	return s.stdio, nil
}
