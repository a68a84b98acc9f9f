package conn

import (
	"bytes"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const (
	eventStream     = "text/event-stream"
	sessionHeader   = "Mcp-Session-Id"
	maxErrorBody    = 8 << 10
	endSessionLimit = time.Second
)

// An httpTransport makes the HTTP requests of the SDK's streamable transport. It returns
// every failure as an error, which the SDK passes on without ending the session.
type httpTransport struct {
	session   *Session
	endpoint  string
	origin    string
	lastToken atomic.Value // string

	headers  atomic.Pointer[[]pi.Pair] // the entry's, expanded
	renewing sync.Mutex                // held while their commands run again
}

func newHTTPTransport(s *Session, headers []pi.Pair) (*httpTransport, error) {
	address := pi.ParseURL(s.spec.URL)
	if address.Username() != "" || address.Password() != "" {
		return nil, problem.New(problem.EntryInvalid, "Pi cannot connect to a URL that holds a user name or password.").
			Try("Send them in an Authorization header instead.")
	}
	t := &httpTransport{session: s, endpoint: address.Href(true), origin: pi.Origin(s.spec.URL)}
	t.headers.Store(&headers)
	return t, nil
}

func (t *httpTransport) forSDK() mcp.Transport {
	return &mcp.StreamableClientTransport{Endpoint: t.endpoint, HTTPClient: &http.Client{Transport: t}}
}

func (t *httpTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodDelete {
		return t.endSession(request)
	}
	if request.Method == http.MethodGet && request.Header.Get("Last-Event-ID") == "" {
		return t.standingStream(request), nil
	}
	x := t.noteSending(request)
	response, err := t.send(request)
	if err == nil {
		response, err = t.receive(request, response, x)
	}
	if err == nil {
		return response, nil
	}
	if request.Method == http.MethodGet { // it resumes the answer to a request that the server has taken
		err = &interruption{err}
	}
	if request.Context().Err() == nil {
		x.end(err)
	}
	t.doubtSession(err, x) // only now, or the end of the session could pass for the request's outcome
	return nil, err
}

// doubtSession ends the session, or has it probed, if a failure suggests that the server has forgotten it.
func (t *httpTransport) doubtSession(failure error, x *exchange) {
	if errors.Is(failure, errSessionExpired) {
		t.session.end(errSessionExpired)
	}
	if status, _ := statusOf(failure); status == http.StatusBadRequest && !x.isProbe() {
		signal(t.session.probeWanted) // many servers say this of a session that they have forgotten
	}
}

// noteSending shows a request's message to the wire, and returns the exchange that awaits an answer to it, or nil.
func (t *httpTransport) noteSending(request *http.Request) *exchange {
	x := exchangeIn(request.Context())
	if request.GetBody == nil {
		return x
	}
	body, _ := request.GetBody()
	message, _ := io.ReadAll(body) // cannot fail: it is the SDK's own buffer
	t.session.wire.sending(request.Context(), string(message))
	if x != nil && gjson.GetBytes(message, "method").Str != x.method {
		return nil // the notice that a request is cancelled comes with that request's context
	}
	return x
}

// receive passes a response through the wire, and returns what the SDK is to see of it.
func (t *httpTransport) receive(request *http.Request, response *http.Response, x *exchange) (*http.Response, error) {
	if response.StatusCode < 300 && mediaType(response) == eventStream {
		response.Body = t.receiveEvents(response.Body, x)
		return response, nil
	}
	defer response.Body.Close()
	if response.StatusCode >= 300 {
		return nil, t.receiveRefusal(request, response)
	}
	if x == nil { // a notification or a reply, which gets no answer
		return replaceBody(response, nil), nil
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxMessage+1))
	if err != nil {
		return nil, NetworkError(err, request.URL.Host)
	}
	return t.receiveJSON(response, body)
}

func (t *httpTransport) receiveEvents(source io.ReadCloser, x *exchange) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		defer writer.Close()
		defer source.Close()
		_, err := t.session.wire.copyEvents(writer, source)
		// The SDK resumes other streams that end early. A subscription ends with its stream.
		if errors.Is(err, errOversized) || (x != nil && x.method == methodListen) {
			x.end(err)
		}
	}()
	return reader
}

func (t *httpTransport) receiveJSON(response *http.Response, body []byte) (*http.Response, error) {
	if len(body) > MaxMessage {
		return nil, errOversized
	}
	if mediaType(response) != "application/json" {
		return nil, notMCP(response, body)
	}
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	if batch, isBatch := bytes.CutPrefix(bytes.TrimSpace(body), []byte("[")); isBatch { // of one, the answer
		body = bytes.TrimSuffix(batch, []byte("]"))
	}
	message, _ := t.session.wire.admit(body)
	if message == nil {
		return nil, notMCP(response, body)
	}
	encoded, err := jsonrpc.EncodeMessage(message)
	return replaceBody(response, encoded), err
}

func (t *httpTransport) receiveRefusal(request *http.Request, response *http.Response) error {
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBody))
	t.session.spec.Log.Add(logring.Received, "HTTP "+response.Status+" "+string(body))
	status := response.StatusCode
	if status == http.StatusNotFound && request.Header.Get(sessionHeader) != "" {
		return errSessionExpired
	}
	// The stateless protocol sends JSON-RPC errors with a 4xx status.
	isStateless := request.Header.Get("Mcp-Protocol-Version") == pi.StatelessProtocol
	if isStateless && status < 500 && status != http.StatusUnauthorized {
		if failure := rpcError(gjson.GetBytes(body, "error")); failure != nil {
			return failure
		}
	}
	return statusFailure(response, body)
}

func (t *httpTransport) endSession(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(request.Context(), endSessionLimit)
	defer cancel()
	response, err := t.sendWithLastToken(request.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	_ = response.Body.Close()
	return replaceBody(response, nil), nil
}

func replaceBody(response *http.Response, body []byte) *http.Response {
	response.Body = io.NopCloser(bytes.NewReader(body))
	response.ContentLength = int64(len(body))
	return response
}

func mediaType(response *http.Response) string {
	kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	return kind
}
