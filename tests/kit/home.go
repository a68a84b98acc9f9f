// Package kit sets up what tests need: a scratch home, the real Pi, fake servers
// and a panel. A missing prerequisite fails the test; nothing is skipped.
package kit

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"patchbay/backend/proc"
)

// A Home is one scratch user with one workspace.
type Home struct {
	T         testing.TB
	Dir       string // $HOME
	Agent     string
	Workspace string
	Bin       string // first on PATH
	Env       proc.Env

	Config, ProjectConfig, Settings, TrustStore string // Pi's files, none of which exists at first
}

// NewHome returns an empty home, whose environment takes nothing from the user's.
func NewHome(t testing.TB) *Home {
	t.Helper()
	base := Dir(t)
	h := &Home{
		T:         t,
		Dir:       filepath.Join(base, "home"),
		Workspace: filepath.Join(base, "code", "project"),
		Bin:       filepath.Join(base, "bin"),
	}
	h.Agent = filepath.Join(h.Dir, ".pi", "agent")
	h.Config, h.Settings, h.TrustStore = filepath.Join(
		h.Agent,
		"mcp.json",
	), filepath.Join(
		h.Agent,
		"settings.json",
	), filepath.Join(
		h.Agent,
		"trust.json",
	)
	h.ProjectConfig = filepath.Join(h.Workspace, ".pi", "mcp.json")
	h.Env = proc.Env{
		"HOME=" + h.Dir, "PATH=" + h.Bin + ":/usr/bin:/bin", "TERM=xterm", "PI_OFFLINE=1",
		"XDG_CONFIG_HOME=" + h.Path(".config"), "XDG_CACHE_HOME=" + h.Path(".cache"),
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + h.Path("no-bus"), // else the real keychain would be found
		"PATCHBAY_SYSTEM_DIR=" + h.Path("etc"),
		"XDG_DATA_HOME=" + h.Path(".local/share"), "XDG_STATE_HOME=" + h.Path(".local/state"),
	}
	OK(t, os.MkdirAll(h.Dir, 0o700))
	OK(t, os.MkdirAll(h.Workspace, 0o700))
	for _, opener := range []string{"xdg-open", "open"} {
		Script(t, filepath.Join(h.Bin, opener), "#!/bin/sh\n")
	}
	return h
}

// Path returns a path in the home folder.
func (h *Home) Path(name string) string { return filepath.Join(h.Dir, name) }

// Global saves the global mcp.json; see Servers.
func (h *Home) Global(namesAndEntries ...any) { Save(h.T, h.Config, Servers(namesAndEntries...)) }

// Project saves the workspace's mcp.json; see Servers.
func (h *Home) Project(namesAndEntries ...any) {
	Save(h.T, h.ProjectConfig, Servers(namesAndEntries...))
}

// Trust saves a trust store with one decision, for the workspace.
func (h *Home) Trust(trusted bool) { Save(h.T, h.TrustStore, JSON(Object{h.Workspace: trusted})) }

// A Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Command returns a command that runs in the workspace as this user, and is killed if it outlasts the test.
func (h *Home) Command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(h.T.Context(), 4*Patience)
	h.T.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = h.Workspace, h.Env, time.Second
	return cmd
}

// Run runs a command to its end.
func (h *Home) Run(program string, args ...string) Result {
	h.T.Helper()
	var stdout, stderr strings.Builder
	cmd := h.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		h.T.Fatalf("running %s: %v", program, err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Patchbay runs one of Patchbay's commands.
func (h *Home) Patchbay(args ...string) Result {
	h.T.Helper()
	return h.Run(CLI(h.T), args...)
}

// Pi runs the newest Pi that Patchbay supports.
func (h *Home) Pi(args ...string) Result { return h.runPi("pi-current", args) }

// OldestPi runs the oldest Pi that Patchbay supports.
func (h *Home) OldestPi(args ...string) Result { return h.runPi("pi-oldest", args) }

func (h *Home) runPi(version string, args []string) Result {
	return h.Run(Node(h.T), append([]string{Peer(h.T, version+"/dist/bundle/cli.js")}, args...)...)
}

// Must stops the test unless a command succeeded, and returns what it printed.
func (h *Home) Must(result Result) string {
	h.T.Helper()
	if result.Status != 0 {
		h.T.Fatalf("exit status %d\n%s%s", result.Status, result.Stdout, result.Stderr)
	}
	return result.Stdout
}
