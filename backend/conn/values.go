package conn

import (
	"context"
	"math"
	"strings"
	"time"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
)

const (
	valueCommandLimit = 10 * time.Second
	maxTimer          = math.MaxInt32 * time.Millisecond // JavaScript's
)

// Resolve expands one value, running its command if it is one.
func (s Spec) Resolve(ctx context.Context, pair pi.Pair) (string, error) {
	command, isCommand := pi.ValueCommand(pair.Value)
	if !isCommand {
		return s.expandVariables(pair)
	}
	output, err := proc.Output(ctx, proc.Shell(command, s.Dir, s.Environ), valueCommandLimit)
	if err != nil {
		return "", commandFailed(pair.Name, command, err.Error())
	}
	value := strings.TrimSpace(string(output))
	if value == "" {
		return "", commandFailed(pair.Name, command, "it printed nothing")
	}
	s.Secrets.Add(value)
	s.Secrets.AddFound(redact.InValue(pair.Name, value))
	return value, nil
}

func commandFailed(name, command, reason string) error {
	return problem.New(problem.CommandFailed, "The command for %s failed: %s.", name, reason).
		Seen(command).
		Try("Run it in a terminal; it must print the value within 10 s. For a literal !, write $!.")
}

func (s Spec) expandVariables(pair pi.Pair) (string, error) {
	value, unset := pi.ExpandValue(pair.Value, func(name string) string {
		s.Secrets.AddFound(redact.InValue(pair.Name, s.Environ.Get(name)))
		return s.Environ.Get(name)
	})
	if len(unset) == 0 {
		s.Secrets.AddFound(redact.InValue(pair.Name, value))
		return value, nil
	}
	names := strings.Join(unset, " and ")
	if s.Secrets.Text(pair.Value) != pair.Value {
		names = redact.Mask // what looks like a variable is the tail of a password that holds a $
	}
	const cause = "%s needs the variable %s, which is unset or empty."
	return "", problem.New(problem.VariableUnset, cause, pair.Name, names).
		Try("Export it in your shell's start-up file, then restart Patchbay. For a literal $, write $$.")
}

// resolve expands env or headers once, so that a retry does not run a !command again.
func (s Spec) resolve(ctx context.Context) (Spec, error) {
	if s.resolved {
		return s, nil
	}
	err := s.checkLaunch()
	if err != nil {
		return s, err
	}
	if s.IsHTTP() {
		s.Headers, err = s.resolveAll(ctx, s.Headers)
	} else {
		s.Env, err = s.resolveAll(ctx, s.Env)
	}
	s.resolved = err == nil
	return s, err
}

func (s Spec) resolveAll(ctx context.Context, pairs []pi.Pair) ([]pi.Pair, error) {
	var expanded []pi.Pair
	for _, pair := range pairs {
		value, err := s.Resolve(ctx, pair)
		if err == nil && s.IsHTTP() {
			err = pi.CheckHeader(pair.Name, value)
		}
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, pi.Pair{Name: pair.Name, Value: value})
	}
	return expanded, nil
}

// checkLaunch fails on an entry that Pi loads but can never connect to.
func (s Spec) checkLaunch() error {
	if s.StrayURL {
		const cause = `The entry has a "url" that is no address, and Pi tries that instead of the command.`
		return problem.New(problem.EntryInvalid, cause).Try(`Remove "url".`)
	}
	if s.Timeout > maxTimer {
		return problem.New(problem.Timeout, "The timeout is too long for Pi's timer, which then gives up at once.").
			Try("Give it in seconds, and under 24 days.")
	}
	return nil
}
