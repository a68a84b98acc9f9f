package conn

import (
	"context"
	"net/http"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/version"
)

// Credentials supply the bearer token for an HTTP server.
type Credentials interface {
	// Token returns the token to send, or "".
	Token(ctx context.Context) (string, error)
	// Rejected is told that the server refused token, with its WWW-Authenticate
	// header. It returns nil if Token now has a better one.
	Rejected(ctx context.Context, token, challenge string) error
	// Warning returns what is wrong with credentials that still work, or nil,
	// and a channel that is closed when that changes.
	Warning() (current *problem.Problem, changed <-chan struct{})
}

// send makes a request with the server's credentials, renewing them once if they are refused.
func (t *httpTransport) send(request *http.Request) (*http.Response, error) {
	credentials := t.session.spec.Credentials
	if credentials == nil {
		return t.sendRenewingHeaders(request, "")
	}
	for renewals := 0; ; renewals++ {
		token, err := credentials.Token(request.Context())
		if err != nil {
			return nil, err
		}
		t.lastToken.Store(token)
		response, err := t.sendRenewingHeaders(request, token)
		if err != nil {
			return nil, err
		}
		challenge := strings.Join(response.Header.Values("WWW-Authenticate"), ", ")
		lacksScope := response.StatusCode == http.StatusForbidden && strings.Contains(challenge, "insufficient_scope")
		if response.StatusCode != http.StatusUnauthorized && !lacksScope {
			return response, nil
		}
		_ = response.Body.Close()
		// A renewed token may yet lack scope, and the credentials must hear which scope that is.
		worthTelling := renewals == 0 || (renewals == 1 && lacksScope)
		if !worthTelling {
			return nil, problem.New(problem.SignInNeeded, "The server refused the renewed sign-in.")
		}
		if err := credentials.Rejected(request.Context(), token, challenge); err != nil {
			return nil, err
		}
	}
}

// sendRenewingHeaders makes a request, and repeats it once if a 401 shows that a !command's token has expired.
// That is safe even for a call, since the server has not acted on it.
func (t *httpTransport) sendRenewingHeaders(request *http.Request, token string) (*http.Response, error) {
	commands := t.session.spec.Commands
	for attempt := 0; ; attempt++ {
		headers := t.headers.Load()
		response, err := t.sendWithToken(request, token)
		if err != nil {
			return nil, err
		}
		if response.StatusCode != http.StatusUnauthorized {
			if attempt > 0 {
				commands.accept()
			}
			return response, nil
		}
		renewed, err := t.renewHeaders(request.Context(), headers)
		if err == nil && (!renewed || attempt > 0) {
			return response, nil
		}
		_ = response.Body.Close()
		if err != nil {
			return nil, err
		}
	}
}

// renewHeaders reports whether there are now newer headers than those that the server refused.
// Of several requests that are refused together, only the first runs the commands again.
func (t *httpTransport) renewHeaders(ctx context.Context, refused *[]pi.Pair) (bool, error) {
	t.renewing.Lock()
	defer t.renewing.Unlock()
	if t.headers.Load() != refused {
		return true, nil
	}
	spec := &t.session.spec
	if !spec.Commands.refuse() {
		return false, nil
	}
	headers, err := spec.values(ctx)
	if err != nil {
		return false, err
	}
	t.headers.Store(&headers)
	return true, nil
}

// sendWithLastToken is send for a request that must never wait for a refresh.
func (t *httpTransport) sendWithLastToken(request *http.Request) (*http.Response, error) {
	token, _ := t.lastToken.Load().(string)
	return t.sendWithToken(request, token)
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// sendWithToken makes a request and follows its redirects. Only the configured origin gets headers and tokens.
func (t *httpTransport) sendWithToken(request *http.Request, token string) (*http.Response, error) {
	spec := &t.session.spec
	sendHop := func(hop *http.Request) (*http.Response, error) {
		hop = hop.Clone(hop.Context())
		hop.Header.Set("User-Agent", "patchbay/"+version.Number)
		isRedirect := hop.Response != nil
		if isRedirect && pi.Origin(hop.URL.String()) != t.origin {
			hop.Header.Del("Referer") // the URL may hold a key
			return spec.HTTP.RoundTrip(hop)
		}
		for _, header := range *t.headers.Load() {
			if request.Header.Get(header.Name) == "" { // the protocol's own headers win
				hop.Header.Set(header.Name, strings.TrimSpace(header.Value))
			}
		}
		if token != "" {
			hop.Header.Set("Authorization", "Bearer "+token)
		}
		return spec.HTTP.RoundTrip(hop)
	}
	first := request.Clone(request.Context())
	if first.GetBody != nil {
		first.Body, _ = first.GetBody() // an earlier attempt may have read it
	}
	client := http.Client{Transport: roundTripFunc(sendHop)}
	response, err := client.Do(first)
	if err != nil {
		return nil, NetworkError(err, request.URL.Host)
	}
	return response, nil
}
