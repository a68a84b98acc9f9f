package conn

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/net/http/httpproxy"

	"patchbay/backend/proc"
	"patchbay/backend/safefile"
)

// NewTransport returns an HTTP transport that uses the proxy and the extra certificates that Pi would.
func NewTransport(env proc.Env) *http.Transport {
	plain := cmp.Or(env.Get("http_proxy"), env.Get("HTTP_PROXY"))
	proxyFor := (&httpproxy.Config{
		HTTPProxy:  plain,
		HTTPSProxy: cmp.Or(env.Get("https_proxy"), env.Get("HTTPS_PROXY"), plain),
		NoProxy:    cmp.Or(env.Get("no_proxy"), env.Get("NO_PROXY")),
	}).ProxyFunc()
	transport := &http.Transport{
		Proxy:               func(request *http.Request) (*url.URL, error) { return proxyFor(request.URL) },
		DialContext:         (&net.Dialer{KeepAlive: 30 * time.Second}).DialContext,
		ForceAttemptHTTP2:   true,
		IdleConnTimeout:     90 * time.Second,
		MaxIdleConnsPerHost: 32,
	}
	if extra, _ := safefile.Read(env.Get("NODE_EXTRA_CA_CERTS"), safefile.MaxSize); extra != nil {
		if roots, err := x509.SystemCertPool(); err == nil && roots.AppendCertsFromPEM(extra) {
			transport.TLSClientConfig = &tls.Config{RootCAs: roots}
		}
	}
	return transport
}
