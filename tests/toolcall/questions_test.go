package toolcall

import (
	"context"
	"testing"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

const (
	schema   = `{"type":"object","properties":{"z":{"type":"integer"},"a":{"type":"string"}}}`
	question = `{"message":"How many?","requestedSchema":` + schema + `}`
	content  = `{"z":9007199254740993}`
)

// relay asks one question, and returns the client's whole reply as its result.
func relay(params string) func(turn) { return func(c turn) { c.result(c.ask(params).Raw) } }

// relayStateless does the same in two rounds.
func relayStateless(c turn) {
	if c.params.Get("requestState").Str == "" {
		c.result(`{"resultType":"input_required","requestState":"s",` +
			`"inputRequests":{"q":{"method":"elicitation/create","params":` + question + `}}}`)
	} else {
		c.result(`{"result":` + c.params.Get("inputResponses.q").Raw + `}`)
	}
}

func answering(action string) func(context.Context, conn.Question) (conn.Answer, error) {
	return func(context.Context, conn.Question) (conn.Answer, error) {
		return conn.Answer{Action: action, Content: content}, nil
	}
}

func TestTimeSpentAnsweringDoesNotCount(t *testing.T) {
	t.Parallel()
	for protocol, open := range map[string]func(*testing.T) *peer{
		"session":   func(t *testing.T) *peer { return connect(t, relay(question), hurried) },
		"stateless": func(t *testing.T) *peer { return connect(t, relayStateless, hurried, stateless) },
	} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			ask := func(ctx context.Context, asked conn.Question) (conn.Answer, error) {
				kit.Equal(t, asked, conn.Question{Message: "How many?", Schema: schema})
				time.Sleep(short + short/5)
				return answering("accept")(ctx, asked)
			}
			result, err := open(t).call(t, conn.Call{Ask: ask})
			kit.OK(t, err)
			kit.Equal(t, result.Get("result.content").Raw, content)
		})
	}
}

func TestTimeoutResumesAfterAnAnswer(t *testing.T) {
	t.Parallel()
	p := connect(t, func(c turn) { c.ask(question); <-c.gone }, hurried)
	_, err := p.call(t, conn.Call{Ask: answering("accept")})
	kit.Problem(t, err, problem.OutcomeUnknown, "did not answer")
}

func TestDecliningSendsNoContent(t *testing.T) {
	t.Parallel()
	result, err := connect(t, relay(question)).call(t, conn.Call{Ask: answering("decline")})
	kit.OK(t, err)
	kit.Equal(t, result.Get("result").Raw, `{"action":"decline"}`)
}

func TestQuestionsThatAreRefused(t *testing.T) {
	t.Parallel()
	never := conn.Call{Ask: func(context.Context, conn.Question) (conn.Answer, error) {
		t.Error("the user was asked")
		return conn.Answer{}, nil
	}}
	for _, c := range []struct {
		params  string
		elicits bool
		call    conn.Call
	}{
		{"", true, never},
		{"null", true, never},
		{"[]", true, never},
		{question, false, never},
		{question, true, conn.Call{}},
	} {
		result, err := connect(t, relay(c.params), func(spec *conn.Spec) { spec.Elicits = c.elicits }).call(t, c.call)
		kit.OK(t, err)
		kit.Equal(t, result.Get("error.code").Int(), -32601)
	}

	p := connect(t, func(c turn) {
		if c.method == "tools/call" {
			c.result(`{}`)
		} else {
			relay(question)(c)
		}
	})
	_, err := p.call(t, never)
	kit.OK(t, err)
	result, err := p.ReadResource(t.Context(), "note:1") // the call is over
	kit.OK(t, err)
	kit.Equal(t, result.Get("error.code").Int(), -32601)
}

func TestOpenQuestionEndsWithItsCall(t *testing.T) {
	t.Parallel()
	for how, end := range map[string]func(*peer, context.CancelFunc){
		"cancelled": func(_ *peer, cancel context.CancelFunc) { cancel() },
		"closed":    func(p *peer, _ context.CancelFunc) { go p.Close() },
	} {
		for protocol, p := range map[string]*peer{
			"session":   connect(t, relay(question)),
			"stateless": connect(t, relayStateless, stateless),
		} {
			t.Run(how+" "+protocol, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				withdrawn, outcome := make(chan struct{}), make(chan error, 1)
				go func() {
					ask := func(ctx context.Context, _ conn.Question) (conn.Answer, error) {
						end(p, cancel)
						<-ctx.Done()
						close(withdrawn)
						return conn.Answer{}, ctx.Err()
					}
					_, err := p.CallTool(ctx, conn.Call{Tool: "tool", Arguments: "{}", Ask: ask})
					<-withdrawn
					outcome <- err
				}()
				kit.Eventually(t, "the question and the call to end", func() bool { return len(outcome) > 0 })
				kit.Problem(t, <-outcome, problem.OutcomeUnknown)
			})
		}
	}
}

func TestStatelessRounds(t *testing.T) {
	t.Parallel()
	wanting := func(method string) func(turn) {
		return func(c turn) {
			if responses := c.params.Get("inputResponses"); responses.Exists() {
				c.result(responses.Raw)
			} else {
				c.result(`{"resultType":"input_required",` +
					`"inputRequests":{"it":{"method":"` + method + `","params":{}}}}`)
			}
		}
	}
	result, err := connect(t, wanting("roots/list"), stateless).call(t, conn.Call{})
	kit.OK(t, err)
	kit.Equal(t, result.Get("it.roots.0.uri").Str, "file:///project")

	_, err = connect(t, wanting("sampling/createMessage"), stateless).call(t, conn.Call{Ask: answering("accept")})
	kit.Problem(t, err, problem.Unsupported, "sampling/createMessage")

	endless := connect(t, func(c turn) {
		c.result(`{"resultType":"input_required","requestState":"again"}`)
	}, stateless)
	_, err = endless.call(t, conn.Call{})
	kit.Problem(t, err, problem.OutcomeUnknown, "16 rounds")
	kit.Equal(t, endless.turns.Load(), 16)
}
