//go:build unix

package proc_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"patchbay/backend/proc"
	"patchbay/tests/kit"
)

func newHome(t *testing.T) *kit.Home {
	t.Parallel()
	return kit.NewHome(t)
}

// stubborn starts a grandchild that ignores SIGTERM.
const stubborn = `sh -c 'trap "" TERM; echo $$ >"$HOME/grandchild"; exec sleep 100' & `

func TestStopEndsAStubbornGrandchild(t *testing.T) {
	h := newHome(t)
	process, err := proc.Start(proc.Shell(stubborn+"exec cat", h.Dir, h.Env))
	kit.OK(t, err)
	grandchild := kit.PID(t, h.Path("grandchild"))
	process.Stop()
	kit.Equal(t, process.State().Success(), true) // it had the chance to leave by itself
	kit.AwaitExit(t, grandchild)
}

func TestNothingOutlivesTheApp(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		t.Run(signal.String(), func(t *testing.T) {
			h := newHome(t)
			journal := kit.NewJournal(t)
			script := stubborn + `"$0" -hang initialize -record "$1"; sleep 100`
			h.Global("a", kit.Object{"command": "sh", "args": []string{"-c", script, kit.FakeServer(t), journal.Path}})
			app := h.Command(kit.CLI(t), "list")
			kit.OK(t, app.Start())
			journal.Await(t, "initialize", 1)
			grandchild := kit.PID(t, h.Path("grandchild"))
			kit.OK(t, app.Process.Signal(signal))
			_ = app.Wait()
			kit.AwaitExit(t, grandchild)
		})
	}
}

func TestOutputIsBounded(t *testing.T) {
	h := newHome(t)
	_, err := proc.Output(t.Context(), proc.Shell("exec sleep 100", h.Dir, h.Env), 10*time.Millisecond)
	kit.Contains(t, err.Error(), "more than 10ms")
	output, err := proc.Output(t.Context(), proc.Shell("sleep 100 & echo value", h.Dir, h.Env), kit.Patience)
	kit.OK(t, err)
	kit.Equal(t, string(output), "value\n")
}

func TestLoginEnv(t *testing.T) {
	h := newHome(t)
	kit.Write(t, h.Path(".profile"), "echo Welcome; export TOKEN='two\nlines' PATH=/from/profile:/usr/bin:/bin")
	env, err := proc.LoginEnv(t.Context(), h.Env.With("SHELL=/bin/sh"))
	kit.OK(t, err)
	kit.Equal(t, env.Get("TOKEN"), "two\nlines")
	kit.Equal(t, strings.Split(env.Get("PATH"), ":"), []string{"/from/profile", "/usr/bin", "/bin", h.Bin})

	kit.Write(t, h.Path(".profile"), "exit 3")
	env, err = proc.LoginEnv(t.Context(), h.Env)
	kit.Contains(t, err.Error(), "3")
	kit.Equal(t, env, h.Env)
}
