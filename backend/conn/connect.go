package conn

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const fallbackLimit = 10 * time.Second

var (
	httpRetryPauses  = []time.Duration{250 * time.Millisecond, time.Second}
	sessionProtocols = []string{pi.SessionProtocol, "2025-06-18", "2025-03-26", "2024-11-05"}

	errWantsStateless = problem.New(
		problem.Unsupported,
		"The server answered initialize with a protocol that has none.",
	)
)

// Connect opens a session and lists its tools, with Pi's retries. Errors hold a problem.
func Connect(ctx context.Context, spec Spec) (*Session, []pi.Tool, error) {
	spec, err := spec.resolve(ctx)
	if err != nil {
		return nil, nil, err
	}
	for attempt := 0; ; attempt++ {
		var tools []pi.Tool
		session, err := open(ctx, spec)
		if err == nil {
			if tools, err = session.Tools(ctx); err == nil {
				return session, tools, nil
			}
			session.Close()
		}
		if attempt == len(httpRetryPauses) || !isTransient(err) || !sleep(ctx, httpRetryPauses[attempt]) {
			return nil, nil, errors.Join(explain(err), err)
		}
	}
}

// open offers initialize first, and the stateless protocol only after a rejection.
func open(ctx context.Context, spec Spec) (*Session, error) {
	if spec.Protocol == pi.StatelessProtocol {
		return handshake(ctx, spec, pi.StatelessProtocol, 0)
	}
	session, rejection := handshake(ctx, spec, pi.SessionProtocol, 0)
	if !isRejection(rejection) {
		return session, rejection
	}
	session, err := handshake(ctx, spec, pi.StatelessProtocol, fallbackLimit)
	if err == nil || problem.Is(err, problem.SignInNeeded) || problem.Is(err, problem.Unsupported) {
		return session, err
	}
	if failure, ok := err.(*jsonrpc.Error); ok &&
		failure.Code == mcp.CodeUnsupportedProtocolVersion { //nolint:errorlint // see explain
		return nil, unsupported(string(failure.Data))
	}
	return nil, rejection
}

func isRejection(err error) bool {
	_, answered := err.(*jsonrpc.Error) //nolint:errorlint // see explain
	status, _ := statusOf(err)
	return answered || status == http.StatusBadRequest || errors.Is(err, errWantsStateless)
}

func handshake(ctx context.Context, spec Spec, protocol string, limit time.Duration) (*Session, error) {
	s := newSession(spec)
	transport, err := s.dial()
	if err == nil {
		greeting := &greeting{request: request{limit: limit}}
		_, err = greeting.do(context.WithValue(ctx, greetingKey{}, greeting), func(ctx context.Context) (err error) {
			s.client, err = s.newClient().Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
			return err
		})
		if errors.Is(err, errNoFallback) {
			err = greeting.err
		}
	}
	if err == nil {
		go func() { s.end(explain(errors.Join(s.client.Wait(), errClosed))) }()
		return s, nil
	}
	if status, _ := statusOf(
		err,
	); (status == http.StatusNotFound || status == http.StatusMethodNotAllowed) &&
		s.link.speaksLegacySSE(ctx) {
		err = problem.New(problem.LegacySSE, "This is a legacy SSE endpoint, which Pi does not support.").
			Try("Use the server's Streamable HTTP URL; it often ends in /mcp instead of /sse.")
	}
	s.Close()
	return nil, err
}

func (s *Session) dial() (transport mcp.Transport, err error) {
	if s.spec.IsHTTP() {
		if s.link, err = newLink(s); err != nil {
			return nil, err
		}
		return s.link.transport(), nil
	}
	if s.pipe, err = startPipe(s); err != nil {
		return nil, err
	}
	s.Info.Program, s.Info.Folder = s.pipe.process.Path, s.spec.process().Dir
	return s.pipe, nil
}

// A greeting is the opening request. It keeps the error that the SDK drops when it falls back.
type greeting struct {
	request
	err error
}

type greetingKey struct{}

// greeted checks the answer to initialize or server/discover as Pi does.
func (s *Session) greeted(ctx context.Context, method string, err error) error {
	greeting, _ := ctx.Value(greetingKey{}).(*greeting)
	if greeting.err = err; err == nil {
		greeting.err = s.readGreeting(method, greeting.result)
	}
	return greeting.err
}

func (s *Session) readGreeting(method string, result gjson.Result) error {
	fields := members(result)
	capabilities, instructions := fields["capabilities"], fields["instructions"]
	identity, protocol := fields["serverInfo"], fields["protocolVersion"].Str
	if !capabilities.IsObject() || (instructions.Exists() && instructions.Type != gjson.String) {
		return malformed("an incomplete answer to " + method)
	}
	switch offered := result.Get("supportedVersions"); {
	case method == methodDiscover:
		identity, protocol = members(result.Get("_meta"))[mcp.MetaKeyServerInfo], pi.StatelessProtocol
		if !slices.ContainsFunc(offered.Array(), func(version gjson.Result) bool { return version.Str == protocol }) {
			return unsupported(offered.Raw)
		}
	case identity.Get("name").Type != gjson.String || identity.Get("version").Type != gjson.String:
		return malformed("no serverInfo with a name and a version")
	case protocol == pi.StatelessProtocol:
		return errWantsStateless
	case !slices.Contains(sessionProtocols, protocol):
		return unsupported(protocol)
	}
	tools := capabilities.Get("tools")
	s.Info = Info{
		Name: identity.Get(
			"name",
		).Str,
		Version:      identity.Get("version").Str,
		Protocol:     protocol,
		Instructions: instructions.Str,
		Program:      s.Info.Program,
		Folder:       s.Info.Folder,
		HasTools: tools.Type == gjson.JSON || tools.Str != "" ||
			tools.Bool(),
		HasResources: capabilities.Get("resources").Exists(),
		HasPrompts:   capabilities.Get("prompts").Exists(),
		CanWatch:     capabilities.Get("resources.subscribe").Bool(),
		CanComplete:  capabilities.Get("completions").Exists(),
	}
	return nil
}

func unsupported(offered string) error {
	return problem.New(problem.Unsupported, "The server speaks no version of MCP that Pi does.").
		Seen("It offers " + offered).
		Try("Update the server, or Pi.")
}
