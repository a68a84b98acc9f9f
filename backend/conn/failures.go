package conn

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"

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

// serverError returns the JSON-RPC error that a server answered with, or nil if err is something else.
func serverError(err error) *jsonrpc.Error {
	failure, _ := err.(*jsonrpc.Error) //nolint:errorlint // a wrapped one is the SDK's own, not the server's
	return failure
}

// isTransient reports whether Pi would try again.
func isTransient(err error) bool {
	status, isHTTP := statusOf(err)
	return isHTTP && (status == 0 || isTransientStatus(status))
}

func isTransientStatus(status int) bool {
	return status == http.StatusRequestTimeout ||
		status == http.StatusTooManyRequests ||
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
	if known, ok := errors.AsType[*problem.Problem](err); ok { // from the proxy
		return &httpFailure{Problem: known}
	}
	return &httpFailure{Problem: networkProblem(err, host).Seen(err.Error())}
}

func networkProblem(err error, host string) *problem.Problem {
	const refusedOnWindows = syscall.Errno(10061) // WSAECONNREFUSED
	switch {
	case wraps[*net.DNSError](err):
		return problem.New(problem.DNS, "The address of %s could not be looked up.", host).
			Try("Check the URL's spelling, your network and your VPN.")
	case wraps[*tls.CertificateVerificationError](err):
		return problem.New(problem.TLS, "The certificate of %s is not trusted.", host).
			Try("For a private authority, name its certificate in NODE_EXTRA_CA_CERTS.")
	case isTLSFailure(err):
		return problem.New(problem.TLS, "No secure connection to %s could be made.", host).
			Try("Check whether the URL should start with http:// instead.")
	case errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, refusedOnWindows):
		return problem.New(problem.Refused, "Nothing is listening at %s.", host).
			Try("Start the server, or correct the port.")
	}
	return problem.New(problem.Network, "The request to %s failed.", host).Try("Check the URL and your network.")
}

// isTLSFailure also goes by the prefix of crypto/tls, since most of that package's errors have no type.
func isTLSFailure(err error) bool {
	return errors.Is(err, http.ErrSchemeMismatch) || strings.Contains(err.Error(), "tls:")
}

func wraps[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// statusFailure explains an HTTP error. The body is its evidence, unless that is a web page.
func statusFailure(response *http.Response, body []byte) error {
	cause := statusProblem(response)
	if mediaType(response) != "text/html" {
		cause = cause.Seen(excerpt(body))
	}
	return &httpFailure{cause, response.StatusCode}
}

func statusProblem(response *http.Response) *problem.Problem {
	switch response.StatusCode {
	case http.StatusUnauthorized:
		return problem.New(problem.Unauthorized, "The server refused the token in the Authorization header (401).").
			Try("Replace the token, or remove the header to sign in with OAuth.")
	case http.StatusForbidden:
		return problem.New(problem.Forbidden, "The server denied access (403).").
			Try("Check that your account or key may use it.")
	case http.StatusNotFound:
		return problem.New(problem.HTTPNotFound, "There is no MCP server at this path (404).").
			Try("Check the URL; it often ends in /mcp.")
	}
	return problem.New(problem.HTTPStatus, "The server answered %s.", response.Status).
		Try("Check the URL, or try again later.")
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

func excerpt(body []byte) string {
	return logring.Shorten(strings.Join(strings.Fields(string(body)), " "), 300)
}

// explain returns any error from a session as a problem.
func explain(err error) *problem.Problem {
	if p, ok := errors.AsType[*problem.Problem](err); ok {
		return p
	}
	if failure := serverError(err); failure != nil {
		said := strings.TrimSpace(failure.Message + "\n" + string(failure.Data))
		return problem.New(problem.ServerError, "The server answered with error %d.", failure.Code).
			Seen(logring.Shorten(said, 2000))
	}
	if errors.Is(err, context.Canceled) {
		return problem.New(problem.Cancelled, "It was cancelled.")
	}
	return problem.New(problem.Network, "The connection was lost.").Seen(err.Error())
}
