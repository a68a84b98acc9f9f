package conn

import (
	"bytes"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/version"
)

const (
	eventStream   = "text/event-stream"
	sessionHeader = "Mcp-Session-Id"
	maxErrorBody  = 8 << 10
	goodbyeLimit  = time.Second
)

// A link is the HTTP exchange under the SDK's streamable transport. It returns
// every failure as an error, which the SDK passes on without ending the session.
type link struct {
	session   *Session
	endpoint  string
	origin    string
	lastToken atomic.Value
}

func newLink(s *Session) (*link, error) {
	address := pi.ParseURL(s.spec.URL)
	if address.Username() != "" || address.Password() != "" {
		return nil, problem.New(problem.EntryInvalid, "Pi cannot connect to a URL that holds a user name or password.").
			Try("Send them in an Authorization header instead.")
	}
	return &link{session: s, endpoint: address.Href(true), origin: pi.Origin(s.spec.URL)}, nil
}

func (l *link) transport() mcp.Transport {
	return &mcp.StreamableClientTransport{Endpoint: l.endpoint, HTTPClient: &http.Client{Transport: l}}
}

func (l *link) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodDelete {
		return l.goodbye(request)
	}
	if request.Method == http.MethodGet && request.Header.Get("Last-Event-ID") == "" {
		return l.standingStream(request), nil
	}
	x := exchangeIn(request.Context())
	if request.GetBody != nil {
		body, _ := request.GetBody()
		message, _ := io.ReadAll(body) // the SDK's own buffer
		l.session.wire.sending(request.Context(), string(message))
		if x != nil && gjson.GetBytes(message, "method").Str != x.method {
			x = nil // the notice that a request is cancelled comes with that request's context
		}
	}
	response, err := l.send(request)
	if err == nil {
		response, err = l.receive(request, response, x)
	}
	if err != nil && request.Context().Err() == nil {
		x.finish(gjson.Result{}, err)
	}
	return response, err
}

// send makes a request with the server's credentials, renewing them once if they are refused.
func (l *link) send(request *http.Request) (*http.Response, error) {
	credentials := l.session.spec.Credentials
	for attempt := 0; ; attempt++ {
		token := ""
		if credentials != nil {
			var err error
			if token, err = credentials.Token(request.Context()); err != nil {
				return nil, err
			}
			l.lastToken.Store(token)
		}
		response, err := l.follow(request, token)
		if err != nil {
			return nil, err
		}
		challenge := strings.Join(response.Header.Values("WWW-Authenticate"), ", ")
		refused := response.StatusCode == http.StatusUnauthorized ||
			(response.StatusCode == http.StatusForbidden && strings.Contains(challenge, "insufficient_scope"))
		if !refused || credentials == nil {
			return response, nil
		}
		_ = response.Body.Close()
		if attempt > 1 ||
			(attempt > 0 && response.StatusCode == http.StatusUnauthorized) { // a renewed token may yet lack scope
			return nil, problem.New(problem.SignInNeeded, "The server refused the renewed sign-in.")
		}
		if err := credentials.Rejected(request.Context(), token, challenge); err != nil {
			return nil, err
		}
	}
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// follow makes a request and follows its redirects. Only the configured origin gets headers and tokens.
func (l *link) follow(request *http.Request, token string) (*http.Response, error) {
	client := http.Client{Transport: roundTripFunc(func(hop *http.Request) (*http.Response, error) {
		hop = hop.Clone(hop.Context())
		hop.Header.Set("User-Agent", "patchbay/"+version.Number)
		if hop.Response != nil && pi.Origin(hop.URL.String()) != l.origin {
			hop.Header.Del("Referer") // the URL may hold a key
			return l.session.spec.HTTP.RoundTrip(hop)
		}
		for _, header := range l.session.spec.Headers {
			if request.Header.Get(header.Name) == "" { // the protocol's own headers win
				hop.Header.Set(header.Name, strings.TrimSpace(header.Value))
			}
		}
		if token != "" {
			hop.Header.Set("Authorization", "Bearer "+token)
		}
		return l.session.spec.HTTP.RoundTrip(hop)
	})}
	request = request.Clone(request.Context())
	if request.GetBody != nil {
		request.Body, _ = request.GetBody()
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, NetworkError(err, request.URL.Host)
	}
	return response, nil
}

func (l *link) receive(request *http.Request, response *http.Response, x *exchange) (*http.Response, error) {
	kind := mediaType(response)
	if response.StatusCode < 300 && kind == eventStream {
		source := response.Body
		reader, writer := io.Pipe()
		go func() {
			defer source.Close()
			_, err := l.copyEvents(writer, source)
			if errors.Is(err, errOversized) || (x != nil && x.method == methodListen) {
				x.finish(gjson.Result{}, err)
			}
			_ = writer.Close()
		}()
		response.Body = reader
		return response, nil
	}
	defer response.Body.Close()
	if response.StatusCode >= 300 {
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBody))
		return nil, l.refusal(request, response, body)
	}
	if x == nil { // a notification or a reply, which gets no answer
		return replaceBody(response, nil), nil
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxMessage+1))
	if err != nil {
		return nil, NetworkError(err, request.URL.Host)
	}
	if len(body) > MaxMessage {
		return nil, errOversized
	}
	if kind != "application/json" {
		return nil, notMCP(response, body)
	}
	if trimmed := bytes.TrimSpace(body); bytes.HasPrefix(trimmed, []byte("[")) { // a batch of one
		body = bytes.TrimSuffix(trimmed[1:], []byte("]"))
	}
	message, _ := l.session.wire.admit(body)
	if message == nil {
		return nil, notMCP(response, body)
	}
	body, err = jsonrpc.EncodeMessage(message)
	return replaceBody(response, body), err
}

func (l *link) refusal(request *http.Request, response *http.Response, body []byte) error {
	l.session.spec.Log.Add(logring.Received, "HTTP "+response.Status+" "+string(body))
	status := response.StatusCode
	if status == http.StatusNotFound && request.Header.Get(sessionHeader) != "" {
		l.session.end(errSessionExpired)
		return errSessionExpired
	}
	stateless := request.Header.Get("Mcp-Protocol-Version") == pi.StatelessProtocol
	if failure := rpcError(
		gjson.GetBytes(body, "error"),
	); failure != nil && stateless && status < 500 &&
		status != http.StatusUnauthorized {
		return failure
	}
	return statusProblem(response, body)
}

// goodbye ends the server's session without ever waiting for a refresh.
func (l *link) goodbye(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(request.Context(), goodbyeLimit)
	defer cancel()
	token, _ := l.lastToken.Load().(string)
	response, err := l.follow(request.WithContext(ctx), token)
	if err != nil {
		return nil, err
	}
	_ = response.Body.Close()
	return replaceBody(response, nil), nil
}

func replaceBody(response *http.Response, body []byte) *http.Response {
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return response
}

func mediaType(response *http.Response) string {
	kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	return kind
}
