package oauth

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const (
	requestLimit = 15 * time.Second
	maxAnswer    = 1 << 20
	maxRedirects = 10
)

// A web makes the requests of discovery, registration and grants.
type web struct{ transport http.RoundTripper }

// An answer is a response from an authorization server, read as JSON whatever its content type claims.
type answer struct {
	status int
	body   []byte
	json   *jsonedit.Object // nil unless the body is a JSON object
}

// excerpt returns what can be shown of an answer that was of no use.
func (a answer) excerpt() string {
	if code := a.json.Text("error"); code != "" {
		return oauthError(code, a.json.Text("error_description"))
	}
	if a.status < 300 { // the body may hold a token
		return fmt.Sprintf("HTTP %d, not in the expected form", a.status)
	}
	oneLine := strings.Join(strings.Fields(string(a.body)), " ")
	return fmt.Sprintf("HTTP %d %s", a.status, logring.Shorten(oneLine, 200))
}

func oauthError(code, description string) string {
	return strings.TrimSuffix(code+": "+description, ": ")
}

// unreachable marks a request that got no answer.
type unreachable struct{ error }

func (u *unreachable) Unwrap() error { return u.error }

func (w web) get(ctx context.Context, address string) (answer, error) {
	return w.send(ctx, http.MethodGet, address, http.Header{"Mcp-Protocol-Version": {pi.SessionProtocol}}, "")
}

func (w web) postJSON(ctx context.Context, address string, body *jsonedit.Object) (answer, error) {
	header := http.Header{"Content-Type": {"application/json"}}
	return w.send(ctx, http.MethodPost, address, header, jsonedit.Compact(body))
}

func (w web) postForm(ctx context.Context, address string, header http.Header, form url.Values) (answer, error) {
	header.Set("Content-Type", "application/x-www-form-urlencoded")
	return w.send(ctx, http.MethodPost, address, header, form.Encode())
}

func (w web) send(ctx context.Context, method, address string, header http.Header, content string) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, method, pi.NormalURL(address), strings.NewReader(content))
	if err != nil {
		return answer{}, err
	}
	request.Header = header
	request.Header.Set("Accept", "application/json")
	client := http.Client{Transport: w.transport, Timeout: requestLimit, CheckRedirect: checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return answer{}, &unreachable{conn.NetworkError(err, request.URL.Host)}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err != nil {
		return answer{}, &unreachable{conn.NetworkError(err, request.URL.Host)}
	}
	value, _ := jsonedit.ParseValue(body)
	return answer{response.StatusCode, body, jsonedit.AsObject(value)}, nil
}

// checkRedirect keeps a POST, which may hold a code or a refresh token, from going to another origin.
func checkRedirect(next *http.Request, via []*http.Request) error {
	first := via[0]
	leavesOrigin := pi.Origin(next.URL.String()) != pi.Origin(first.URL.String())
	if len(via) >= maxRedirects || (first.Method == http.MethodPost && leavesOrigin) {
		return http.ErrUseLastResponse
	}
	return nil
}

func requireSecure(what, address string) error {
	if pi.IsSecureURL(address) {
		return nil
	}
	const cause = "The %s is neither https nor on this machine, so it is not used."
	return problem.New(problem.InsecureEndpoint, cause, what).Seen(address).Try("Tell the server's maker.")
}
