package conn

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/net/proxy"

	"patchbay/backend/problem"
	"patchbay/backend/proc"
)

// Pi's HTTP client, undici, treats proxies otherwise than Go's: it tunnels plain HTTP too, makes no exception for
// loopback, and has its own rules for NO_PROXY. A server can work with one and fail with the other, so this file
// follows undici.

const (
	tunnelLimit   = 30 * time.Second
	proxySettings = `"httpProxy" in Pi's settings.json, or HTTPS_PROXY and HTTP_PROXY`
)

var directly = &net.Dialer{KeepAlive: 30 * time.Second}

// WithProxy returns an environment as Pi leaves it after reading the setting httpProxy,
// which fills in each of the two variables that is not set at all.
func WithProxy(env proc.Env, httpProxy string) proc.Env {
	httpProxy = strings.TrimSpace(httpProxy)
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY"} {
		if _, isSet := env.Lookup(name); !isSet && httpProxy != "" {
			env = env.With(name + "=" + httpProxy)
		}
	}
	return env
}

// A route is how the hosts of one URL scheme are reached.
type route struct {
	proxy      string   // a URL, or "" for none
	exceptions []string // the entries of NO_PROXY
	tls        *tls.Config
}

// routesIn returns the routes for http and for https. Without a proxy of its own, https takes that of http.
func routesIn(env proc.Env) (plain, secure route) {
	variable := func(name string) string {
		if value, isSet := env.Lookup(strings.ToLower(name)); isSet { // wins even if it is empty
			return value
		}
		return env.Get(name)
	}
	isSeparator := func(char rune) bool { return char == ',' || unicode.IsSpace(char) }
	exceptions := strings.FieldsFunc(variable("NO_PROXY"), isSeparator)
	plain = route{proxy: variable("HTTP_PROXY"), exceptions: exceptions}
	secure = route{proxy: cmp.Or(variable("HTTPS_PROXY"), plain.proxy), exceptions: exceptions}
	return plain, secure
}

// excepts reports whether an entry of NO_PROXY covers a host and port. A name covers itself and the names below it,
// "*.name" only those below, and "*" all. A port in the entry narrows it to that port.
func excepts(entry, address string) bool {
	canonical := func(host string) string { return strings.ToLower(strings.TrimSuffix(host, ".")) }
	host, port, _ := net.SplitHostPort(address)
	host = canonical(host)
	name, onlyPort, err := net.SplitHostPort(entry)
	if err != nil {
		name = strings.Trim(entry, "[]")
	}
	if onlyPort != "" && onlyPort != port {
		return false
	}
	name, onlyBelow := strings.CutPrefix(canonical(name), "*.")
	name = strings.TrimPrefix(name, ".")
	return name == "*" || (host == name && !onlyBelow) || strings.HasSuffix(host, "."+name)
}

// dial opens a connection to a host and port, through the proxy unless that is an exception.
func (r route) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if r.proxy == "" || slices.ContainsFunc(r.exceptions, func(entry string) bool { return excepts(entry, address) }) {
		return directly.DialContext(ctx, network, address)
	}
	via, err := url.Parse(r.proxy)
	if err != nil || via.Host == "" {
		return nil, problem.New(problem.Proxy, "The proxy's address is not a URL, so Pi does not start.").
			Try("Write it as http://host:port, in " + proxySettings + ".")
	}
	ctx, cancel := context.WithTimeout(ctx, tunnelLimit)
	defer cancel()
	connection, err := r.dialVia(ctx, via, address)
	if err != nil && !wraps[*problem.Problem](err) {
		return nil, problem.New(problem.Proxy, "The proxy for %s, at %s, cannot be reached.", address, via.Host).
			Seen(err.Error()).
			Try("Check " + proxySettings + ". Or add the host to NO_PROXY.")
	}
	return connection, err
}

func (r route) dialVia(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	switch via.Scheme {
	case "socks", "socks5":
		via.Scheme = "socks5"
		socks, err := proxy.FromURL(via, directly)
		if err != nil {
			return nil, err
		}
		return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", address)
	case "https":
		return tunnel(ctx, &tls.Dialer{NetDialer: directly, Config: r.tls}, via, "443", address)
	}
	return tunnel(ctx, directly, via, "80", address)
}

// tunnel has an HTTP proxy connect to a host and port.
func tunnel(ctx context.Context, dialer proxy.ContextDialer, via *url.URL, usualPort, to string) (net.Conn, error) {
	connection, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(via.Hostname(), cmp.Or(via.Port(), usualPort)))
	if err != nil {
		return nil, err
	}
	stopClosing := context.AfterFunc(ctx, func() { _ = connection.Close() })
	defer stopClosing()
	if err := askForTunnel(connection, via.User, to); err != nil {
		_ = connection.Close()
		return nil, err
	}
	return connection, nil
}

func askForTunnel(connection net.Conn, user *url.Userinfo, to string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: to}, Host: to, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		credentials := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
		request.Header.Set("Proxy-Authorization", "Basic "+credentials)
	}
	if err := request.Write(connection); err != nil {
		return err
	}
	// The buffer can hold nothing of the server's, which speaks only when it is asked.
	response, err := http.ReadResponse(bufio.NewReader(connection), request) //nolint:bodyclose // it is the tunnel
	if err != nil {
		return err
	}
	switch response.StatusCode {
	case http.StatusOK:
		return nil
	case http.StatusProxyAuthRequired:
		return problem.New(problem.Proxy, "The proxy wants a valid user name and password (407).").
			Try("Write its address as http://user:password@host:port, in " + proxySettings + ".")
	}
	return problem.New(problem.Proxy, "The proxy did not connect to %s.", to).
		Seen(response.Status).
		Try("Check the URL, or add the host to NO_PROXY. Pi uses the proxy even for this machine's own addresses.")
}
