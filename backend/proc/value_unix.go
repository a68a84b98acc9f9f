//go:build unix

package proc

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// prepareValue keeps a command in Patchbay's own process group while that has the terminal, since only that group may
// read from it. In the background a read would stop the whole group, so there the command gets a session of its own.
func prepareValue(cmd *exec.Cmd) error {
	isolate(cmd)
	if hasTerminal() {
		cmd.SysProcAttr.Setsid = false
		cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	} else {
		cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	}
	return nil
}

// hasTerminal reports whether Patchbay runs in the foreground of a terminal.
func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer terminal.Close()
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	return err == nil && foreground == unix.Getpgrp()
}
