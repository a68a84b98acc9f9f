package launcher

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// An entry starts an install by the link that npm makes for a program, as npx itself does:
//
//	<agent folder>/mcp-packages/<name>@<version>/node_modules/.bin/<program>
//
// So the command alone says what to install again, even on another machine. The slash of a scope is written as +.
//
// If npx had options, such as a registry, the version is followed by _ and a mark made from them. The mark goes
// wherever the entry goes, so it always shows when options are missing. It also keeps apart two registries' packages
// of one name.
const (
	shelfName    = "mcp-packages"
	programsPath = "node_modules/.bin"
	markBytes    = 4
)

func markOf(options []string) string {
	if len(options) == 0 {
		return ""
	}
	sum := sha256.Sum256([]byte(strings.Join(options, "\x00")))
	return hex.EncodeToString(sum[:markBytes])
}

// Shelf returns the folder that holds the installs.
func Shelf(agent pi.Agent) string { return filepath.Join(agent.Dir, shelfName) }

// Folder returns the folder for one version of a runner's package.
func Folder(agent pi.Agent, pkg Package, version string) string {
	name := strings.ReplaceAll(pkg.Name, "/", "+") + "@" + version
	if pkg.Mark != "" {
		name += "_" + pkg.Mark
	}
	return filepath.Join(Shelf(agent), name)
}

// ReadFolderName returns the package that an install's folder is named for.
func ReadFolderName(folder string) (installed Package, ok bool) {
	name, wanted := splitNPMSpec(folder)
	version, mark, isMarked := strings.Cut(wanted, "_")
	installed = Package{
		Runner:  view.NPX,
		Name:    strings.ReplaceAll(name, "+", "/"),
		Wanted:  version,
		Mark:    mark,
		Pinning: view.Installed,
	}
	_, err := hex.DecodeString(mark)
	isMarkSound := !isMarked || (err == nil && len(mark) == hex.EncodedLen(markBytes))
	return installed, isNPMName(installed.Name) && IsNPMVersion(version) && isMarkSound
}

// Command returns the command that starts a program of an install. It is written from ~ where it can be,
// so that an mcp.json can be shared between machines.
func Command(agent pi.Agent, folder, program string) string {
	command := filepath.Join(folder, programsPath, program)
	if runtime.GOOS == "windows" {
		command += ".cmd"
	}
	if inHome, err := filepath.Rel(agent.Home, command); err == nil && filepath.IsLocal(inHome) {
		return "~/" + filepath.ToSlash(inHome)
	}
	return command
}

func readInstalled(line Line) (Package, bool) {
	_, inShelf, _ := strings.Cut(strings.ReplaceAll(line[0], `\`, "/"), "/"+shelfName+"/")
	folder, program, _ := strings.Cut(inShelf, "/"+programsPath+"/")
	installed, ok := ReadFolderName(folder)
	installed.Program = strings.TrimSuffix(program, ".cmd")
	installed.line = line
	installed.argsAt = 1
	return installed, ok && isMadeOf(program, "._-")
}

// IsInstallOf reports whether a package is an install that pinning a runner's line could have given.
func (p Package) IsInstallOf(asked Package) bool {
	isSamePackage := p.Runner == asked.Runner && p.Name == asked.Name && p.Mark == asked.Mark
	isSameProgram := asked.Program == "" || asked.Program == p.Program
	isSameVersion := asked.Pinning == view.Floating || asked.Wanted == p.Wanted
	return p.Pinning == view.Installed && isSamePackage && isSameProgram && isSameVersion
}

// ThroughNPX returns the words that run an install's program through npx, at a version or, given "", at any.
func (p Package) ThroughNPX(version string, options []string) Line {
	spec := p.Name
	if version != "" {
		spec += "@" + version
	}
	line := slices.Concat(Line{"npx", "-y"}, options)
	if p.Program == path.Base(p.Name) {
		return append(line, spec)
	}
	return append(line, "--package", spec, p.Program)
}

// WithoutInstall returns an entry that asks npx, with some options, for the version that it has installed.
// Any other entry is returned as it is.
func WithoutInstall(entry any, options []string) *jsonedit.Object {
	installed, _ := ReadEntry(entry)
	if installed.Pinning != view.Installed {
		return jsonedit.AsObject(entry)
	}
	return slices.Concat(installed.ThroughNPX(installed.Wanted, options), installed.Args()).InEntry(entry)
}

// Explain returns why a launch failed. For an install, a program that is not found means that the install has gone.
func Explain(launch pi.Launch, failure *problem.Problem) *problem.Problem {
	if failure.Code != problem.ProgramNotFound {
		return failure
	}
	installed, ok := readInstalled(LineOf(launch))
	if !ok {
		return failure
	}
	return problem.New(problem.InstallMissing, "The install of %s %s is missing.", installed.Name, installed.Wanted).
		Seen(launch.Command).
		Try("Reinstall it, or unpin the server.")
}
