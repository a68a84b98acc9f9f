// Package launcher reads which package an entry runs, through npx or uvx or from an install, and writes the command
// lines that pin it. It is pure.
package launcher

import (
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// A Line is a command and its arguments.
type Line []string

// LineOf returns the command line of a launch.
func LineOf(launch pi.Launch) Line { return slices.Concat(Line{launch.Command}, launch.Args) }

// In returns a launch that has this command line instead of its own.
func (l Line) In(launch pi.Launch) pi.Launch {
	launch.Command = l[0]
	launch.Args = l[1:]
	return launch
}

// InEntry returns a copy of an entry that has this command line instead of its own.
func (l Line) InEntry(entry any) *jsonedit.Object {
	changed := jsonedit.AsObject(entry).Clone().Set("command", l[0])
	if len(l) > 1 || changed.Has("args") {
		changed.Set("args", jsonedit.List(l[1:]))
	}
	return changed
}

// A Package is what a command line runs.
type Package struct {
	Runner  view.PackageRunner
	Name    string
	Wanted  string   // the version, range or tag as written, if any
	Program string   // which of the package's programs, if the line names one
	Tool    string   // npx or uvx as written; "" for an install
	Options []string // those of the runner that say where packages come from
	Mark    string   // stands for npx's options, also in the name of an install that was made with them; "" for none
	Pinning view.Pinning

	line     Line
	specAt   int    // the word that names the package
	specStem string // that word without its version
	joiner   string // what stands between the stem and a version
	argsAt   int    // the first of the server's own arguments
}

// Read returns the package that a launch runs, or why it cannot be pinned.
func Read(launch pi.Launch) (Package, *problem.Problem) {
	if launch.IsHTTP() {
		return Package{}, cannotPin("It runs elsewhere, so there is nothing to install.")
	}
	return ReadLine(LineOf(launch))
}

// ReadEntry is Read for an entry as it is written, valid or not.
func ReadEntry(entry any) (Package, *problem.Problem) {
	object := jsonedit.AsObject(entry)
	return Read(pi.Launch{Command: object.Text("command"), Args: object.Texts("args"), URL: object.Text("url")})
}

// ReadLine is Read for a command line alone.
func ReadLine(line Line) (Package, *problem.Problem) {
	if installed, ok := readInstalled(line); ok {
		return installed, nil
	}
	at := 0
	if len(line) > 2 && programName(line[0]) == "cmd" && strings.EqualFold(line[1], "/c") {
		at = 2 // other clients need this on Windows
	}
	switch program := programName(line[at]); {
	case program == "npx":
		return readNPX(line, at)
	case program == "uvx":
		return readUVX(line, at, at+1)
	case program == "uv" && len(line) > at+2 && line[at+1] == "tool" && line[at+2] == "run":
		return readUVX(line, at, at+3)
	case program == "docker" || program == "podman":
		return Package{}, cannotPin("It runs a container. Give its image a version tag or a digest instead.")
	}
	return Package{}, cannotPin("It is not started through npx or uvx.")
}

func cannotPin(format string, args ...any) *problem.Problem {
	return problem.New(problem.CannotPin, format, args...)
}

// programName returns a command without its folder and its Windows ending.
func programName(command string) string {
	name := strings.ToLower(command[strings.LastIndexAny(command, `/\`)+1:])
	return strings.TrimSuffix(strings.TrimSuffix(name, ".cmd"), ".exe")
}

// Version returns the exact version that the line runs, or "" if its runner chooses one.
func (p Package) Version() string {
	if p.Pinning == view.Floating {
		return ""
	}
	return p.Wanted
}

// Head returns the words before the server's own arguments.
func (p Package) Head() Line { return slices.Clone(p.line[:p.argsAt]) }

// Args returns the server's own arguments.
func (p Package) Args() []string { return slices.Clone(p.line[p.argsAt:]) }

// At returns the line of a runner with an exact version or, given "", with none.
func (p Package) At(version string) Line {
	line := slices.Clone(p.line)
	line[p.specAt] = p.specStem
	if version != "" {
		line[p.specAt] += p.joiner + version
	}
	return line
}

// Like returns the line of a runner, asking for the package as another line does.
func (p Package) Like(other Package) Line {
	line := slices.Clone(p.line)
	line[p.specAt] = p.specStem + strings.TrimPrefix(other.line[other.specAt], other.specStem)
	return line
}

// Range returns the range of versions that a runner's line keeps to, or "" if it asks for one version, a tag or any.
func (p Package) Range() string {
	if p.Pinning != view.Floating || p.Wanted == p.Channel() {
		return ""
	}
	return p.Wanted
}

// From returns the line of a runner with a range that starts at a version.
func (p Package) From(version string) Line {
	line := p.At("")
	if p.Runner == view.UVX {
		line[p.specAt] += ">=" + version
	} else {
		line[p.specAt] += "@^" + version
	}
	return line
}

// An option is one of a runner's, with its value if it takes one.
type option struct {
	name, value string
	words       []string
	valueAt     int    // the word that holds the value
	valueStem   string // what stands before the value in that word
}

// readOptions returns the options that start at a word, and the first word after them.
func readOptions(line Line, at int, takesValue func(name string) bool) (options []option, next int) {
	for at < len(line) && strings.HasPrefix(line[at], "-") {
		if line[at] == "--" {
			return options, at + 1
		}
		name, value, isJoined := strings.Cut(line[at], "=")
		read := option{name: name, value: value, valueAt: at, valueStem: name + "="}
		if !isJoined && takesValue(name) && at+1 < len(line) {
			read = option{name: name, value: line[at+1], valueAt: at + 1}
		}
		read.words = line[at : read.valueAt+1]
		options = append(options, read)
		at = read.valueAt + 1
	}
	return options, at
}

// isMadeOf reports whether a text is not empty, and has only ASCII letters, digits and some other characters.
func isMadeOf(text, others string) bool {
	return text != "" && !strings.ContainsFunc(text, func(char rune) bool { return !isAllowed(char, others) })
}

func isAllowed(char rune, others string) bool {
	isLetter := (char >= 'a' && char <= 'z') || (char >= 'A' && char <= 'Z')
	return isLetter || (char >= '0' && char <= '9') || strings.ContainsRune(others, char)
}
