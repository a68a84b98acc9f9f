package proc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/problem"
)

// Find returns the program that command names, looking on env's PATH, not
// Patchbay's own. Relative paths start from dir.
func Find(command, dir string, env Env) (string, error) {
	if command == "" {
		return "", problem.New(problem.ProgramNotFound, "The command is empty.").Try("Enter the program to run.")
	}
	hasFolder := filepath.Base(command) != command
	folders := []string{""}
	if !hasFolder {
		folders = searchPath(env)
	}
	var unusable string
	for _, folder := range folders {
		path := filepath.Join(folder, command)
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		for _, candidate := range programNames(path, env) {
			info, err := os.Stat(candidate)
			if err == nil && isProgram(info) {
				return candidate, nil
			}
			if err == nil && (hasFolder || !info.IsDir()) {
				unusable = candidate
			}
		}
	}
	if unusable != "" {
		return "", problem.New(problem.NotExecutable, "%s is not executable.", unusable).
			Try("Make it executable, or name its interpreter as the command.")
	}
	if words := strings.Fields(command); len(words) > 1 {
		if _, err := Find(words[0], dir, env); err == nil || filepath.Base(words[0]) == words[0] {
			joined := problem.New(problem.ArgumentsInCommand, "The command holds its arguments too, and Pi looks for one program with that whole name.").
				Seen(command)
			if strings.Contains(words[0], "=") || slices.Contains(words, "&&") {
				return "", joined.Try(
					`Pi uses no shell. Put variables in "env", the folder in "cwd", and the program's arguments in "args".`,
				)
			}
			return "", joined.Try(`Keep %q as the command and move the rest to "args".`, words[0])
		}
	}
	missing := problem.New(problem.ProgramNotFound, "The program %q was not found.", command).
		Try("Install it, or give its full path.")
	if hasFolder {
		return "", missing.Seen("Working directory: " + dir)
	}
	return "", missing.Seen("PATH searched: " + env.Get("PATH"))
}
