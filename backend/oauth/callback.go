package oauth

import (
	"cmp"
	"context"
	_ "embed"
	"html"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const (
	defaultRedirect = "http://127.0.0.1/callback"
	anyPort         = "0"
	lastPageGrace   = 200 * time.Millisecond // for the page that tells the outcome to go out
)

//go:embed callback.html
var callbackPage string

// listen opens the loopback port for the browser's return, and gives its redirect URI.
// A configured port is required; that of a registered client is only preferred.
func listen(settings pi.OAuth, registeredRedirect string) (net.Listener, string, error) {
	redirect := pi.ParseURL(cmp.Or(settings.CallbackURL, defaultRedirect))
	host := strings.Replace(redirect.Hostname(), "localhost", "127.0.0.1", 1)
	configuredPort := cmp.Or(redirect.Port(), strconv.Itoa(settings.CallbackPort))
	firstChoice := configuredPort
	if registered := pi.ParseURL(registeredRedirect); registered != nil && configuredPort == anyPort {
		firstChoice = registered.Port()
	}
	listener, err := net.Listen("tcp", host+":"+firstChoice)
	if err != nil && firstChoice != configuredPort {
		listener, err = net.Listen("tcp", host+":"+configuredPort)
	}
	if err != nil {
		return nil, "", problem.New(problem.PortTaken, "The callback port %s is in use.", firstChoice).
			Seen(err.Error()).
			Try("Close the program that holds it, often another sign-in, or change the port under Advanced.")
	}
	if redirect.Port() != "" {
		return listener, settings.CallbackURL, nil // exactly as written, since servers compare it as text
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	redirect.SetPort(port)
	return listener, redirect.Href(false), nil
}

// serve answers the browser until stop is called.
func (s *SignIn) serve(listener net.Listener) (stop func()) {
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(s.answerBrowser)}
	go func() { _ = server.Serve(listener) }() // returns on stop
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), lastPageGrace)
		defer cancel()
		_ = server.Shutdown(ctx)
		_ = server.Close()
		_ = listener.Close() // in case Serve has not begun
	}
}

// answerBrowser delivers the address that the browser came back to, and shows how the sign-in then ended.
func (s *SignIn) answerBrowser(w http.ResponseWriter, r *http.Request) {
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
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		writePage(w, "Not signed in", s.account.keeper.Secrets.Problem(err).Error())
		return
	}
	writePage(w, "Signed in", "Pi and Patchbay can now use this server. You can close this tab.")
}

func writePage(w http.ResponseWriter, title, text string) {
	_, _ = strings.NewReplacer("TITLE", title, "TEXT", html.EscapeString(text)).WriteString(w, callbackPage)
}
