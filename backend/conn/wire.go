package conn

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"
	"golang.org/x/time/rate"

	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/problem"
)

// MaxMessage is the largest MCP message that is read.
const MaxMessage = 16 << 20

var errOversized = problem.New(
	problem.OverLimit,
	"The server sent a message larger than the limit of %d MiB.",
	MaxMessage>>20,
)

// An exchange is one request and the raw answer to it.
type exchange struct {
	method  string
	probing bool // part of a liveness probe, and so kept out of the log
	id      string
	sentAt  time.Time

	once   sync.Once
	done   chan struct{}
	result gjson.Result
	err    error
}

func newExchange(method string, probing bool) *exchange {
	return &exchange{method: method, probing: probing, done: make(chan struct{})}
}

type exchangeKey struct{}

func exchangeIn(ctx context.Context) *exchange {
	x, _ := ctx.Value(exchangeKey{}).(*exchange)
	return x
}

func (x *exchange) isProbe() bool { return x != nil && x.probing }

// in returns a context that carries the exchange down through the SDK.
func (x *exchange) in(ctx context.Context) context.Context {
	return context.WithValue(ctx, exchangeKey{}, x)
}

// answer gives the exchange its result, unless it is over.
func (x *exchange) answer(result gjson.Result) {
	x.once.Do(func() {
		x.result = result
		close(x.done)
	})
}

// end leaves the exchange without a result, unless it is over. A nil exchange is ignored.
func (x *exchange) end(err error) {
	if x == nil {
		return
	}
	x.once.Do(func() {
		x.err = err
		close(x.done)
	})
}

// A wire sees every message below the SDK. It keeps each result as it came and
// hands the SDK a reduced copy, since the SDK's types reject what Pi accepts and
// lose key order and large integers.
type wire struct {
	log      *logring.Ring
	notify   func(method string, params gjson.Result)
	requests *rate.Limiter // from the server; each one costs a goroutine

	mu      sync.Mutex
	pending map[string]*exchange
}

// sending logs a message, and awaits the answer if it is the request of the exchange that ctx carries.
func (w *wire) sending(ctx context.Context, message string) {
	x := exchangeIn(ctx)
	if !x.isProbe() {
		w.log.AddMessage(logring.Sent, "", message)
	}
	id := gjson.Get(message, "id")
	if x == nil || !id.Exists() || gjson.Get(message, "method").Str != x.method {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	x.id = id.Raw
	x.sentAt = time.Now()
	w.pending[x.id] = x
}

func (w *wire) forget(x *exchange) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.pending, x.id)
}

// admit takes text from the server and returns the message for the SDK, if any,
// and whether the text was JSON-RPC at all.
func (w *wire) admit(text []byte) (message jsonrpc.Message, isProtocol bool) {
	if jsonedit.CheckDepth(text) != nil || !gjson.ValidBytes(text) {
		return nil, false
	}
	raw := strings.TrimSpace(string(text))
	fields := members(gjson.Parse(raw))
	if fields["jsonrpc"].Str != "2.0" {
		return nil, false
	}
	method := fields["method"]
	if method.Type != gjson.String {
		return w.admitResponse(raw, fields), true
	}
	w.log.AddMessage(logring.Received, "", raw)
	id := fields["id"]
	if !id.Exists() {
		w.notify(method.Str, fields["params"])
		return nil, true
	}
	requestID, err := jsonrpc.MakeID(id.Value())
	if err != nil || !requestID.IsValid() || !w.requests.Allow() {
		return nil, true
	}
	request := &jsonrpc.Request{ID: requestID, Method: method.Str}
	if method.Str == methodElicit {
		// The SDK would validate and reorder the params, so they pass it as text in the field "message".
		request.Params = json.RawMessage(`{"message":` + jsonedit.Quote(fields["params"].Raw) + `}`)
	}
	return request, true
}

func (w *wire) admitResponse(raw string, fields map[string]gjson.Result) jsonrpc.Message {
	id := fields["id"].String() // some servers echo a number as a string
	w.mu.Lock()
	x := w.pending[id]
	delete(w.pending, id)
	w.mu.Unlock()
	if x == nil {
		w.log.AddMessage(logring.Received, "", raw)
		return nil
	}
	if !x.isProbe() {
		heading := fmt.Sprintf("%s, %d ms: ", x.method, time.Since(x.sentAt).Milliseconds())
		w.log.AddMessage(logring.Received, heading, raw)
	}
	number, _ := strconv.ParseFloat(id, 64)
	response := &jsonrpc.Response{}
	response.ID, _ = jsonrpc.MakeID(number)
	if failure := rpcError(fields["error"]); failure != nil {
		x.end(failure)
		response.Error = failure
	} else {
		x.answer(fields["result"])
		response.Result = json.RawMessage(resultForSDK(x.method, fields["result"]))
	}
	return response
}

func rpcError(value gjson.Result) *jsonrpc.Error {
	if value.Get("code").Type != gjson.Number {
		return nil
	}
	return &jsonrpc.Error{
		Code:    value.Get("code").Int(),
		Message: value.Get("message").String(),
		Data:    json.RawMessage(value.Get("data").Raw),
	}
}

// resultForSDK returns the part of a result that the SDK itself acts on.
func resultForSDK(method string, result gjson.Result) string {
	switch method {
	case methodInitialize:
		protocol := jsonedit.Quote(result.Get("protocolVersion").Str)
		return fmt.Sprintf(`{"protocolVersion":%s,"capabilities":{}}`, protocol)
	case methodDiscover:
		var versions []string
		for _, version := range result.Get("supportedVersions").Array() {
			versions = append(versions, jsonedit.Quote(version.Str))
		}
		var lists []string
		for _, list := range []string{"tools", "resources", "prompts"} {
			tellsOfChanges := result.Get("capabilities." + list + ".listChanged").Bool()
			lists = append(lists, fmt.Sprintf(`%q:{"listChanged":%t}`, list, tellsOfChanges))
		}
		const form = `{"supportedVersions":[%s],"capabilities":{%s}}`
		return fmt.Sprintf(form, strings.Join(versions, ","), strings.Join(lists, ","))
	case methodListTools:
		return `{"tools":[` + strings.Join(toolsWithHeaderMarks(result), ",") + `]}`
	}
	return "{}"
}

// toolsWithHeaderMarks returns the tools that the SDK must know of, because it turns their arguments into headers.
func toolsWithHeaderMarks(result gjson.Result) (tools []string) {
	if !strings.Contains(result.Raw, headerMark) {
		return nil
	}
	for _, tool := range result.Get("tools").Array() {
		if schema := tool.Get("inputSchema").Raw; strings.Contains(schema, headerMark) {
			name := jsonedit.Quote(tool.Get("name").Str)
			tools = append(tools, fmt.Sprintf(`{"name":%s,"inputSchema":%s}`, name, schema))
		}
	}
	return tools
}

// members reads an object in one pass; a repeated key keeps its last value, as in Pi.
func members(object gjson.Result) map[string]gjson.Result {
	fields := make(map[string]gjson.Result, 8)
	if object.IsObject() {
		for key, value := range object.ForEach {
			fields[key.Str] = value
		}
	}
	return fields
}
