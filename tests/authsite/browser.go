package authsite

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"sync"

	"patchbay/tests/kit"
)

// NewBrowser returns a client that keeps cookies and reaches only loopback.
func NewBrowser() *http.Client {
	jar, _ := cookiejar.New(nil)
	transport := &http.Transport{DisableKeepAlives: true, DialContext: dialLoopback}
	return &http.Client{Jar: jar, Timeout: kit.Patience, Transport: transport}
}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	if host, _, _ := net.SplitHostPort(address); host != "localhost" && host != "127.0.0.1" {
		return nil, fmt.Errorf("%s is not on loopback", address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// Browse follows a link, and returns the page that it ends on or the error.
func Browse(link string) string { return pageOf(NewBrowser().Get(link)) }

// Submit posts a form, and returns the page that it ends on or the error.
func Submit(link string, form url.Values) string { return pageOf(NewBrowser().PostForm(link, form)) }

// pageOf returns a response's body, or the error.
func pageOf(response *http.Response, err error) string {
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	return string(page)
}

var usedPorts sync.Map

// SparePort returns a free port below those that systems hand out, so nothing takes it before it is used.
func SparePort() int {
	for {
		port := 20000 + rand.N(12000)
		if _, used := usedPorts.LoadOrStore(port, true); used {
			continue
		}
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			_ = listener.Close()
			return port
		}
	}
}
