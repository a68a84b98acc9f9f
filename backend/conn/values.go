package conn

import (
	"context"
	"math"
	"time"

	"patchbay/backend/keychain"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
)

const maxTimer = math.MaxInt32 * time.Millisecond // JavaScript's

// Resolve expands one value, running its command if it is one.
func (s Spec) Resolve(ctx context.Context, pair pi.Pair) (string, error) {
	command, ok := pi.ValueCommand(pair.Value)
	if !ok {
		return s.expandVariables(pair)
	}
	value, err := runCommand(ctx, pair.Name, command, s.dirFrom(s.CommandDir), s.Environ)
	if key, ok := keychain.Parse(pair.Value); ok && problem.Is(err, problem.CommandFailed) {
		if cause := (keychain.Keychain{Store: s.Keychain, Env: s.Environ}).Checker()(key); cause != nil {
			return "", cause
		}
	}
	s.Secrets.Add(value)
	s.Secrets.AddFound(redact.InValue(pair.Name, value))
	return value, err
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
	return "", redact.VariableUnset(pair, unset)
}

// values returns the headers of an HTTP server or the env of a program, expanded.
func (s Spec) values(ctx context.Context) ([]pi.Pair, error) {
	pairs := s.Env
	if s.IsHTTP() {
		pairs = s.Headers
	}
	var expanded []pi.Pair
	for _, pair := range pairs {
		value, err := s.resolveCached(ctx, pair)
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

func (s Spec) resolveCached(ctx context.Context, pair pi.Pair) (string, error) {
	if output, found := s.Commands.lookUp(pair); found {
		return output, nil
	}
	value, err := s.Resolve(ctx, pair)
	// The keychain answers at once, and the key under a name can be replaced at any time.
	if _, isKey := keychain.Parse(pair.Value); err == nil && isCommand(pair) && !isKey {
		s.Commands.keep(pair, value)
	}
	return value, err
}

func isCommand(pair pi.Pair) bool {
	_, ok := pi.ValueCommand(pair.Value)
	return ok
}

// withCache returns a spec that has a CommandCache.
func (s Spec) withCache() Spec {
	if s.Commands == nil {
		s.Commands = &CommandCache{}
	}
	return s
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
