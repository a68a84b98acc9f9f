package conn

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
)

const maxInputRounds = 16

// A Call is one use of a tool.
type Call struct {
	Tool      string
	Arguments string // a JSON object, sent as it is
	Progress  func(done, total float64, message string)

	// Ask answers the server's requests for input, one at a time, on a connection that Elicits.
	Ask func(context.Context, Question) (Answer, error)
}

// A Question is a request for input: a form if it has a Schema, else a web page.
type Question struct{ Message, Schema, URL, ID string }

// An Answer is "accept", with a JSON object if there was a form, "decline" or "cancel".
type Answer struct{ Action, Content string }

// A WebStep is the error of a tool that did not run because the user must first visit some pages.
type WebStep struct{ Questions []Question }

func (*WebStep) Error() string { return "The tool needs a step in the browser first." }

// An activeCall is the call on whose behalf questions are put.
type activeCall struct {
	Call
	ctx     context.Context
	timeout time.Duration

	asking sync.Mutex
	mu     sync.Mutex
	clock  *time.Timer
	paused bool
}

func (c *activeCall) restartClock(paused func(was bool) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.paused = paused(c.paused); c.paused {
		c.clock.Stop()
	} else {
		c.clock.Reset(c.timeout)
	}
}

// CallTool runs a tool and returns its result as it came. It is never retried,
// and its only deadline is the server's timeout, which progress starts afresh.
func (s *Session) CallTool(ctx context.Context, call Call) (gjson.Result, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(
		s.life,
		func() { cancel(context.Cause(s.life)) },
	)() // withdraws a question that is open between two requests
	active := &activeCall{Call: call, ctx: ctx, timeout: s.spec.Timeout, clock: s.startClock("the call", 0, cancel)}
	defer active.restartClock(func(bool) bool { return true })
	s.activeCall.Store(active)
	defer s.activeCall.CompareAndSwap(active, nil)

	token := rand.Text()
	defer s.Listen(func(method string, params gjson.Result) {
		if method == "notifications/progress" && params.Get("progressToken").Str == token {
			if active.restartClock(func(was bool) bool { return was }); call.Progress != nil {
				call.Progress(params.Get("progress").Num, params.Get("total").Num, params.Get("message").Str)
			}
		}
	})()
	result, err := s.converse(
		ctx,
		&request{ownClock: true},
		active,
		func(ctx context.Context, responses mcp.InputResponseMap, state string) error {
			return ignoreResult(s.client.CallTool(ctx, &mcp.CallToolParams{
				Meta: mcp.Meta{
					"progressToken": token,
				},
				Name:           call.Tool,
				Arguments:      json.RawMessage(call.Arguments),
				InputResponses: responses,
				RequestState:   state,
			}))
		},
	)
	failure, refused := err.(*jsonrpc.Error) //nolint:errorlint // see explain
	if refused && failure.Code == mcp.CodeURLElicitationRequired {
		step := &WebStep{}
		for _, params := range gjson.GetBytes(failure.Data, "elicitations").Array() {
			step.Questions = append(step.Questions, questionOf(params))
		}
		if step.Questions != nil {
			return result, step
		}
	}
	if err == nil {
		return result, nil
	}
	cause := explain(err)
	if status, _ := statusOf(
		err,
	); refused || (status >= 400 && status < 500 && status != 408) || errors.Is(err, errSessionExpired) ||
		cause.Code == problem.SignInNeeded ||
		cause.Code == problem.Unsupported {
		return result, cause
	}
	return result, problem.New(problem.OutcomeUnknown, "%s The outcome is unknown: the tool may have run.", cause.Cause).
		Seen(cause.Evidence).
		Try("Check its effects before you run it again.")
}

// converse repeats a request for as long as a stateless server asks for input.
func (s *Session) converse(
	ctx context.Context,
	r *request,
	call *activeCall,
	send func(context.Context, mcp.InputResponseMap, string) error,
) (gjson.Result, error) {
	var responses mcp.InputResponseMap
	state := ""
	for range maxInputRounds {
		result, err := r.do(ctx, func(ctx context.Context) error { return send(ctx, responses, state) })
		if err != nil || !s.isStateless() || result.Get("resultType").Str != "input_required" {
			return result, err
		}
		responses, state = mcp.InputResponseMap{}, result.Get("requestState").Str
		for key, wanted := range members(result.Get("inputRequests")) {
			if method := wanted.Get("method").Str; method == "roots/list" {
				responses[key] = &mcp.ListRootsResult{Roots: []*mcp.Root{s.root()}}
			} else if !s.canAsk(call, method, wanted.Get("params")) {
				return result, problem.New(problem.Unsupported, "The server wants input that cannot be given here.").
					Seen(method)
			} else if responses[key], err = s.ask(ctx, call, method, wanted.Get("params")); err != nil {
				return result, err
			}
		}
	}
	return gjson.Result{}, problem.New(
		problem.OverLimit,
		"The server still asks for input after %d rounds.",
		maxInputRounds,
	)
}

// receiving is the SDK middleware that puts a server's question to the user.
func (s *Session) receiving(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, message mcp.Request) (mcp.Result, error) {
		if params, ok := message.GetParams().(*mcp.ElicitParams); ok {
			return s.ask(ctx, s.activeCall.Load(), method, gjson.Parse(params.Message)) // see wire.admit
		}
		return next(ctx, method, message)
	}
}

func (s *Session) canAsk(call *activeCall, method string, params gjson.Result) bool {
	return method == methodElicit && s.spec.Elicits && call != nil && call.Ask != nil && params.IsObject()
}

func (s *Session) ask(
	ctx context.Context,
	call *activeCall,
	method string,
	params gjson.Result,
) (*mcp.ElicitResult, error) {
	if !s.canAsk(call, method, params) {
		return nil, &jsonrpc.Error{
			Code:    jsonrpc.CodeMethodNotFound,
			Message: "this client does not answer " + method + " now",
		}
	}
	call.asking.Lock()
	defer call.asking.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(call.ctx, cancel)()
	if call.ctx.Err() != nil {
		return &mcp.ElicitResult{Action: "cancel"}, nil
	}
	call.restartClock(func(bool) bool { return true })
	defer call.restartClock(func(bool) bool { return call.ctx.Err() != nil })
	answer, err := call.Ask(ctx, questionOf(params))
	if err != nil {
		return nil, err
	}
	result := &mcp.ElicitResult{Action: answer.Action}
	if answer.Action == "accept" && answer.Content != "" {
		result.Content = map[string]any{}
		for key, value := range members(gjson.Parse(answer.Content)) {
			result.Content[key] = json.RawMessage(value.Raw)
		}
	}
	return result, nil
}

func questionOf(params gjson.Result) Question {
	question := Question{Message: params.Get("message").Str, ID: params.Get("elicitationId").Str}
	if params.Get("mode").Str == "url" {
		question.URL = params.Get("url").Str
	} else if question.Schema = params.Get("requestedSchema").Raw; question.Schema == "" {
		question.Schema = "{}"
	}
	return question
}
