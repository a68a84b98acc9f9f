// Package conn keeps a connection to one MCP server, behaving as Pi's client does.
//
// go-sdk speaks the protocol. This package owns what lies below it (the process,
// the HTTP exchange and the raw JSON), because that is where the two clients differ.
package conn

import (
	"context"
	"math"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
)

const (
	valueCommandLimit = 10 * time.Second
	maxTimer          = math.MaxInt32 * time.Millisecond // JavaScript's
)

// A Spec is all that a connection needs.
type Spec struct {
	pi.Launch
	Agent       pi.Agent
	Dir         string // the workspace, or what stands in for it
	Environ     proc.Env
	HTTP        http.RoundTripper
	Credentials Credentials // nil if a 401 is simply a failure
	Secrets     *redact.Redactor
	Log         *logring.Ring

	Minimal bool // a stdio server inherits only the basic variables
	Elicits bool // offer elicitation, which Pi does not

	resolved bool
}

// Credentials supply the bearer token for an HTTP server.
type Credentials interface {
	// Token returns the token to send, or "".
	Token(ctx context.Context) (string, error)
	// Rejected is told that the server refused token, with its WWW-Authenticate
	// header. It returns nil if Token now has a better one.
	Rejected(ctx context.Context, token, challenge string) error
}

// Resolve expands one value, running its command if it is one.
func (s Spec) Resolve(ctx context.Context, pair pi.Pair) (string, error) {
	if command, ok := pi.ValueCommand(pair.Value); ok {
		output, err := proc.Output(ctx, proc.Shell(command, s.Dir, s.Environ), valueCommandLimit)
		value, reason := strings.TrimSpace(string(output)), "it printed nothing"
		if err != nil {
			reason = err.Error()
		} else if value != "" {
			s.Secrets.Add(value)
			s.Secrets.AddFound(redact.InValue(pair.Name, value))
			return value, nil
		}
		return "", problem.New(problem.CommandFailed, "The command for %s failed: %s.", pair.Name, reason).
			Seen(command).Try("Run it in a terminal; it must print the value within 10 s. For a literal !, write $!.")
	}
	value, unset := pi.ExpandValue(pair.Value, func(name string) string {
		s.Secrets.AddFound(redact.InValue(pair.Name, s.Environ.Get(name)))
		return s.Environ.Get(name)
	})
	if len(unset) > 0 {
		if s.Secrets.Text(pair.Value) != pair.Value {
			unset = []string{redact.Mask} // the "variable" is the tail of a password that holds a $
		}
		return "", problem.New(problem.VariableUnset, "%s needs the variable %s, which is unset or empty.", pair.Name, strings.Join(unset, " and ")).
			Try("Export it in your shell's start-up file, then restart Patchbay. For a literal $, write $$.")
	}
	s.Secrets.AddFound(redact.InValue(pair.Name, value))
	return value, nil
}

// resolve expands env or headers once, so that a retry does not run a !command again.
func (s Spec) resolve(ctx context.Context) (Spec, error) {
	if s.resolved {
		return s, nil
	}
	if s.StrayURL {
		return s, problem.New(problem.EntryInvalid, `The entry has a "url" that is no address, and Pi tries that instead of the command.`).
			Try(`Remove "url".`)
	}
	if s.Timeout > maxTimer {
		return s, problem.New(problem.Timeout, "The timeout is too long for Pi's timer, which then gives up at once.").
			Try("Give it in seconds, and under 24 days.")
	}
	pairs := &s.Env
	if s.IsHTTP() {
		pairs = &s.Headers
	}
	expanded := make([]pi.Pair, len(*pairs))
	for i, pair := range *pairs {
		value, err := s.Resolve(ctx, pair)
		if err == nil && s.IsHTTP() {
			err = pi.CheckHeader(pair.Name, value)
		}
		if err != nil {
			return s, err
		}
		expanded[i] = pi.Pair{Name: pair.Name, Value: value}
	}
	*pairs, s.resolved = expanded, true
	return s, nil
}

func (s Spec) process() proc.Spec {
	process := proc.Spec{Command: s.Agent.ExpandHome(s.Command), Dir: s.Agent.ExpandHome(s.Cwd), Env: s.Environ.With()}
	if !filepath.IsAbs(process.Dir) {
		process.Dir = filepath.Join(s.Dir, process.Dir)
	}
	for _, arg := range s.Args {
		process.Args = append(process.Args, s.Agent.ExpandHome(arg))
	}
	if s.Minimal {
		process.Env = s.Environ.Only(
			"HOME",
			"LOGNAME",
			"PATH",
			"SHELL",
			"TERM",
			"USER",
			"SystemRoot",
			"PATHEXT",
			"USERPROFILE",
		)
	}
	for _, pair := range s.Env {
		process.Env = append(process.Env, pair.Name+"="+pair.Value)
	}
	return process
}

// NeedsWorkspace reports whether a server's command or folder is relative to the workspace.
func NeedsWorkspace(agent pi.Agent, launch pi.Launch) bool {
	if launch.IsHTTP() || filepath.IsAbs(agent.ExpandHome(launch.Cwd)) {
		return false
	}
	command := agent.ExpandHome(launch.Command)
	program, _, _ := strings.Cut(command, " ")
	return launch.Cwd != "" || (!filepath.IsAbs(command) && strings.ContainsAny(program, `/\`))
}
