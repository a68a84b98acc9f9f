package conn

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
)

// A Call is one use of a tool.
type Call struct {
	Tool      string
	Arguments string // a JSON object, sent as it is
	Progress  func(done, total float64, message string)

	// Ask answers the server's requests for input, one at a time, on a connection that Elicits.
	Ask func(context.Context, Question) (Answer, error)
}

// A WebStep is the error of a tool that did not run because the user must first visit some pages.
type WebStep struct{ Questions []Question }

func (*WebStep) Error() string { return "The tool needs a step in the browser first." }

// An activeCall is the call under way, to which the server's questions belong.
type activeCall struct {
	Call
	ctx    context.Context
	clock  *callClock
	asking sync.Mutex // held while a question is before the user
}

// A callClock is a call's timeout. Progress starts it afresh, and it stands still while the user is asked something.
type callClock struct {
	timeout time.Duration

	mu      sync.Mutex
	timer   *time.Timer
	stopped bool
}

func (c *callClock) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopped = true
	c.timer.Stop()
}

func (c *callClock) resume() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopped = false
	c.timer.Reset(c.timeout)
}

func (c *callClock) restartIfRunning() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.stopped {
		c.timer.Reset(c.timeout)
	}
}

// CallTool runs a tool and returns its result as it came. It is never retried,
// and its only deadline is the server's timeout, which progress starts afresh.
func (s *Session) CallTool(ctx context.Context, call Call) (gjson.Result, error) {
	// The end of the session must also withdraw a question that is open between two requests.
	ctx, cancel := untilEnded(ctx, s.life)
	defer cancel(nil)
	clock := &callClock{timeout: s.spec.Timeout, timer: s.startClock("the call", 0, cancel)}
	defer clock.stop()
	active := &activeCall{Call: call, ctx: ctx, clock: clock}
	s.activeCall.Store(active)
	defer s.activeCall.CompareAndSwap(active, nil)

	progressToken := rand.Text()
	stopListening := s.Listen(func(method string, params gjson.Result) {
		if method == "notifications/progress" && params.Get("progressToken").Str == progressToken {
			active.progressed(params)
		}
	})
	defer stopListening()
	send := func(ctx context.Context, responses mcp.InputResponseMap, state string) error {
		return ignoreResult(s.client.CallTool(ctx, &mcp.CallToolParams{
			Meta:           mcp.Meta{"progressToken": progressToken},
			Name:           call.Tool,
			Arguments:      json.RawMessage(call.Arguments),
			InputResponses: responses,
			RequestState:   state,
		}))
	}
	result, err := s.sendWithInput(ctx, &request{ownClock: true}, active, send)
	if err != nil {
		return result, callFailure(err)
	}
	return result, nil
}

func (c *activeCall) progressed(params gjson.Result) {
	c.clock.restartIfRunning()
	if c.Progress != nil {
		c.Progress(params.Get("progress").Num, params.Get("total").Num, params.Get("message").Str)
	}
}

// callFailure explains a failed call, and warns where the tool may have run all the same.
func callFailure(err error) error {
	if failure := serverError(err); failure != nil && failure.Code == mcp.CodeURLElicitationRequired {
		step := &WebStep{}
		for _, params := range gjson.GetBytes(failure.Data, "elicitations").Array() {
			step.Questions = append(step.Questions, questionOf(params))
		}
		if step.Questions != nil {
			return step
		}
	}
	cause := explain(err)
	if isDefiniteRefusal(err) {
		return cause
	}
	return problem.New(problem.OutcomeUnknown, "%s The outcome is unknown: the tool may have run.", cause.Cause).
		Seen(cause.Evidence).
		Try("Check its effects before you run it again.")
}

// isDefiniteRefusal reports whether the server itself turned a call down, so that its outcome is not in doubt.
func isDefiniteRefusal(err error) bool {
	if _, isInterrupted := errors.AsType[*interruption](err); isInterrupted {
		return false
	}
	status, _ := statusOf(err)
	isClientError := status >= 400 && status < 500 && status != http.StatusRequestTimeout
	return isClientError ||
		serverError(err) != nil ||
		errors.Is(err, errSessionExpired) ||
		problem.Is(err, problem.SignInNeeded) ||
		problem.Is(err, problem.Unsupported)
}
