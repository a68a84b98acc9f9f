package toolcall

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func TestJSONPassesUnchanged(t *testing.T) {
	t.Parallel()
	const arguments = `{"z":9007199254740993,"a":[1.10,1e400]}`
	const content = `{"content":[{"type":"hologram","depth":3},{"type":"text"}],"isError":"yes","structuredContent":%s}`
	for _, protocol := range []func(*conn.Spec){func(*conn.Spec) {}, stateless} {
		p := connect(t, func(c turn) { c.result(fmt.Sprintf(content, c.params.Get("arguments").Raw)) }, protocol)
		result, err := p.call(t, conn.Call{Arguments: arguments})
		kit.OK(t, err)
		kit.Equal(t, result.Raw, fmt.Sprintf(content, arguments))
	}
}

// dawdle reports progress under a token for longer than the short timeout, then answers.
func dawdle(c turn, token string) {
	for done := 1; done <= 20; done++ {
		c.progress(token, done)
		time.Sleep(short / 15)
	}
	c.result(`{}`)
}

func TestProgressRestartsTheTimeout(t *testing.T) {
	t.Parallel()
	p := connect(t, func(c turn) { dawdle(c, c.params.Get("_meta.progressToken").Raw) }, hurried)
	heard := make(chan string, 20)
	_, err := p.call(t, conn.Call{Progress: func(done, total float64, message string) {
		heard <- fmt.Sprint(done, total, " ", message)
	}})
	kit.OK(t, err)
	kit.Equal(t, len(heard), 20)
	kit.Equal(t, <-heard, "1 9 working")
}

func TestProgressOfAnotherCallDoesNot(t *testing.T) {
	t.Parallel()
	p := connect(t, func(c turn) {
		for {
			select {
			case <-c.gone:
				return
			case <-time.After(short / 15):
				c.progress(`"other"`, 1)
			}
		}
	}, hurried)
	_, err := p.call(t, conn.Call{Progress: func(float64, float64, string) { t.Error("it heard another call") }})
	kit.Problem(t, err, problem.OutcomeUnknown, "within 1.5 s", "may have run")
	kit.Equal(t, p.turns.Load(), 1)
}

func TestHeadersMayComeOnlyWithTheResult(t *testing.T) {
	t.Parallel()
	p := connect(t, func(c turn) {
		time.Sleep(short)
		c.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(c, `{"jsonrpc":"2.0","id":%s,"result":{"late":true}}`, c.id)
	})
	result, err := p.call(t, conn.Call{})
	kit.OK(t, err)
	kit.Equal(t, result.Raw, `{"late":true}`)
}

func TestFailedCallIsNeverRetried(t *testing.T) {
	t.Parallel()
	status := func(code int) func(turn) { return func(c turn) { c.WriteHeader(code) } }
	for failure, c := range map[string]struct {
		script func(turn)
		code   string
	}{
		"connection cut":     {func(turn) { panic(http.ErrAbortHandler) }, problem.OutcomeUnknown},
		"stream ends":        {func(c turn) { c.progress("1", 1) }, problem.OutcomeUnknown},
		"no headers in time": {func(c turn) { <-c.gone }, problem.OutcomeUnknown},
		"gateway gives up":   {status(http.StatusGatewayTimeout), problem.OutcomeUnknown},
		"too many requests":  {status(http.StatusTooManyRequests), problem.HTTPStatus},
		"forbidden":          {status(http.StatusForbidden), problem.Forbidden},
		"the server's error": {
			func(c turn) { c.fail(`{"code":-32602,"message":"no such tool"}`) },
			problem.ServerError,
		},
		"-32042 with no page": {func(c turn) { c.fail(`{"code":-32042,"message":"pay first"}`) }, problem.ServerError},
	} {
		t.Run(failure, func(t *testing.T) {
			t.Parallel()
			p := connect(t, c.script, hurried)
			_, err := p.call(t, conn.Call{})
			kit.Problem(t, err, c.code)
			kit.Equal(t, p.turns.Load(), 1)
		})
	}
}

func TestCancelledCallLeavesTheSessionUsable(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	p := connect(t, func(c turn) {
		if c.params.Get("name").Str == "slow" {
			cancel()
			<-c.gone
		}
		c.result(`{}`)
	})
	_, err := p.CallTool(ctx, conn.Call{Tool: "slow", Arguments: "{}"})
	kit.Problem(t, err, problem.OutcomeUnknown, "cancelled")
	_, err = p.call(t, conn.Call{})
	kit.OK(t, err)
}

func TestWebStep(t *testing.T) {
	t.Parallel()
	p := connect(t, func(c turn) {
		c.fail(`{"code":-32042,"message":"x","data":{"elicitations":[` +
			`{"mode":"url","url":"http://127.0.0.1/pay","message":"Pay","elicitationId":"e1"}]}}`)
	})
	_, err := p.call(t, conn.Call{})
	step, _ := errors.AsType[*conn.WebStep](err)
	kit.Equal(t, step, &conn.WebStep{
		Questions: []conn.Question{{Message: "Pay", URL: "http://127.0.0.1/pay", ID: "e1"}},
	})
}
