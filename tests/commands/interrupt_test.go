//go:build unix

package commands

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"patchbay/backend/safefile"
	"patchbay/tests/kit"
)

// A running is a command under way, with a keyboard on which nothing is typed.
type running struct {
	t      *testing.T
	cmd    *exec.Cmd
	output string // the file that holds all it has printed
}

func start(t *testing.T, h *kit.Home, line string) running {
	r := running{t, h.Command(kit.CLI(t), strings.Fields(line)...), h.Path("output")}
	output, err := os.Create(r.output)
	kit.OK(t, err)
	defer output.Close()
	r.cmd.Stdout = output
	r.cmd.Stderr = output
	_, err = r.cmd.StdinPipe()
	kit.OK(t, err)
	kit.OK(t, r.cmd.Start())
	return r
}

// stopsOn checks that a signal ends the command with a status, well before any wait of its own would, and in silence.
func (r running) stopsOn(signal os.Signal, status int) {
	r.t.Helper()
	printed := kit.Read(r.t, r.output)
	sentAt := time.Now()
	kit.OK(r.t, r.cmd.Process.Signal(signal))
	_ = r.cmd.Wait()
	kit.Equal(r.t, r.cmd.ProcessState.ExitCode(), status)
	kit.Equal(r.t, kit.Read(r.t, r.output), printed)
	if waited := time.Since(sentAt); waited > 8*time.Second { // the shortest such wait is 10 s
		r.t.Errorf("it took %v to stop", waited)
	}
}

// contents returns the files in the agent folder.
func contents(h *kit.Home) map[string]string {
	files := map[string]string{}
	entries, err := os.ReadDir(h.Agent)
	kit.OK(h.T, err)
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(h.Agent, entry.Name())) // a lock is a folder
		files[entry.Name()] = string(content)
	}
	return files
}

func lock(t *testing.T, path string) {
	release, err := safefile.Lock{Path: path + ".lock", Stale: time.Second}.Acquire(t.Context())
	kit.OK(t, err)
	t.Cleanup(release)
}

// awaitStaged waits until a file's new content is ready beside it, and only the lock is missing.
func awaitStaged(t *testing.T, path string) {
	kit.Eventually(t, "the write to wait for its lock", func() bool {
		staged, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".*"))
		return staged != nil
	})
}

func TestCtrlCWhileAServerIsAwaited(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"list", "context --json", "doctor", "call a echo"} {
		t.Run(line, func(t *testing.T) {
			h, journal := newHome(t), kit.NewJournal(t)
			h.Global("a", kit.Stdio(t, "-hang", "initialize", "-record", journal.Path, "-pid-file", h.Path("pid")))
			r := start(t, h, line)
			journal.Await(t, "initialize", 1)
			r.stopsOn(os.Interrupt, 130)
			kit.AwaitExit(t, kit.PID(t, h.Path("pid")))
		})
	}
}

func TestCtrlCWhileALockIsAwaited(t *testing.T) {
	t.Parallel()
	const url = "http://127.0.0.1:1/mcp"
	for line, file := range map[string]string{
		"remove a":              "mcp.json",
		"add b -- x":            "mcp.json",
		"set a --enabled=false": "mcp.json",
		"trust":                 "trust.json",
		"logout a":              "mcp-auth.json",
	} {
		t.Run(line, func(t *testing.T) {
			h := newHome(t)
			h.Global("a", kit.Object{"url": url})
			signIn := kit.Object{"serverUrl": url, "tokens": kit.Object{"access_token": "made-up"}}
			kit.Write(t, filepath.Join(h.Agent, "mcp-auth.json"), kit.JSON(kit.Object{"mcp__a|" + url: signIn}))
			lock(t, filepath.Join(h.Agent, file))
			before := contents(h)
			r := start(t, h, line)
			awaitStaged(t, filepath.Join(h.Agent, file))
			r.stopsOn(os.Interrupt, 130)
			kit.Equal(t, contents(h), before)
		})
	}
}

func TestCtrlCBetweenTwoFilesTakesTheFirstBack(t *testing.T) {
	h := newHome(t)
	h.Global("a", `{"command": "x"}`)
	h.Project("a", `{"enabled": false}`)
	h.Trust(true)
	before := contents(h)
	lock(t, h.ProjectConfig)
	r := start(t, h, "remove a")
	awaitStaged(t, h.ProjectConfig)
	kit.Lacks(t, kit.Read(t, h.Config), "command")
	r.stopsOn(os.Interrupt, 130)
	kit.Equal(t, contents(h), before)
}

func TestASignalAtAQuestion(t *testing.T) {
	t.Parallel()
	for signal, status := range map[os.Signal]int{os.Interrupt: 130, syscall.SIGTERM: 143} {
		t.Run(signal.String(), func(t *testing.T) {
			h := newHome(t)
			h.Global("a", kit.With(kit.Stdio(t), "disabled", true))
			before := contents(h)
			r := start(t, h, "doctor --fix")
			kit.Eventually(t, "the question", func() bool { return strings.Contains(kit.Read(t, r.output), "[y/N]") })
			r.stopsOn(signal, status)
			kit.Equal(t, contents(h), before)
		})
	}
}
