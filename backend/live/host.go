package live

import (
	"context"
	"net/http"

	"patchbay/backend/conn"
	"patchbay/backend/oauth"
	"patchbay/backend/piprobe"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
)

// A Host is what follows from the user's environment. From a launcher, that is known only once the
// login shell has answered, so its methods wait until then. After that it never changes.
type Host struct {
	ready chan struct{}

	env       proc.Env
	transport *http.Transport
	keeper    *oauth.Keeper
}

func newHost() *Host { return &Host{ready: make(chan struct{})} }

func (h *Host) adopt(life context.Context, env proc.Env, secrets *redact.Redactor, emptyFolder string) {
	h.env = env
	h.transport = conn.NewTransport(env)
	h.keeper = &oauth.Keeper{
		HTTP:     h.transport,
		Secrets:  secrets,
		Document: oauth.PiDocument,
		Pi:       piprobe.Find(life, env, emptyFolder),
	}
	close(h.ready)
}

// Env returns the variables that servers get.
func (h *Host) Env() proc.Env {
	<-h.ready
	return h.env
}

// HTTP returns the way to the network.
func (h *Host) HTTP() http.RoundTripper {
	<-h.ready
	return h.transport
}

// Pi returns the user's own Pi, whose Path is "" if there is none.
func (h *Host) Pi() *piprobe.Pi {
	<-h.ready
	return h.keeper.Pi
}

func (h *Host) close() {
	if isClosed(h.ready) {
		h.keeper.Close()
		h.transport.CloseIdleConnections()
	}
}
