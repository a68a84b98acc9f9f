package conn

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"patchbay/backend/logring"
	"patchbay/backend/problem"
)

var (
	errClosed         = problem.New(problem.Network, "The connection was closed.")
	errSessionExpired = problem.New(problem.HTTPNotFound, "The server no longer knows this session.")
)

// An httpFailure is a problem with the HTTP status behind it, or 0 if no answer came.
type httpFailure struct {
	*problem.Problem
	status int
}

func (f *httpFailure) Unwrap() error { return f.Problem }

func statusOf(err error) (status int, isHTTP bool) {
	if failure, ok := errors.AsType[*httpFailure](err); ok {
		return failure.status, true
	}
	return 0, false
}

// isTransient reports whether Pi would try again.
func isTransient(err error) bool {
	status, isHTTP := statusOf(err)
	return isHTTP && (status == 0 || isTransientStatus(status))
}

func isTransientStatus(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests ||
		(status >= 500 && status != http.StatusNotImplemented)
}

// NetworkError names the cause of a request that got no answer.
func NetworkError(err error, host string) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // without the URL, which may hold a key
	}
	operation, _ := errors.AsType[*net.OpError](err)
	_, isDNS := errors.AsType[*net.DNSError](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, isPlainText := errors.AsType[tls.RecordHeaderError](err)
	var p *problem.Problem
	switch {
	case operation != nil && operation.Op == "proxyconnect":
		p = problem.New(problem.Proxy, "The proxy for %s cannot be reached.", host).
			Try("Check HTTPS_PROXY and HTTP_PROXY, or add the host to NO_PROXY.")
	case isDNS:
		p = problem.New(problem.DNS, "The address of %s could not be looked up.", host).
			Try("Check the URL's spelling, your network and your VPN.")
	case isCertificate:
		p = problem.New(problem.TLS, "The certificate of %s is not trusted.", host).
			Try("For a private authority, name its certificate in NODE_EXTRA_CA_CERTS.")
	case isPlainText || errors.Is(err, http.ErrSchemeMismatch) || strings.Contains(err.Error(), "tls:"):
		p = problem.New(problem.TLS, "No secure connection to %s could be made.", host).
			Try("Check whether the URL should start with http:// instead.")
	case operation != nil && operation.Op == "dial" && strings.Contains(err.Error(), "refused"):
		p = problem.New(problem.Refused, "Nothing is listening at %s.", host).
			Try("Start the server, or correct the port.")
	default:
		p = problem.New(problem.Network, "The request to %s failed.", host).Try("Check the URL and your network.")
	}
	return &httpFailure{Problem: p.Seen(err.Error())}
}

func statusProblem(response *http.Response, body []byte) error {
	var p *problem.Problem
	switch response.StatusCode {
	case http.StatusUnauthorized:
		p = problem.New(problem.Unauthorized, "The server refused the token in the Authorization header (401).").
			Try("Replace the token, or remove the header to sign in with OAuth.")
	case http.StatusForbidden:
		p = problem.New(problem.Forbidden, "The server denied access (403).").
			Try("Check that your account or key may use it.")
	case http.StatusNotFound:
		p = problem.New(problem.HTTPNotFound, "There is no MCP server at this path (404).").
			Try("Check the URL; it often ends in /mcp.")
	case http.StatusProxyAuthRequired:
		p = problem.New(problem.Proxy, "The proxy wants a user name and password (407).").Try("Put them in HTTP_PROXY.")
	default:
		p = problem.New(problem.HTTPStatus, "The server answered %s.", response.Status).
			Try("Check the URL, or try again later.")
	}
	if mediaType(response) != "text/html" {
		p = p.Seen(excerpt(body))
	}
	return &httpFailure{p, response.StatusCode}
}

func notMCP(response *http.Response, body []byte) error {
	if mediaType(response) == "text/html" {
		return problem.New(problem.HTMLPage, "The URL serves a web page, not an MCP server.").
			Seen(excerpt(body)).
			Try("Use the MCP address from the maker's documentation; it often ends in /mcp.")
	}
	return problem.New(problem.Malformed, "The server's answer (%s) is not an MCP message.", response.Status).
		Seen(excerpt(body)).
		Try("Check the URL.")
}

func malformed(what string) error {
	return problem.New(problem.Malformed, "The server sent %s, which Pi rejects.", what).
		Try("Update the server, or tell its maker.")
}

func excerpt(body []byte) string {
	return logring.Shorten(strings.Join(strings.Fields(string(body)), " "), 300)
}

// explain returns any error from a session as a problem.
func explain(err error) *problem.Problem {
	if p, ok := errors.AsType[*problem.Problem](err); ok {
		return p
	}
	if failure, ok := err.(*jsonrpc.Error); ok { //nolint:errorlint // wrapped ones are the SDK's own, not the server's
		return problem.New(problem.ServerError, "The server answered with error %d.", failure.Code).
			Seen(logring.Shorten(strings.TrimSpace(failure.Message+"\n"+string(failure.Data)), 2000))
	}
	if errors.Is(err, context.Canceled) {
		return problem.New(problem.Cancelled, "It was cancelled.")
	}
	return problem.New(problem.Network, "The connection was lost.").Seen(err.Error())
}
