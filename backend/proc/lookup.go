package proc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/problem"
)

// Find returns the program that command names, looking on env's PATH, not Patchbay's own.
// Relative paths start from dir.
func Find(command, dir string, env Env) (string, error) {
	if command == "" {
		return "", problem.New(problem.ProgramNotFound, "The command is empty.").Try("Enter the program to run.")
	}
	var notExecutable string
	for _, path := range candidates(command, dir, env) {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		if isProgram(info) {
			return path, nil
		}
		if hasFolder(command) || !info.IsDir() { // a folder of that name on PATH is not what the user meant
			notExecutable = path
		}
	}
	if notExecutable != "" {
		return "", problem.New(problem.NotExecutable, "%s is not executable.", notExecutable).
			Try("Make it executable, or name its interpreter as the command.")
	}
	if isCommandLine(command, dir, env) {
		return "", argumentsInCommand(command)
	}
	missing := problem.New(problem.ProgramNotFound, "The program %q was not found.", command).
		Try("Install it, or give its full path.")
	if hasFolder(command) {
		return "", missing.Seen("Working directory: " + dir)
	}
	return "", missing.Seen("PATH searched: " + env.Get("PATH"))
}

func hasFolder(command string) bool { return filepath.Base(command) != command }

// candidates returns the files that a command could mean, in the order in which they are tried.
func candidates(command, dir string, env Env) (paths []string) {
	folders := []string{""}
	if !hasFolder(command) {
		folders = searchPath(env)
	}
	for _, folder := range folders {
		path := filepath.Join(folder, command)
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		paths = append(paths, programNames(path, env)...)
	}
	return paths
}

// isCommandLine tells a program followed by its arguments from a path with a space in it.
func isCommandLine(command, dir string, env Env) bool {
	words := strings.Fields(command)
	if len(words) < 2 {
		return false
	}
	if !hasFolder(words[0]) {
		return true
	}
	_, err := Find(words[0], dir, env)
	return err == nil
}

func argumentsInCommand(command string) error {
	fault := problem.New(
		problem.ArgumentsInCommand,
		"The command holds its arguments too, and Pi looks for one program with that whole name.",
	).Seen(command)
	words := strings.Fields(command)
	if strings.Contains(words[0], "=") || slices.Contains(words, "&&") {
		return fault.Try(
			`Pi uses no shell. Put variables in "env", the folder in "cwd", and the program's arguments in "args".`,
		)
	}
	return fault.Try(`Keep %q as the command and move the rest to "args".`, words[0])
}
