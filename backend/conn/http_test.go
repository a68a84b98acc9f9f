package conn_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/mcp"
}

// behind returns the entry of a fakeserver that gets only the requests which intercept leaves.
func behind(t *testing.T, intercept func(http.ResponseWriter, *http.Request) bool) object {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "127.0.0.1:" + kit.ServeHTTP(t).Port})
	return object{"url": serve(t, func(w http.ResponseWriter, r *http.Request) {
		if !intercept(w, r) {
			proxy.ServeHTTP(w, r)
		}
	})}
}

func TestCredentialsStayWithTheirOrigin(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	elsewhere := kit.ServeHTTP(t, "-record", journal.Path).URL
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		kit.Equal(t, r.Header.Get("Authorization"), "Bearer fake-key")
		http.Redirect(w, r, elsewhere, http.StatusTemporaryRedirect)
	})
	entry := object{
		"url":     address + "?key=fake-key",
		"headers": object{"Authorization": "Bearer fake-key", "X-Key": "fake-key"},
	}
	kit.Equal(t, conn.Check(t.Context(), specOf(h, entry)).State, conn.Connected)
	kit.Lacks(t, kit.Read(t, journal.Path), "fake-key")
}

func TestABusyServerIsTriedAgainAndASilentStreamIsNotWaitedFor(t *testing.T) {
	h := newHome(t)
	var requests atomic.Int32
	entry := behind(t, func(w http.ResponseWriter, r *http.Request) bool {
		busy := requests.Add(1) <= 2
		if busy {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else if r.Method == http.MethodGet {
			<-r.Context().Done()
		}
		return busy || r.Method == http.MethodGet
	})
	kit.Equal(t, conn.Check(t.Context(), specOf(h, entry)).Info.Protocol, "2025-11-25")
}

func TestAForgottenSessionIsReplaced(t *testing.T) {
	h := newHome(t)
	var forgotten atomic.Value
	restart := make(chan struct{})
	s := supervise(h, behind(t, func(w http.ResponseWriter, r *http.Request) bool {
		session := r.Header.Get("Mcp-Session-Id")
		if r.Method == http.MethodGet {
			select {
			case <-restart:
				forgotten.CompareAndSwap(nil, session)
			case <-r.Context().Done():
			}
		}
		if forgotten.Load() == session {
			r.Header.Set("Mcp-Session-Id", "unknown")
		}
		return false
	}))
	s.await(conn.Connected, 1)
	close(restart)
	kit.Problem(t, s.await(conn.Disconnected, 0).Problem, problem.HTTPNotFound, "session")
	s.await(conn.Connected, 1)
}

func TestACallThatTheServerTookIsOfUnknownOutcomeHoweverItsSessionEnds(t *testing.T) {
	for _, status := range []int{http.StatusBadRequest, http.StatusNotFound} {
		for _, refused := range []string{"the resumed stream", "another request"} {
			t.Run(fmt.Sprint(status, " to ", refused), func(t *testing.T) {
				taken := make(chan struct{})
				entry := behind(t, func(w http.ResponseWriter, r *http.Request) bool {
					body, _ := io.ReadAll(r.Body)
					r.Body = io.NopCloser(bytes.NewReader(body))
					select {
					case <-taken:
						w.WriteHeader(status)
						return true
					default:
					}
					if !bytes.Contains(body, []byte("tools/call")) {
						return false
					}
					w.Header().Set("Content-Type", "text/event-stream")
					fmt.Fprint(w, "id: 1\nretry: 1\ndata:\n\n")
					kit.OK(t, http.NewResponseController(w).Flush())
					close(taken)
					if refused == "another request" {
						<-r.Context().Done()
					}
					return true
				})
				session := supervise(newHome(t), entry).await(conn.Connected, 1).Session
				if refused == "another request" {
					go func() {
						<-taken
						_, _ = session.GetPrompt(t.Context(), "any", nil)
					}()
				}
				_, err := session.CallTool(t.Context(), conn.Call{Tool: "echo", Arguments: "{}"})
				kit.Problem(t, err, problem.OutcomeUnknown, "may have run")
			})
		}
	}
}
