package proc

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"patchbay/backend/problem"
)

// How long each step of a stop may take. As in Pi, stdin is closed, then SIGTERM is sent, then SIGKILL.
const (
	stdinGrace     = 500 * time.Millisecond
	terminateGrace = 2 * time.Second
	drainGrace     = 100 * time.Millisecond
)

// A Spec says what to run. No shell is involved.
type Spec struct {
	Command string
	Args    []string
	Dir     string
	Env     Env
	Input   string // a short text that is written to stdin first
}

// A Process is a running program and everything that it starts.
type Process struct {
	Path   string // the program that was found
	PID    int
	Stdin  *os.File
	Stdout *os.File
	Stderr *os.File

	group  *group
	state  *os.ProcessState
	exited chan struct{}
	stop   sync.Once
}

// Start runs a program. The caller reads Stdout and Stderr to their end, closes them, and calls Stop.
func Start(spec Spec) (*Process, error) {
	if info, err := os.Stat(spec.Dir); err != nil || !info.IsDir() {
		return nil, problem.New(problem.FolderMissing, "The working directory %s does not exist.", spec.Dir).
			Try(`Create it, or correct "cwd".`)
	}
	path, err := Find(spec.Command, spec.Dir, spec.Env)
	if err != nil {
		return nil, err
	}
	ours, theirs, err := newPipes()
	if err != nil {
		return nil, err
	}
	cmd, group, err := startGroup(&exec.Cmd{
		Path:   path,
		Args:   append([]string{spec.Command}, spec.Args...),
		Dir:    spec.Dir,
		Env:    spec.Env,
		Stdin:  theirs.stdin,
		Stdout: theirs.stdout,
		Stderr: theirs.stderr,
	})
	theirs.close()
	if err != nil {
		ours.close()
		return nil, notStarted(path, err)
	}
	p := &Process{
		Path:   path,
		PID:    cmd.Process.Pid,
		Stdin:  ours.stdin,
		Stdout: ours.stdout,
		Stderr: ours.stderr,
		group:  group,
		exited: make(chan struct{}),
	}
	go func() {
		// Waiting takes up a thread, and Go keeps its threads for ever, but for one that is locked when its
		// goroutine ends. Without this, a window whose servers rest would keep a thread for each.
		runtime.LockOSThread()
		_ = cmd.Wait() // the state says how it ended
		p.state = cmd.ProcessState
		close(p.exited)
	}()
	if spec.Input != "" {
		_, _ = p.Stdin.WriteString(spec.Input) // it fails only if the program has ended, which the state shows
	}
	return p, nil
}

func notStarted(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return problem.New(problem.NotExecutable, "%s exists, but the interpreter on its first line does not.", path).
			Try("Check that line, and that the file has Unix line ends.")
	}
	return problem.New(problem.NotExecutable, "%s could not be started.", path).Seen(err.Error())
}

// Exited is closed when the program itself ends, whatever its children do.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// State waits for the program to end and says how it did.
func (p *Process) State() *os.ProcessState {
	<-p.exited
	return p.state
}

// Stop ends the program and its descendants, gently first, and waits for that.
func (p *Process) Stop() {
	p.stop.Do(func() {
		_ = p.Stdin.Close()
		select {
		case <-p.exited:
		case <-time.After(stdinGrace):
		}
		p.group.end(terminateGrace)
		<-p.exited
		p.EndOutput()
	})
}

// EndOutput makes reads end soon, even if a process out of reach holds the pipes.
func (p *Process) EndOutput() {
	_ = p.Stdout.SetReadDeadline(time.Now().Add(drainGrace))
	_ = p.Stderr.SetReadDeadline(time.Now().Add(drainGrace))
}

// pipeEnds are one side's ends of the three pipes between Patchbay and a program.
type pipeEnds struct{ stdin, stdout, stderr *os.File }

func newPipes() (ours, theirs pipeEnds, err error) {
	theirs.stdin, ours.stdin, err = os.Pipe()
	if err == nil {
		ours.stdout, theirs.stdout, err = os.Pipe()
	}
	if err == nil {
		ours.stderr, theirs.stderr, err = os.Pipe()
	}
	if err != nil {
		ours.close()
		theirs.close()
	}
	return ours, theirs, err
}

func (e pipeEnds) close() {
	for _, file := range []*os.File{e.stdin, e.stdout, e.stderr} {
		_ = file.Close() // closing a nil file only returns an error
	}
}
