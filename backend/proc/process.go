package proc

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"sync"
	"time"

	"patchbay/backend/problem"
)

// The steps of a stop, as in Pi: close stdin, ask, insist.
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
}

// A Process is a running program and everything that it starts.
type Process struct {
	Path   string // the program that was found
	Stdin  *os.File
	Stdout *os.File
	Stderr *os.File

	group  *group
	state  *os.ProcessState
	exited chan struct{}
	stop   sync.Once
}

// Start runs a program. The caller reads Stdout and Stderr to their end, closes
// them, and calls Stop.
func Start(spec Spec) (*Process, error) {
	if info, err := os.Stat(spec.Dir); err != nil || !info.IsDir() {
		return nil, problem.New(problem.FolderMissing, "The working directory %s does not exist.", spec.Dir).
			Try(`Create it, or correct "cwd".`)
	}
	path, err := Find(spec.Command, spec.Dir, spec.Env)
	if err != nil {
		return nil, err
	}
	var ours, theirs [3]*os.File
	defer closeAll(theirs[:])
	for i := range ours {
		if ours[i], theirs[i], err = os.Pipe(); err != nil {
			closeAll(ours[:])
			return nil, err
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]
	cmd := &exec.Cmd{
		Path: path, Args: append([]string{spec.Command}, spec.Args...), Dir: spec.Dir, Env: spec.Env,
		Stdin: theirs[0], Stdout: theirs[1], Stderr: theirs[2],
	}
	cmd, group, err := startGroup(cmd)
	if err != nil {
		closeAll(ours[:])
		if errors.Is(err, fs.ErrNotExist) {
			return nil, problem.New(problem.NotExecutable, "%s exists, but the interpreter on its first line does not.", path).
				Try("Check that line, and that the file has Unix line ends.")
		}
		return nil, problem.New(problem.NotExecutable, "%s could not be started.", path).Seen(err.Error())
	}
	p := &Process{
		Path:   path,
		Stdin:  ours[0],
		Stdout: ours[1],
		Stderr: ours[2],
		group:  group,
		exited: make(chan struct{}),
	}
	go func() {
		_ = cmd.Wait() // the state says how it ended
		p.state = cmd.ProcessState
		close(p.exited)
	}()
	return p, nil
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

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close() // a nil file only returns an error
	}
}
