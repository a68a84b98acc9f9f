//go:build linux && disks

// Package disks runs the commands on files that only root can set up: mounted ones, other users', and those on a full
// or a case-insensitive disk. `make test-disks` runs it as root, in a mount namespace of its own.
package disks

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"patchbay/tests/kit"
)

// Made-up IDs. The user is also in the group team.
const (
	user      = 61001
	colleague = 61002
	team      = 61003
)

var original = kit.Servers("old", kit.Object{"command": "x", "enabled": false})

// A home belongs to user, and has a global mcp.json that holds original.
type home struct {
	*kit.Home
	cli string
}

func newHome(t *testing.T) home {
	h := home{Home: kit.NewHome(t)}
	h.cli = filepath.Join(h.Bin, "patchbay") // the repository may be closed to user
	kit.Script(t, h.cli, kit.Read(t, "../../build/bin/patchbay-cli"))
	kit.Write(t, h.Config, original)
	top := filepath.Dir(filepath.Dir(h.Dir))
	kit.OK(t, filepath.WalkDir(top, func(path string, _ fs.DirEntry, _ error) error {
		return os.Lchown(path, user, user)
	}))
	return h
}

// runAs runs a command as user or as root, and returns all that it printed.
func (h home) runAs(id uint32, args ...string) string {
	cmd := h.Command(h.cli, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: id, Gid: id, Groups: []uint32{team}}}
	output, _ := cmd.CombinedOutput()
	return string(output)
}

func (h home) add(id uint32) string { return h.runAs(id, "add", "new", "--", "y") }

// leftInAgent returns the names in the agent folder.
func (h home) leftInAgent() (names []string) {
	entries, err := os.ReadDir(h.Agent)
	kit.OK(h.T, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

type ownership struct {
	owner, group uint32
	mode         fs.FileMode
}

func ownershipOf(t *testing.T, path string) ownership {
	t.Helper()
	var stat syscall.Stat_t
	kit.OK(t, syscall.Stat(path, &stat))
	return ownership{stat.Uid, stat.Gid, fs.FileMode(stat.Mode).Perm()}
}

func (o ownership) apply(t *testing.T, path string) {
	kit.OK(t, os.Chown(path, int(o.owner), int(o.group)))
	kit.OK(t, os.Chmod(path, o.mode))
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return strings.TrimSpace(string(output))
}

// mount runs the mount command, whose last argument is the place, and unmounts that when the test ends.
func mount(t *testing.T, args ...string) {
	t.Helper()
	run(t, "mount", args...)
	t.Cleanup(func() { run(t, "umount", args[len(args)-1]) })
}
