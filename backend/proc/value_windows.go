package proc

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// prepareValue gives a command no console window, as Pi does, and no job object, so that its helpers stay.
func prepareValue(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{HideWindow: true, CreationFlags: windows.CREATE_NO_WINDOW}
	return quoteForInterpreter(cmd)
}
