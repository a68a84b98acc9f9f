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

func startGroup(cmd *exec.Cmd) (*exec.Cmd, *group, error) {
	// Suspended, so that it can start no child before it is in the job.
	cmd.SysProcAttr = &syscall.SysProcAttr{
		HideWindow:    true,
		CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_SUSPENDED,
	}
	interpreter := commandInterpreter(cmd.Env)
	if extension := strings.ToLower(filepath.Ext(cmd.Path)); extension == ".cmd" || extension == ".bat" {
		line, err := BatchCommandLine(cmd.Path, cmd.Args[1:])
		if err != nil {
			return nil, nil, err
		}
		cmd.Path, cmd.SysProcAttr.CmdLine = interpreter, line
	} else if cmd.Path == interpreter && len(cmd.Args) == 5 && slices.Equal(cmd.Args[1:4], []string{"/d", "/s", "/c"}) {
		cmd.SysProcAttr.CmdLine = `cmd.exe /d /s /c "` + cmd.Args[4] + `"` // cmd.exe does not read Go's quoting
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, nil, err
	}
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(
		job,
		windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)),
		uint32(unsafe.Sizeof(limits)),
	)
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		if err = joinAndResume(job, cmd.Process.Pid); err != nil {
			err = errors.Join(err, cmd.Process.Kill(), cmd.Wait())
		}
	}
	if err != nil {
		return nil, nil, errors.Join(err, windows.CloseHandle(job))
	}
	return cmd, &group{job}, nil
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
