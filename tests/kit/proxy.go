package kit

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
)

// Proxy starts an HTTP proxy until the test ends, and returns its host and port. It only tunnels, and always to one
// port on loopback, whichever address it is asked for. With an authorization, it requires that header.
func Proxy(t testing.TB, toPort, authorization string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method != http.MethodConnect:
			w.WriteHeader(http.StatusMethodNotAllowed)
		case r.Header.Get("Proxy-Authorization") != authorization:
			w.WriteHeader(http.StatusProxyAuthRequired)
		default:
			tunnel(w, "127.0.0.1:"+toPort)
		}
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func tunnel(w http.ResponseWriter, to string) {
	server, err := net.Dial("tcp", to)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer server.Close()
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	_, _ = io.WriteString(client, "HTTP/1.1 200 Connection established\r\n\r\n")
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, buffered)
	}()
	_, _ = io.Copy(client, server)
}
