package conn

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
	"golang.org/x/time/rate"

	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/version"
)

const (
	methodInitialize = "initialize"
	methodDiscover   = "server/discover"
	methodListen     = "subscriptions/listen"
	methodListTools  = "tools/list"
	methodListRoots  = "roots/list"
	methodElicit     = "elicitation/create"
)

// Info is what a server says of itself.
type Info struct {
	Name, Title, Version   string
	Protocol, Instructions string
	Program, Folder        string        // where a stdio command led, and where it runs
	PID                    int           // of its process; 0 over HTTP
	StartTime              time.Duration // from starting it to having its tools

	HasTools, HasResources, HasPrompts bool
	CanWatch, CanComplete              bool
}

// A Session is one live connection.
type Session struct {
	Info Info

	spec   Spec
	wire   *wire
	client *mcp.ClientSession
	stdio  *stdioTransport // nil over HTTP
	http   *httpTransport  // nil over stdio

	life context.Context // its cause says why the session ended
	end  context.CancelCauseFunc

	toolsChanged chan struct{}
	probeWanted  chan struct{}               // asks for a probe before the next one is due
	rediscover   func(context.Context) error // repeats server/discover: the stateless protocol has no ping
	listeners    sync.Map                    // *func(method string, params gjson.Result)
	activeCall   atomic.Pointer[activeCall]
	closing      sync.Once
}

func newSession(spec Spec) *Session {
	s := &Session{spec: spec, toolsChanged: make(chan struct{}, 1), probeWanted: make(chan struct{}, 1)}
	s.life, s.end = context.WithCancelCause(context.Background())
	s.wire = &wire{
		log:      spec.Log,
		notify:   s.notified,
		requests: rate.NewLimiter(20, 100),
		pending:  map[string]*exchange{},
	}
	return s
}

func (s *Session) newClient() *mcp.Client {
	capabilities := &mcp.ClientCapabilities{RootsV2: &mcp.RootCapabilities{}}
	if s.spec.Elicits {
		capabilities.Elicitation = &mcp.ElicitationCapabilities{
			Form: &mcp.FormElicitationCapabilities{},
			URL:  &mcp.URLElicitationCapabilities{},
		}
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "patchbay", Version: version.Number}, &mcp.ClientOptions{
		Capabilities:   capabilities,
		MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true},
		// Having a handler makes the SDK subscribe. The wire delivers the notifications.
		ToolListChangedHandler:     func(context.Context, *mcp.ToolListChangedRequest) {},
		ResourceListChangedHandler: func(context.Context, *mcp.ResourceListChangedRequest) {},
		PromptListChangedHandler:   func(context.Context, *mcp.PromptListChangedRequest) {},
	})
	client.AddSendingMiddleware(s.sending)
	client.AddReceivingMiddleware(s.receiving)
	return client
}

func (s *Session) notified(method string, params gjson.Result) {
	switch method {
	case "notifications/tools/list_changed":
		signal(s.toolsChanged)
	case "notifications/message":
		source := strings.TrimSpace(params.Get("level").Str + " " + params.Get("logger").Str)
		s.spec.Log.Add(logring.Notification, source+": "+params.Get("data").String())
	}
	for listener := range s.listeners.Range {
		if hear, ok := listener.(*func(string, gjson.Result)); ok {
			(*hear)(method, params)
		}
	}
}

// Listen passes the server's notifications to hear, which must not block, until stop is called.
func (s *Session) Listen(hear func(method string, params gjson.Result)) (stop func()) {
	s.listeners.Store(&hear, nil)
	return func() { s.listeners.Delete(&hear) }
}

// Done is closed when the session has ended.
func (s *Session) Done() <-chan struct{} { return s.life.Done() }

// Close cancels open calls, then ends the server's session or its processes.
func (s *Session) Close() {
	s.closing.Do(func() {
		s.end(errClosed)
		if s.client != nil {
			_ = s.client.Close() // the server may be gone already
		}
		if s.stdio != nil {
			s.stdio.process.Stop()
		}
	})
}

func (s *Session) isStateless() bool { return s.Info.Protocol == pi.StatelessProtocol }

// signal wakes the reader of a channel that has room for one, unless it is due to wake already.
func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}
