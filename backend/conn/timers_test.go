package conn_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

// These tests run on synctest's clock, which moves only while every goroutine waits for it.

// A memoryServer is an HTTP server with no socket, since the clock stands still while one is being read.
type memoryServer struct {
	start time.Time

	mu        sync.Mutex
	frozen    bool                       // it takes requests and answers none
	streams   bool                       // it opens a GET stream, and ends it at once
	lacksPing bool                       // it answers ping with 400
	refuses   bool                       // it answers everything with 401
	sessions  int                        // the one that it knows is the last
	seen      map[string][]time.Duration // when each JSON-RPC method, or GET, came
}

func newMemoryServer() *memoryServer {
	return &memoryServer{start: time.Now(), seen: map[string][]time.Duration{}}
}

func (m *memoryServer) change(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}

func (m *memoryServer) times(method string) []time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.seen[method]
}

func (m *memoryServer) RoundTrip(request *http.Request) (*http.Response, error) {
	response := httptest.NewRecorder()
	if !m.answer(response, request) {
		<-request.Context().Done()
		return nil, request.Context().Err()
	}
	return response.Result(), nil
}

func (m *memoryServer) answer(w http.ResponseWriter, r *http.Request) (answered bool) {
	method, id := r.Method, ""
	if r.Method == http.MethodPost {
		body, _ := io.ReadAll(r.Body)
		method, id = gjson.GetBytes(body, "method").Str, gjson.GetBytes(body, "id").Raw
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.seen[method] = append(m.seen[method], time.Since(m.start))
	result := `{"tools":[]}`
	switch {
	case m.frozen && method != http.MethodDelete: // the SDK holds a mutex over that one, which would stop the clock
		return false
	case m.refuses:
		w.WriteHeader(http.StatusUnauthorized)
		return true
	case method != "initialize" && r.Header.Get("Mcp-Session-Id") != fmt.Sprint(m.sessions),
		method == "ping" && m.lacksPing:
		w.WriteHeader(http.StatusBadRequest)
		return true
	case method == http.MethodGet && m.streams:
		w.Header().Set("Content-Type", "text/event-stream")
		return true
	case method == http.MethodGet:
		w.WriteHeader(http.StatusMethodNotAllowed)
		return true
	case id == "":
		w.WriteHeader(http.StatusAccepted)
		return true
	case method == "initialize":
		m.sessions++
		w.Header().Set("Mcp-Session-Id", fmt.Sprint(m.sessions))
		result = `{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"m","version":"1"}}`
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,"result":%s}`, id, result)
	return true
}

// superviseInMemory returns the reports on a memoryServer, until the test ends.
func superviseInMemory(t *testing.T, server *memoryServer) <-chan conn.Status {
	spec := specOf(kit.NewHome(t), object{"url": "http://127.0.0.1/mcp"})
	spec.HTTP = server
	return superviseSpec(t, spec).reports
}

func seconds(counts ...time.Duration) []time.Duration {
	for i := range counts {
		counts[i] *= time.Second
	}
	return counts
}

func TestAServerThatKeepsCrashingIsGivenUp(t *testing.T) {
	entry := kit.Stdio(t, "-exit", "3", "-exit-when", "die")
	synctest.Test(t, func(t *testing.T) {
		h := kit.NewHome(t)
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		var (
			pauses    []time.Duration
			retrying  []bool
			crashedAt time.Time
		)
		conn.Supervise(ctx, specOf(h, entry), func(status conn.Status) {
			if status.State == conn.Connected {
				if !crashedAt.IsZero() {
					pauses = append(pauses, time.Since(crashedAt).Round(time.Second))
				}
				kit.Write(t, h.Workspace+"/die", "")
				return
			}
			kit.Problem(t, status.Problem, problem.Exited, "code 3")
			retrying = append(retrying, status.Retrying)
			crashedAt = time.Now()
		})
		kit.Equal(t, pauses, seconds(1, 2, 4, 8, 16))
		kit.Equal(t, retrying, []bool{true, true, true, true, true, false})
	})
}

func TestAFrozenServerIsFoundByTheProbeAndReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := newMemoryServer()
		reports := superviseInMemory(t, server)
		kit.Equal(t, (<-reports).State, conn.Connected)
		server.change(func() { server.frozen = true })

		lost := <-reports
		kit.Equal(t, lost.State, conn.Disconnected)
		kit.Problem(t, lost.Problem, problem.Timeout, "ping within 10 s")
		kit.Equal(t, time.Since(server.start), 25*time.Second)
		kit.Equal(t, server.times("ping"), seconds(15))

		server.change(func() { server.frozen = false })
		kit.Equal(t, (<-reports).State, conn.Connected)
	})
}

func TestIdleStreamsAreReopenedEverMoreSlowlyInOneSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := newMemoryServer()
		server.streams = true
		reports := superviseInMemory(t, server)
		time.Sleep(100 * time.Second)
		kit.Equal(t, server.times(http.MethodGet), seconds(0, 1, 3, 7, 15, 31, 61, 91))
		kit.Equal(t, len(server.times("tools/list")), 8) // the tools may have changed in each gap
		kit.Equal(t, len(server.times("initialize")), 1)
		for range len(reports) {
			kit.Equal(t, (<-reports).State, conn.Connected)
		}
	})
}

func TestARestartedServerThatAnswers400GetsANewSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := newMemoryServer()
		reports := superviseInMemory(t, server)
		restart := func() { server.change(func() { server.sessions++ }) }
		<-reports
		synctest.Wait() // for the GET, which would else show the restart at once
		restart()
		kit.Problem(t, (<-reports).Problem, problem.HTTPNotFound, "no longer knows this session")
		session := (<-reports).Session
		kit.Equal(t, server.times("initialize"), seconds(0, 15))

		// A refused call shows it sooner than the probe.
		time.Sleep(31 * time.Second)
		restart()
		_, err := session.CallTool(t.Context(), conn.Call{Tool: "a", Arguments: "{}"})
		kit.Problem(t, err, problem.HTTPStatus, "400")
		<-reports
		kit.Equal(t, (<-reports).State, conn.Connected)
		kit.Equal(t, server.times("initialize"), seconds(0, 15, 46))
	})
}

func TestAServerThatAnswers400ToEveryPingKeepsItsSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := newMemoryServer()
		server.lacksPing = true
		reports := superviseInMemory(t, server)
		time.Sleep(50 * time.Second)
		kit.Equal(t, server.times("ping"), seconds(15, 30, 45))
		kit.Equal(t, len(reports), 1)
	})
}

func TestAServerThatKeepsRefusingACommandsTokenIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := kit.NewHome(t)
		kit.Write(t, h.Path("token"), "old-token")
		server := newMemoryServer()
		spec := specOf(h, object{"url": "http://127.0.0.1/mcp", "headers": object{"Authorization": readToken}})
		spec.HTTP = server
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		var last conn.Status
		conn.Supervise(ctx, spec, func(status conn.Status) {
			server.change(func() { server.refuses = true })
			last = status
		})
		kit.Problem(t, last.Problem, problem.Unauthorized)
		kit.Equal(t, last.Retrying, false)
		kit.Equal(t, runs(h), 7) // the first, one after the 401, and one for each of five attempts
	})
}
