package proc

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// valueGrace is how long a !command that was asked to stop has before it is killed.
const valueGrace = 500 * time.Millisecond

// Value runs the shell command of a !command value as Pi does, and returns what it printed.
//
// Unlike every other program that Patchbay starts, it may ask on the user's terminal, and what it leaves running is
// left alone: password managers start agents that are meant to stay. Its output ends only when all who hold it have
// closed it, so a helper that keeps the output open makes the command run past its limit.
func Value(ctx context.Context, shell Spec, limit time.Duration) ([]byte, error) {
	path, err := Find(shell.Command, shell.Dir, shell.Env)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it ran for more than %v", limit))
	defer cancel()
	cmd := exec.CommandContext(ctx, path, shell.Args...)
	cmd.Dir = shell.Dir
	cmd.Env = shell.Env
	cmd.WaitDelay = valueGrace
	if shell.Input != "" {
		cmd.Stdin = strings.NewReader(shell.Input)
	}
	if err := prepareValue(cmd); err != nil {
		return nil, err
	}
	output, err := startPiped(cmd)
	if err != nil {
		return nil, err
	}
	defer output.Close()

	printed := make(chan []byte, 1)
	go func() {
		text, _ := io.ReadAll(io.LimitReader(output, maxOutput)) // an error ends the output, as the end does
		printed <- text
	}()
	err = cmd.Wait()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("it ended with %v", cmd.ProcessState)
	}
	select {
	case text := <-printed:
		return text, nil
	case <-ctx.Done():
		return nil, fmt.Errorf("%w, because a program that it started still holds its output", context.Cause(ctx))
	}
}

// startPiped starts a command and returns its output. Unlike cmd.StdoutPipe's, it can be read after cmd.Wait.
func startPiped(cmd *exec.Cmd) (*os.File, error) {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	cmd.Stdout = theirs
	if err := cmd.Start(); err != nil {
		_ = ours.Close()
		return nil, err
	}
	return ours, nil
}
