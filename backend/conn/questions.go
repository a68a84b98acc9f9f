package conn

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
)

const maxInputRounds = 16

// A Question is a request for input: a form if it has a Schema, else a web page.
type Question struct{ Message, Schema, URL, ID string }

// An Answer is "accept", with a JSON object if there was a form, "decline" or "cancel".
type Answer struct{ Action, Content string }

// A sender sends one round of a request, with the answers and the state that the last round called for.
type sender func(ctx context.Context, responses mcp.InputResponseMap, state string) error

// sendWithInput repeats a request for as long as a stateless server asks for input.
// Without a call there is nobody to ask, and only a request for the roots is answered.
func (s *Session) sendWithInput(ctx context.Context, r *request, call *activeCall, send sender) (gjson.Result, error) {
	var responses mcp.InputResponseMap
	var state string
	for range maxInputRounds {
		result, err := r.do(ctx, func(ctx context.Context) error { return send(ctx, responses, state) })
		if err != nil || !s.isStateless() || result.Get("resultType").Str != "input_required" {
			return result, err
		}
		state = result.Get("requestState").Str
		responses, err = s.gatherInput(ctx, call, result.Get("inputRequests"))
		if err != nil {
			return result, err
		}
	}
	return gjson.Result{}, problem.New(
		problem.OverLimit, "The server still asks for input after %d rounds.", maxInputRounds)
}

func (s *Session) gatherInput(
	ctx context.Context,
	call *activeCall,
	wanted gjson.Result,
) (mcp.InputResponseMap, error) {
	responses := mcp.InputResponseMap{}
	for key, input := range members(wanted) {
		method := input.Get("method").Str
		switch {
		case method == methodListRoots:
			responses[key] = s.spec.roots()
		case method == methodElicit && s.canAsk(call, input.Get("params")):
			answer, err := call.ask(ctx, input.Get("params"))
			if err != nil {
				return nil, err
			}
			responses[key] = answer
		default:
			return nil, problem.New(problem.Unsupported, "The server wants input that cannot be given here.").
				Seen(method)
		}
	}
	return responses, nil
}

// receiving is the SDK middleware that answers a request for the roots, and puts a question to the user.
func (s *Session) receiving(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, message mcp.Request) (mcp.Result, error) {
		if method == methodListRoots {
			return s.spec.roots(), nil
		}
		carrier, isQuestion := message.GetParams().(*mcp.ElicitParams)
		if !isQuestion {
			return next(ctx, method, message)
		}
		params := gjson.Parse(carrier.Message) // wire.admit put the server's whole params there
		call := s.activeCall.Load()
		if !s.canAsk(call, params) {
			return nil, &jsonrpc.Error{
				Code:    jsonrpc.CodeMethodNotFound,
				Message: "this client does not answer " + method + " now",
			}
		}
		return call.ask(ctx, params)
	}
}

func (s *Session) canAsk(call *activeCall, params gjson.Result) bool {
	return s.spec.Elicits && call != nil && call.Ask != nil && params.IsObject()
}

// ask puts one question to the user, after any earlier one. The end of the call withdraws it.
func (c *activeCall) ask(ctx context.Context, params gjson.Result) (*mcp.ElicitResult, error) {
	c.asking.Lock()
	defer c.asking.Unlock()
	if c.ctx.Err() != nil {
		return &mcp.ElicitResult{Action: "cancel"}, nil
	}
	ctx, cancel := untilEnded(ctx, c.ctx)
	defer cancel(nil)
	c.clock.stop()
	answer, err := c.Ask(ctx, questionOf(params))
	if c.ctx.Err() == nil {
		c.clock.resume()
	}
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
	} else {
		question.Schema = cmp.Or(params.Get("requestedSchema").Raw, "{}")
	}
	return question
}
