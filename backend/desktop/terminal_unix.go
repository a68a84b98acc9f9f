//go:build unix

package desktop

import (
	"os"
	"runtime"
)

// fromTerminal trusts TERM, except after macOS's `open`. That passes on the terminal's variables, but has launchd
// start the bundle in the root folder.
func fromTerminal(hasTerm bool) bool {
	if runtime.GOOS != "darwin" {
		return hasTerm
	}
	folder, _ := os.Getwd()
	return hasTerm && folder != "/"
}
