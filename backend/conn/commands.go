package conn

import (
	"context"
	"strings"
	"sync"
	"time"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
)

const commandLimit = 10 * time.Second

// commandTurn is held by the one !command that is running. Pi runs them one at a time, and users rely on that: a
// vault may serve one request at a time, and two prompts cannot share a terminal.
var commandTurn = make(chan struct{}, 1)

// runCommand returns the value that a !command prints. Its time limit starts with its turn.
func runCommand(ctx context.Context, name, command, dir string, env proc.Env) (string, error) {
	select {
	case commandTurn <- struct{}{}:
		defer func() { <-commandTurn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	output, err := proc.Value(ctx, proc.Shell(command, dir, env), commandLimit)
	if err != nil {
		return "", commandFailed(name, command, err.Error())
	}
	value := strings.TrimSpace(string(output))
	if value == "" {
		return "", commandFailed(name, command, "it printed nothing")
	}
	return value, nil
}

func commandFailed(name, command, reason string) error {
	return problem.New(problem.CommandFailed, "The command for %s failed: %s.", name, reason).
		Seen(command).
		Try("Run it in a terminal; it must print the value within 10 s. For a literal !, write $!.")
}

// A CommandCache keeps what one server's !command values printed, until the server refuses them. Running one may
// ask for a password or a fingerprint, which a mere new connection is not worth. The zero value is ready to use.
type CommandCache struct {
	mu       sync.Mutex
	outputs  map[pi.Pair]string
	accepted bool // the server has worked with these outputs
}

func (c *CommandCache) lookUp(pair pi.Pair) (output string, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	output, found = c.outputs[pair]
	return output, found
}

func (c *CommandCache) keep(pair pi.Pair, output string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.outputs == nil {
		c.outputs = map[pi.Pair]string{}
	}
	c.outputs[pair] = output
}

// accept notes that the server works with the outputs.
func (c *CommandCache) accept() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.accepted = len(c.outputs) > 0
}

// refuse drops the outputs, and reports whether they once worked. If so they have probably expired, and running
// the commands again at once is worthwhile. If not, the commands would only print the same again.
func (c *CommandCache) refuse() (haveExpired bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	haveExpired = c.accepted
	c.outputs = nil
	c.accepted = false
	return haveExpired
}
