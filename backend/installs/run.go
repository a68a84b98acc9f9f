// Package installs keeps npm packages under Pi's agent folder. It installs them with the user's own npm, asks
// registries for versions, and clears the installs that nothing needs.
package installs

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"patchbay/backend/launcher"
	"patchbay/backend/proc"
)

const maxOutput = 4 << 20

// A Source is how a server's runner gets packages: the same program's folder, options and variables.
type Source struct {
	Package launcher.Package // a runner's line, not an install's
	Server  proc.Spec        // the folder and the variables with which the server runs
	Expand  func(word string) string
}

// sibling returns the spec that runs the program beside the runner, such as the npm of this npx, or else the
// one on PATH. The runner's own options come first, so that args win.
func (s Source) sibling(name string, command []string, args ...string) proc.Spec {
	spec := proc.Spec{Command: name, Args: command, Dir: s.Server.Dir, Env: s.Server.Env}
	if runner, err := proc.Find(s.Expand(s.Package.Tool), spec.Dir, spec.Env); err == nil {
		if beside, err := proc.Find(filepath.Join(filepath.Dir(runner), name), spec.Dir, spec.Env); err == nil {
			spec.Command = beside
		}
	}
	for _, option := range s.Package.Options {
		spec.Args = append(spec.Args, s.Expand(option))
	}
	spec.Args = append(spec.Args, args...)
	return spec
}

type output struct {
	stdout, stderr string
	succeeded      bool
}

// run returns what a program printed. It fails only if the program did not start, or ctx ended.
func run(ctx context.Context, spec proc.Spec) (output, error) {
	process, err := proc.Start(spec)
	if err != nil {
		return output{}, err
	}
	_ = process.Stdin.Close()
	var printed output
	var reading sync.WaitGroup
	reading.Go(func() { printed.stdout = readAll(process.Stdout) })
	reading.Go(func() { printed.stderr = readAll(process.Stderr) })
	select {
	case <-process.Exited():
	case <-ctx.Done():
	}
	process.Stop()
	reading.Wait()
	printed.succeeded = process.State().Success()
	return printed, ctx.Err()
}

func readAll(pipe *os.File) string {
	defer pipe.Close()
	content, _ := io.ReadAll(io.LimitReader(pipe, maxOutput))
	_, _ = io.Copy(io.Discard, pipe)
	return string(content)
}

// lastLines returns the end of a program's output, where it says why it failed.
func lastLines(text string) string {
	const most = 8
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-most):], "\n")
}
