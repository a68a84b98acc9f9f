// Package proc starts programs so that none of them outlives Patchbay.
package proc

import (
	"runtime"
	"slices"
	"strings"
)

// An Env is a list of NAME=value entries in which the last of a name counts.
type Env []string

// Get returns a variable's value, or "".
func (e Env) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Lookup returns a variable's value, and whether it is set, even if to "".
func (e Env) Lookup(name string) (value string, isSet bool) {
	for _, entry := range slices.Backward(e) {
		if key, value, _ := strings.Cut(entry, "="); sameVariable(key, name) {
			return value, true
		}
	}
	return "", false
}

func sameVariable(a, b string) bool {
	return a == b || (runtime.GOOS == "windows" && strings.EqualFold(a, b))
}

// With returns a copy with more entries.
func (e Env) With(entries ...string) Env { return slices.Concat(e, entries) }

// Only returns a copy with just the named variables.
func (e Env) Only(names ...string) Env {
	kept := Env{}
	for _, name := range names {
		if value := e.Get(name); value != "" {
			kept = append(kept, name+"="+value)
		}
	}
	return kept
}
