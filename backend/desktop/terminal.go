package desktop

import (
	"os"
	"slices"
)

// FromTerminal reports whether Patchbay was started from a terminal, so that its current folder and its environment
// are the ones that the user means.
func FromTerminal() bool {
	// Terminals set TERM. Desktops leave it unset, or as the system's console had it.
	hasTerm := !slices.Contains([]string{"", "dumb", "linux"}, os.Getenv("TERM"))
	return fromTerminal(hasTerm)
}
