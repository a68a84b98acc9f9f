package conn

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"time"

	"patchbay/backend/proc"
	"patchbay/backend/safefile"
)

// A Transport makes HTTP requests with the proxies and the extra certificates that Pi would use.
type Transport struct{ plain, secure *http.Transport }

// NewTransport returns the transport for an environment.
func NewTransport(env proc.Env) *Transport {
	config := &tls.Config{RootCAs: trustedRoots(env)}
	through := func(route route) *http.Transport {
		route.tls = config
		return &http.Transport{
			DialContext:         route.dial,
			TLSClientConfig:     config.Clone(),
			ForceAttemptHTTP2:   true,
			IdleConnTimeout:     90 * time.Second,
			MaxIdleConnsPerHost: 32,
		}
	}
	plain, secure := routesIn(env)
	return &Transport{plain: through(plain), secure: through(secure)}
}

// trustedRoots returns the system's certificates with those that Node.js adds, or nil for the system's alone.
func trustedRoots(env proc.Env) *x509.CertPool {
	extra, _ := safefile.Read(env.Get("NODE_EXTRA_CA_CERTS"), safefile.MaxSize)
	if extra == nil {
		return nil
	}
	roots, err := x509.SystemCertPool()
	if err != nil || !roots.AppendCertsFromPEM(extra) {
		return nil
	}
	return roots
}

// RoundTrip makes one request.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme == "https" {
		return t.secure.RoundTrip(request)
	}
	return t.plain.RoundTrip(request)
}

// CloseIdleConnections closes the connections that no request is using.
func (t *Transport) CloseIdleConnections() {
	t.plain.CloseIdleConnections()
	t.secure.CloseIdleConnections()
}
