package oauth

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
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
)

// An answer is a response from an authorization server, whatever its content type claims.
type answer struct {
	status int
	body   []byte
	json   *jsonedit.Object
}

func (a answer) excerpt() string {
	if a.json.Text("error") != "" {
		return strings.TrimSuffix(a.json.Text("error")+": "+a.json.Text("error_description"), ": ")
	}
	if a.status < 300 { // it may hold a token
		return fmt.Sprintf("HTTP %d, not in the expected form", a.status)
	}
	return fmt.Sprintf("HTTP %d %s", a.status, logring.Shorten(strings.Join(strings.Fields(string(a.body)), " "), 200))
}

// unreachable marks a request that got no answer.
type unreachable struct{ error }

func (u *unreachable) Unwrap() error { return u.error }

func (a *Account) request(ctx context.Context, method, url string, body *jsonedit.Object) (answer, error) {
	var content io.Reader
	if body != nil {
		content = strings.NewReader(jsonedit.Compact(body))
	}
	request, err := http.NewRequestWithContext(ctx, method, pi.NormalURL(url), content)
	if err != nil {
		return answer{}, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	} else {
		request.Header.Set("Mcp-Protocol-Version", pi.SessionProtocol)
	}
	return a.send(request)
}

func (a *Account) send(request *http.Request) (answer, error) {
	client := http.Client{
		Transport: a.keeper.HTTP,
		Timeout:   requestLimit,
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if len(via) >= 10 ||
				(request.Method == http.MethodPost && pi.Origin(next.URL.String()) != pi.Origin(request.URL.String())) {
				return http.ErrUseLastResponse // a code or a refresh token goes to no other origin
			}
			return nil
		},
	}
	request.Header.Set("Accept", "application/json")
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

// A tokenTap sits under x/oauth2 and keeps the token response as it came, which
// is what Pi stores. It also sends Basic credentials unescaped, as Pi does.
type tokenTap struct {
	account    *Account
	id, secret string // for Basic authentication
	answer     answer
	err        error
}

func (t *tokenTap) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	if t.secret != "" {
		request.SetBasicAuth(t.id, t.secret)
	}
	if t.answer, t.err = t.account.send(request); t.err != nil {
		return nil, t.err
	}
	return &http.Response{
		StatusCode: http.StatusOK,
		Body:       io.NopCloser(bytes.NewReader(t.answer.body)),
		Request:    request,
	}, nil
}

func requireSecure(what, url string) error {
	if !pi.IsSecureURL(url) {
		return problem.New(problem.InsecureEndpoint, "The %s is neither https nor on this machine, so it is not used.", what).
			Seen(url).
			Try("Tell the server's maker.")
	}
	return nil
}
