package proc

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A group is a job object, whose processes end when its last handle closes.
type group struct{ job windows.Handle }

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// startGroup starts a command in a new job.
func startGroup(cmd *exec.Cmd) (*exec.Cmd, *group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{
		HideWindow: true,
		// It starts suspended, so that it can start no child before it is in the job.
		CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_SUSPENDED,
	}
	if err := quoteForInterpreter(cmd); err != nil {
		return nil, nil, err
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, nil, err
	}
	if err := startIn(job, cmd); err != nil {
		return nil, nil, errors.Join(err, windows.CloseHandle(job))
	}
	return cmd, &group{job}, nil
}

// quoteForInterpreter writes the command line of whatever cmd.exe runs, because cmd.exe does not read Go's quoting.
func quoteForInterpreter(cmd *exec.Cmd) (err error) {
	interpreter := commandInterpreter(cmd.Env)
	extension := strings.ToLower(filepath.Ext(cmd.Path))
	args := cmd.Args[1:]
	switch last := len(args) - 1; {
	case extension == ".cmd" || extension == ".bat":
		cmd.SysProcAttr.CmdLine, err = BatchCommandLine(cmd.Path, args)
		cmd.Path = interpreter
	case cmd.Path == interpreter && last >= 0 && slices.Equal(args[:last], interpreterFlags):
		cmd.SysProcAttr.CmdLine = "cmd.exe " + strings.Join(interpreterFlags, " ") + ` "` + args[last] + `"`
	}
	return err
}

func startIn(job windows.Handle, cmd *exec.Cmd) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(
		job,
		windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)),
		uint32(unsafe.Sizeof(limits)),
	)
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if err := joinAndResume(job, cmd.Process.Pid); err != nil {
		return errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	return nil
}

func joinAndResume(job windows.Handle, pid int) error {
	process, err := windows.OpenProcess(
		windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME,
		false,
		uint32(pid),
	)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// end has no gentler step: Windows has no SIGTERM.
func (g *group) end(time.Duration) { _ = windows.CloseHandle(g.job) }
