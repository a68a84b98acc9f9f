package oauth

import (
	"cmp"
	"context"
	"html"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const defaultRedirect = "http://127.0.0.1/callback"

// listen opens the loopback port for the browser's return, and gives its redirect URI.
// A configured port is required; that of a registered client is only preferred.
func listen(settings pi.OAuth, registeredRedirect string) (net.Listener, string, error) {
	redirect := pi.ParseURL(cmp.Or(settings.CallbackURL, defaultRedirect))
	host := strings.Replace(redirect.Hostname(), "localhost", "127.0.0.1", 1)
	ports := []string{cmp.Or(redirect.Port(), strconv.Itoa(settings.CallbackPort))}
	if registered := pi.ParseURL(registeredRedirect); ports[0] == "0" && registered != nil {
		ports = []string{registered.Port(), "0"}
	}
	var err error
	for _, port := range ports {
		var listener net.Listener
		if listener, err = net.Listen("tcp", host+":"+port); err != nil {
			continue
		}
		if redirect.Port() != "" { // servers compare it as text
			return listener, settings.CallbackURL, nil
		}
		_, port, _ = net.SplitHostPort(listener.Addr().String())
		redirect.SetPort(port)
		return listener, redirect.Href(false), nil
	}
	return nil, "", problem.New(problem.PortTaken, "The callback port %s is in use.", ports[0]).Seen(err.Error()).
		Try("Close the program that holds it, often another sign-in, or change the port under Advanced.")
}

// serve answers the browser until stop is called.
func (s *SignIn) serve(listener net.Listener) (stop func()) {
	server := &http.Server{
		ReadHeaderTimeout: time.Minute,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			err := s.Deliver(pi.Origin(s.client.redirect) + r.URL.RequestURI())
			if err == nil {
				select {
				case <-s.finished:
					err = s.outcome
				case <-r.Context().Done():
					return
				}
			}
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
			w.Header().Set("Cache-Control", "no-store")
			title, text := "Signed in", "Pi and Patchbay can now use this server. You can close this tab."
			if err != nil {
				w.WriteHeader(http.StatusBadRequest)
				title, text = "Not signed in", s.account.keeper.Secrets.Problem(err).Error()
			}
			_, _ = strings.NewReplacer("TITLE", title, "TEXT", html.EscapeString(text)).WriteString(w, page)
		}),
	}
	go func() { _ = server.Serve(listener) }() // until stop
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond) // time for the page to go out
		defer cancel()
		_ = server.Shutdown(ctx)
		_ = server.Close()
		_ = listener.Close() // in case Serve has not begun
	}
}

const page = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>TITLE · Patchbay</title>
<style>:root{color-scheme:light dark}body{display:grid;place-content:center;height:90vh;font:15px/1.5 system-ui,sans-serif;text-align:center}
b{color:#6c71ee}h1{margin:.3em 0 0;font-size:24px}p{max-width:26em;opacity:.75}</style>
<b>Patchbay</b><h1>TITLE</h1><p>TEXT</p></html>`
