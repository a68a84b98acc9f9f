//go:build unix

package proc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// The reaper is a shell that is told of each process group. When its input ends, which the kernel sees to even after
// kill -9, it ends the groups that are still listed.
//
// A Mac's /bin/sh is bash 3.2, which parses a case inside $( ) only if each pattern has its opening parenthesis.
const reaperScript = `trap '' HUP INT TERM
while read -r verb id; do
  if [ "$verb" = add ]; then eval "group_$id=1"; else unset "group_$id"; fi
done
groups=$(set | while IFS== read -r name _; do
  case $name in (group_*) echo "-${name#group_}";; esac
done)
[ -n "$groups" ] || exit 0
kill -s TERM -- $groups
sleep 1
kill -s KILL -- $groups`

// reaper starts the reaper once, and returns its input.
var reaper = sync.OnceValues(func() (io.Writer, error) {
	cmd := exec.Command("/bin/sh", "-c", reaperScript, "patchbay-reaper")
	cmd.Env = []string{"PATH=/usr/bin:/bin"}
	cmd.Dir = "/"
	isolate(cmd)
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return input, cmd.Start()
})

// isolate gives a command a session of its own, and no descriptor after stderr. On Linux, Wails sends each asset
// through a pipe that children would inherit, and the page would then wait for that pipe's end for ever.
func isolate(cmd *exec.Cmd) {
	const openedMeanwhile = 32
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.ExtraFiles = make([]*os.File, descriptorSlots()+openedMeanwhile) // a nil file closes its descriptor
}

// descriptorSlots returns the size of this process's table of descriptors on Linux, and 0 elsewhere.
func descriptorSlots() (slots int) {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := bytes.Cut(status, []byte("FDSize:"))
	_, _ = fmt.Sscan(string(rest), &slots)
	return slots
}

// A group is a process group that the reaper knows of.
type group struct {
	id     int
	reaper io.Writer
}

// startGroup starts a command in a new group. It returns the command that runs, which may be another.
func startGroup(cmd *exec.Cmd) (*exec.Cmd, *group, error) {
	reaperInput, err := reaper()
	if err != nil {
		return nil, nil, fmt.Errorf("starting the clean-up helper: %w", err)
	}
	isolate(cmd)
	err = cmd.Start()
	if errors.Is(err, syscall.ENOEXEC) {
		cmd = throughShell(cmd)
		err = cmd.Start()
	}
	if err != nil {
		return nil, nil, err
	}
	fmt.Fprintln(reaperInput, "add", cmd.Process.Pid)
	return cmd, &group{id: cmd.Process.Pid, reaper: reaperInput}, nil
}

// throughShell returns the command that runs a script with no #! line. Pi does the same, because execvp does.
func throughShell(script *exec.Cmd) *exec.Cmd {
	cmd := &exec.Cmd{
		Path:   "/bin/sh",
		Args:   append([]string{"sh", script.Path}, script.Args[1:]...),
		Dir:    script.Dir,
		Env:    script.Env,
		Stdin:  script.Stdin,
		Stdout: script.Stdout,
		Stderr: script.Stderr,
	}
	isolate(cmd)
	return cmd
}

// end sends the group SIGTERM, and SIGKILL if any of it is left after a grace period.
func (g *group) end(grace time.Duration) {
	deadline := time.Now().Add(grace)
	for isAlive := g.signal(syscall.SIGTERM); isAlive; isAlive = g.signal(0) {
		if time.Now().After(deadline) {
			g.signal(syscall.SIGKILL)
			break
		}
		time.Sleep(5 * time.Millisecond)
	}
	fmt.Fprintln(g.reaper, "remove", g.id)
}

// signal reports whether any process of the group was there to get the signal. Signal 0 only asks.
func (g *group) signal(signal syscall.Signal) bool { return syscall.Kill(-g.id, signal) == nil }
