// Package toolcall tests calls to tools, resources and prompts, against a server that each test scripts.
package toolcall

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
	"patchbay/tests/kit"
)

// A turn is one request, which a script answers in raw JSON.
type turn struct {
	http.ResponseWriter
	method  string
	params  gjson.Result
	gone    <-chan struct{} // the client
	id      string
	replies <-chan gjson.Result
}

func (c turn) send(members string) {
	c.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(c, "data: {\"jsonrpc\":\"2.0\",%s}\n\n", members)
	_ = http.NewResponseController(c.ResponseWriter).Flush()
}

func (c turn) result(result string) { c.send(`"id":` + c.id + `,"result":` + result) }

func (c turn) fail(failure string) { c.send(`"id":` + c.id + `,"error":` + failure) }

func (c turn) progress(token string, done int) {
	params := fmt.Sprintf(`{"progressToken":%s,"progress":%d,"total":9,"message":"working"}`, token, done)
	c.send(`"method":"notifications/progress","params":` + params)
}

// ask puts a question, with params unless they are "", and returns the client's reply.
func (c turn) ask(params string) gjson.Result {
	if params != "" {
		params = `,"params":` + params
	}
	c.send(`"id":"q","method":"elicitation/create"` + params)
	select {
	case reply := <-c.replies:
		return reply
	case <-c.gone:
		return gjson.Result{}
	}
}

// A peer is a session with a scripted server.
type peer struct {
	*conn.Session
	turns atomic.Int32
}

// short is a timeout that a test outlasts, and a handshake on a loaded machine does not.
const short = 1500 * time.Millisecond

func hurried(spec *conn.Spec)   { spec.Timeout = short }
func stateless(spec *conn.Spec) { spec.Protocol = pi.StatelessProtocol }

func connect(t *testing.T, script func(turn), options ...func(*conn.Spec)) *peer {
	p, replies := &peer{}, make(chan gjson.Result, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		message := gjson.ParseBytes(body)
		c := turn{
			ResponseWriter: w,
			method:         message.Get("method").Str,
			params:         message.Get("params"),
			gone:           r.Context().Done(),
			id:             message.Get("id").Raw,
			replies:        replies,
		}
		switch {
		case r.Method != http.MethodPost:
			w.WriteHeader(http.StatusMethodNotAllowed)
		case c.method == "":
			replies <- message
			fallthrough
		case c.id == "":
			w.WriteHeader(http.StatusAccepted)
		case c.method == "initialize":
			c.result(`{"protocolVersion":"2025-11-25","capabilities":{},` +
				`"serverInfo":{"name":"scripted","version":"1"}}`)
		case c.method == "server/discover":
			c.result(`{"supportedVersions":["2026-07-28"],"capabilities":{}}`)
		default:
			p.turns.Add(1)
			script(c)
		}
	}))
	t.Cleanup(func() { _ = server.Config.Close() })
	spec := conn.Spec{
		Launch: pi.Launch{URL: server.URL, Timeout: kit.Patience}, Dir: "/project",
		HTTP: conn.NewTransport(nil), Secrets: &redact.Redactor{}, Log: &logring.Ring{}, Elicits: true,
	}
	for _, option := range options {
		option(&spec)
	}
	var err error
	p.Session, _, err = conn.Connect(t.Context(), spec)
	kit.OK(t, err)
	t.Cleanup(p.Close)
	return p
}

func (p *peer) call(t *testing.T, call conn.Call) (gjson.Result, error) {
	if call.Tool = "tool"; call.Arguments == "" {
		call.Arguments = "{}"
	}
	return p.CallTool(t.Context(), call)
}
