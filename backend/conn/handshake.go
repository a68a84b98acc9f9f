package conn

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/shape"
)

// sessionProtocols are the revisions that Pi accepts in the answer to initialize.
var sessionProtocols = []string{pi.SessionProtocol, "2025-06-18", "2025-03-26", "2024-11-05"}

var (
	errWantsStateless = problem.New(
		problem.Unsupported, "The server answered initialize with a protocol that has none.")

	// errNoFallback stops the SDK from trying initialize after server/discover has failed, which Pi does not do.
	errNoFallback = errors.New("server/discover failed")
)

// A handshake is the opening request. It keeps its error, which the SDK drops when it tries to fall back.
type handshake struct {
	request
	err error
}

type handshakeKey struct{}

func (s *Session) shakeHands(ctx context.Context, protocol string, limit time.Duration) error {
	transport, err := s.dial(ctx)
	if err != nil {
		return err
	}
	opening := &handshake{request: request{limit: limit}}
	_, err = opening.do(context.WithValue(ctx, handshakeKey{}, opening), func(ctx context.Context) (err error) {
		s.client, err = s.newClient().Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
		return err
	})
	if errors.Is(err, errNoFallback) {
		return opening.err
	}
	return err
}

// finishHandshake takes the outcome of initialize or server/discover, and returns it with the answer checked.
func (s *Session) finishHandshake(ctx context.Context, method string, err error) error {
	opening, _ := ctx.Value(handshakeKey{}).(*handshake)
	if err == nil {
		err = s.Info.read(method, opening.result)
	}
	opening.err = err
	return err
}

// read takes in the answer to initialize or server/discover, and rejects what Pi rejects.
func (info *Info) read(method string, result gjson.Result) error {
	fields := members(result)
	capabilities := fields["capabilities"]
	instructions := fields["instructions"]
	misfit := cmp.Or(
		shape.Misfit("the result", result, shape.Object),
		shape.Misfit("capabilities", capabilities, shape.Object),
		shape.MisfitIfGiven("instructions", instructions, shape.Text),
	)
	if misfit != "" {
		return malformed(method, misfit)
	}
	readIdentity := identityInInitialize
	if method == methodDiscover {
		readIdentity = identityInDiscover
	}
	identity, protocol, err := readIdentity(fields)
	if err != nil {
		return err
	}
	info.Name = identity.Get("name").Str
	info.Title = identity.Get("title").Str
	info.Version = identity.Get("version").Str
	info.Protocol = protocol
	info.Instructions = instructions.Str
	info.HasTools = isTruthy(capabilities.Get("tools"))
	info.HasResources = capabilities.Get("resources").Exists()
	info.HasPrompts = capabilities.Get("prompts").Exists()
	info.CanWatch = capabilities.Get("resources.subscribe").Bool()
	info.CanComplete = capabilities.Get("completions").Exists()
	return nil
}

func identityInInitialize(fields map[string]gjson.Result) (identity gjson.Result, protocol string, err error) {
	identity = fields["serverInfo"]
	protocol = fields["protocolVersion"].Str
	misfit := cmp.Or(
		shape.Misfit("serverInfo", identity, shape.Object),
		shape.Misfit("serverInfo.name", identity.Get("name"), shape.Text),
		shape.Misfit("serverInfo.version", identity.Get("version"), shape.Text),
	)
	switch {
	case misfit != "":
		err = malformed(methodInitialize, misfit)
	case protocol == pi.StatelessProtocol:
		err = errWantsStateless
	case !slices.Contains(sessionProtocols, protocol):
		err = unsupported(protocol)
	}
	return identity, protocol, err
}

func identityInDiscover(fields map[string]gjson.Result) (identity gjson.Result, protocol string, err error) {
	offered := fields["supportedVersions"]
	isStateless := func(version gjson.Result) bool { return version.Str == pi.StatelessProtocol }
	if !slices.ContainsFunc(offered.Array(), isStateless) {
		err = unsupported(offered.Raw)
	}
	return members(fields["_meta"])[mcp.MetaKeyServerInfo], pi.StatelessProtocol, err
}

// isTruthy reports whether JavaScript, and so Pi, takes a value for true.
func isTruthy(value gjson.Result) bool {
	return value.Type == gjson.JSON || value.Str != "" || value.Bool()
}

func unsupported(offered string) error {
	return problem.New(problem.Unsupported, "The server speaks no version of MCP that Pi does.").
		Seen("It offers " + offered).
		Try("Update the server, or Pi.")
}
