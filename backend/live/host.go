package live

import (
	"context"
	"net/http"
	"slices"
	"sync/atomic"

	"patchbay/backend/conn"
	"patchbay/backend/oauth"
	"patchbay/backend/piprobe"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
)

// A Host is what follows from the user's environment. From a launcher, that is known only once the
// login shell has answered, so its methods wait until then. After that only Pi's httpProxy setting changes it.
type Host struct {
	ready chan struct{}

	usersEnv proc.Env
	keeper   *oauth.Keeper
	network  atomic.Pointer[network]
}

// A network is the environment once Pi has added its proxy, and the way to make requests in it.
type network struct {
	env       proc.Env
	transport *conn.Transport
}

func newHost() *Host { return &Host{ready: make(chan struct{})} }

func (h *Host) adopt(life context.Context, env proc.Env, secrets *redact.Redactor, emptyFolder string) {
	h.usersEnv = env
	h.network.Store(newNetwork(env))
	h.keeper = &oauth.Keeper{
		Secrets:  secrets,
		Document: oauth.PiDocument,
		Pi:       piprobe.Find(life, env, emptyFolder),
	}
	close(h.ready)
}

func newNetwork(env proc.Env) *network { return &network{env: env, transport: conn.NewTransport(env)} }

// followProxy applies a reading's httpProxy, and reports whether that changed the environment. Pi takes the setting
// only from the global file. While that is broken its last good value holds, as the last good servers do.
func (h *Host) followProxy(read reading) (changed bool) {
	env := conn.WithProxy(h.usersEnv, read.plan.Settings.Root.Text("httpProxy"))
	if read.isDemo {
		env = env.With("no_proxy=127.0.0.1," + env.Get("no_proxy") + "," + env.Get("NO_PROXY")) // the samples are local
	}
	if slices.Equal(env, h.network.Load().env) {
		return false
	}
	h.keeper.Secrets.AddEnviron(env)
	h.network.Swap(newNetwork(env)).transport.CloseIdleConnections()
	return true
}

// Env returns the variables that servers get.
func (h *Host) Env() proc.Env {
	<-h.ready
	return h.network.Load().env
}

// HTTP returns the way to the network.
func (h *Host) HTTP() http.RoundTripper {
	<-h.ready
	return h.network.Load().transport
}

// Pi returns the user's own Pi, whose Path is "" if there is none.
func (h *Host) Pi() *piprobe.Pi {
	<-h.ready
	return h.keeper.Pi
}

// close fails if a renewed sign-in could not be saved.
func (h *Host) close() error {
	if !isClosed(h.ready) {
		return nil
	}
	defer h.network.Load().transport.CloseIdleConnections()
	return h.keeper.Close()
}
