package conn_test

import (
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/backend/sample"
	"patchbay/tests/kit"
)

func TestEachFailureOfAProxyHasItsCause(t *testing.T) {
	t.Parallel()
	dead := kit.DeadAddress(t)
	_, deadPort, _ := net.SplitHostPort(dead)
	for says, proxy := range map[string]string{
		"cannot be reached":      "http://me:secret-word@" + dead,
		"at " + dead:             "socks5://" + dead,
		"502 Bad Gateway":        "http://" + kit.Proxy(t, deadPort, ""),
		"user name and password": "http://me:secret-word@" + kit.Proxy(t, deadPort, "Basic other"),
		"so Pi does not start":   dead,
	} {
		t.Run(says, func(t *testing.T) {
			h := newHome(t)
			h.Env = conn.WithProxy(h.Env, proxy)
			found := conn.Check(t.Context(), specOf(h, object{"url": "http://" + dead})).Problem
			kit.Problem(t, found, problem.Proxy, says)
			kit.Lacks(t, kit.JSON(found), "secret-word")
		})
	}
}

func TestHTTPSGoesThroughTheTunnelWithTheServersOwnCertificate(t *testing.T) {
	h := newHome(t)
	server := httptest.NewUnstartedServer(sample.NewHandler("docs"))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer func() { _ = server.Config.Close() }()
	certificate := &pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}
	kit.Write(t, h.Path("ca.pem"), string(pem.EncodeToMemory(certificate)))
	_, port, _ := net.SplitHostPort(server.Listener.Addr().String())
	h.Env = h.Env.With("HTTP_PROXY=http://"+kit.Proxy(t, port, ""), "NODE_EXTRA_CA_CERTS="+h.Path("ca.pem"))

	spec := specOf(h, object{"url": "https://" + kit.DeadAddress(t)})
	kit.Equal(t, conn.Check(t.Context(), spec).State, conn.Connected)
	response, err := (&http.Client{Transport: spec.HTTP}).Head(spec.URL)
	kit.OK(t, err)
	defer response.Body.Close()
	kit.Equal(t, response.ProtoMajor, 2)
}
