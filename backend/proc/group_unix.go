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

// The reaper is a shell that is told of each process group. When its input
// ends, which the kernel sees to even after kill -9, it ends those still listed.
const reaperScript = `trap '' HUP INT TERM
while read -r verb id; do
  if [ "$verb" = add ]; then eval "group_$id=1"; else unset "group_$id"; fi
done
groups=$(set | while IFS== read -r name _; do case $name in group_*) echo "-${name#group_}";; esac; done)
[ -n "$groups" ] || exit 0
kill -s TERM -- $groups
sleep 1
kill -s KILL -- $groups`

var reaper = sync.OnceValues(func() (io.Writer, error) {
	cmd := exec.Command("/bin/sh", "-c", reaperScript, "patchbay-reaper")
	cmd.Env, cmd.Dir, cmd.SysProcAttr = []string{"PATH=/usr/bin:/bin"}, "/", &syscall.SysProcAttr{Setsid: true}
	cmd.ExtraFiles = noOtherFiles()
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return input, cmd.Start()
})

// noOtherFiles returns the ExtraFiles that close every descriptor after stderr in a child. On Linux, Wails
// sends each asset through a pipe that children would inherit, and the page then waits for its end for ever.
func noOtherFiles() []*os.File {
	const openedMeanwhile = 32
	status, _ := os.ReadFile("/proc/self/status") // other systems have none, and need none
	_, rest, _ := bytes.Cut(status, []byte("FDSize:"))
	slots := 0
	_, _ = fmt.Sscan(string(rest), &slots)
	return make([]*os.File, slots+openedMeanwhile)
}

type group struct {
	id     int
	reaper io.Writer
}

func startGroup(cmd *exec.Cmd) (*exec.Cmd, *group, error) {
	list, err := reaper()
	if err != nil {
		return nil, nil, fmt.Errorf("starting the clean-up helper: %w", err)
	}
	cmd.SysProcAttr, cmd.ExtraFiles = &syscall.SysProcAttr{Setsid: true}, noOtherFiles()
	if err = cmd.Start(); errors.Is(err, syscall.ENOEXEC) { // as execvp does, and so Pi, for a script with no #! line
		cmd = &exec.Cmd{
			Path:        "/bin/sh",
			Args:        append([]string{"sh", cmd.Path}, cmd.Args[1:]...),
			Dir:         cmd.Dir,
			Env:         cmd.Env,
			Stdin:       cmd.Stdin,
			Stdout:      cmd.Stdout,
			Stderr:      cmd.Stderr,
			SysProcAttr: cmd.SysProcAttr,
			ExtraFiles:  cmd.ExtraFiles,
		}
		err = cmd.Start()
	}
	if err != nil {
		return nil, nil, err
	}
	fmt.Fprintln(list, "add", cmd.Process.Pid)
	return cmd, &group{cmd.Process.Pid, list}, nil
}

func (g *group) end(grace time.Duration) {
	deadline := time.Now().Add(grace)
	for signal := syscall.SIGTERM; syscall.Kill(-g.id, signal) == nil && signal != syscall.SIGKILL; {
		time.Sleep(5 * time.Millisecond)
		if signal = 0; time.Now().After(deadline) {
			signal = syscall.SIGKILL
		}
	}
	fmt.Fprintln(g.reaper, "remove", g.id)
}
