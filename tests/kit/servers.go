package kit

import (
	"bufio"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// Stdio returns the entry for a fakeserver with some flags.
func Stdio(t testing.TB, flags ...string) Object {
	return Object{"command": FakeServer(t), "args": append([]string{}, flags...)}
}

// With returns an entry after setting keys and values in turn.
func With(entry Object, keysAndValues ...any) Object {
	for i := 0; i < len(keysAndValues); i += 2 {
		entry[keysAndValues[i].(string)] = keysAndValues[i+1]
	}
	return entry
}

// Reference returns the entry for a reference server: everything, filesystem, memory or sequential-thinking.
func Reference(t testing.TB, name string, args ...string) Object {
	script := Peer(t, "@modelcontextprotocol/server-"+name+"/dist/index.js")
	return Object{"command": Node(t), "args": append([]string{script}, args...)}
}

// An HTTPServer is a running fakeserver.
type HTTPServer struct {
	URL, Port string
	Kill      func() // returns once it has gone
}

// ServeHTTP starts a fakeserver on loopback, until the test ends.
func ServeHTTP(t testing.TB, flags ...string) HTTPServer {
	t.Helper()
	cmd := exec.Command(FakeServer(t), append([]string{"-http"}, flags...)...)
	cmd.Env, cmd.Stderr = []string{}, os.Stderr
	output, err := cmd.StdoutPipe()
	OK(t, err)
	OK(t, cmd.Start())
	kill := sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	t.Cleanup(kill)
	line, err := bufio.NewReader(output).ReadString('\n')
	OK(t, err)
	url := strings.TrimSpace(line)
	return HTTPServer{url, strings.TrimSuffix(url[strings.LastIndexByte(url, ':')+1:], "/mcp"), kill}
}

// DeadAddress returns a loopback address that refuses connections. It is the
// client end of a connection kept open, so no other program can take the port.
func DeadAddress(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	OK(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	holder, err := net.Dial("tcp", listener.Addr().String())
	OK(t, err)
	t.Cleanup(func() { _ = holder.Close() })
	return holder.LocalAddr().String()
}

// A Journal is the file for fakeserver's -record flag.
type Journal struct{ Path string }

// An Event is one line of a journal.
type Event struct {
	Method  string // of JSON-RPC ("" for a response), or start, subscribed, GET or DELETE
	Message json.RawMessage
	Headers http.Header
}

// NewJournal returns an empty journal.
func NewJournal(t testing.TB) Journal { return Journal{filepath.Join(t.TempDir(), "journal")} }

// Events returns the events so far that have a method.
func (j Journal) Events(method string) (events []Event) {
	content, _ := os.ReadFile(j.Path) // missing until the server starts
	for line := range strings.Lines(string(content)) {
		var event Event
		if json.Unmarshal([]byte(line), &event) == nil && event.Method == method {
			events = append(events, event)
		}
	}
	return events
}

// Count returns how many events so far have a method.
func (j Journal) Count(method string) int { return len(j.Events(method)) }

// Await waits until some number of events have a method.
func (j Journal) Await(t testing.TB, method string, count int) {
	t.Helper()
	Eventually(t, "the server to record "+method, func() bool { return j.Count(method) >= count })
}

// PID waits for a process ID to be written to a file.
func PID(t testing.TB, path string) (pid int) {
	t.Helper()
	Eventually(t, "a process ID in "+path, func() bool {
		content, _ := os.ReadFile(path)
		pid, _ = strconv.Atoi(strings.TrimSpace(string(content)))
		return pid > 0
	})
	return pid
}

// IsRunning reports whether a process exists, other than as a zombie.
func IsRunning(t testing.TB, pid int) bool {
	t.Helper()
	cmd := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid))
	state, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatalf("running ps: %v", err)
	}
	return err == nil && !strings.HasPrefix(strings.TrimSpace(string(state)), "Z")
}

// AwaitExit waits for a process to end.
func AwaitExit(t testing.TB, pid int) {
	t.Helper()
	Eventually(t, "process "+strconv.Itoa(pid)+" to end", func() bool { return !IsRunning(t, pid) })
}
