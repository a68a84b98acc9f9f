package launcher

import (
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// An entry starts an install by the link that npm makes for a program, as npx itself does:
//
//	<agent folder>/mcp-packages/<name>@<version>/node_modules/.bin/<program>
//
// So the command alone says what to install again, even on another machine. The slash of a scope is written as +.
const (
	shelfName    = "mcp-packages"
	programsPath = "node_modules/.bin"
)

// Shelf returns the folder that holds the installs.
func Shelf(agent pi.Agent) string { return filepath.Join(agent.Dir, shelfName) }

// Folder returns the folder of one install.
func Folder(agent pi.Agent, name, version string) string {
	return filepath.Join(Shelf(agent), strings.ReplaceAll(name, "/", "+")+"@"+version)
}

// ReadFolderName returns the package that an install's folder is named for.
func ReadFolderName(folder string) (name, version string, ok bool) {
	name, version = splitNPMSpec(folder)
	name = strings.ReplaceAll(name, "+", "/")
	return name, version, isNPMName(name) && IsNPMVersion(version)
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
	name, version, ok := ReadFolderName(folder)
	return Package{
		Runner:  view.NPX,
		Name:    name,
		Wanted:  version,
		Program: strings.TrimSuffix(program, ".cmd"),
		Pinning: view.Installed,
		line:    line,
		argsAt:  1,
	}, ok && isMadeOf(program, "._-")
}

// ThroughNPX returns the words that run an install's program through npx, at a version or, given "", at any.
func (p Package) ThroughNPX(version string) Line {
	spec := p.Name
	if version != "" {
		spec += "@" + version
	}
	if p.Program == path.Base(p.Name) {
		return Line{"npx", "-y", spec}
	}
	return Line{"npx", "-y", "--package", spec, p.Program}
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
