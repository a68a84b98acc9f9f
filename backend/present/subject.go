package present

import (
	"path/filepath"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
)

// Subject says in few words what a server is: its host, or its command line without the folders of its programs.
// The launch must be masked already.
func Subject(launch pi.Launch, mask func(string) string) string {
	if launch.IsHTTP() {
		return mask(hostOf(launch.URL))
	}
	short := pi.Launch{Command: launch.Command}
	if !strings.Contains(launch.Command, " ") { // else it may be a whole command line, written in the wrong field
		short.Command = withoutFolders(launch.Command)
	}
	for _, arg := range launch.Args {
		if isInPackage(arg) {
			arg = piprobe.ExtensionName(arg)
		}
		short.Args = append(short.Args, arg)
	}
	return Target(short, mask)
}

// hostOf takes a masked URL, which may no longer parse.
func hostOf(url string) string {
	_, rest, _ := strings.Cut(url, "//")
	authority, _, _ := strings.Cut(strings.NewReplacer("?", "/", "#", "/").Replace(rest), "/")
	return authority[strings.LastIndexByte(authority, '@')+1:]
}

func withoutFolders(program string) string {
	if filepath.IsAbs(program) || strings.HasPrefix(program, "~") {
		return filepath.Base(program)
	}
	return program
}

func isInPackage(arg string) bool {
	return !strings.HasPrefix(arg, "-") && strings.Contains(filepath.ToSlash(arg), "/node_modules/")
}
