package proc

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const gitLimit = 5 * time.Second

// interpreterFlags make cmd.exe run the one argument that follows, as it is.
var interpreterFlags = []string{"/d", "/s", "/c"}

// Shell returns the spec that runs a !command value in the shell that Pi would choose.
func Shell(command, dir string, env Env) Spec {
	spec := Spec{Command: findBash(dir, env), Dir: dir, Env: env}
	switch {
	case spec.Command == "":
		spec.Command = commandInterpreter(env)
		spec.Args = append(slices.Clone(interpreterFlags), command)
	case isWSLLauncher(spec.Command, env): // it would expand the variables in an argument before bash sees them
		spec.Args = []string{"-s"}
		spec.Input = command
	default:
		spec.Args = []string{"-c", command}
	}
	return spec
}

// findBash returns Git's bash, or else any on PATH, or else "". Git's comes first because the one on PATH is usually
// WSL's, which sees neither Windows's programs nor its variables.
func findBash(dir string, env Env) string {
	for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)"} {
		if folder := env.Get(variable); folder != "" {
			if bash := bashOfGit(filepath.Join(folder, "Git"), env); bash != "" {
				return bash
			}
		}
	}
	if folder := gitFolder(dir, env); folder != "" {
		if bash := bashOfGit(folder, env); bash != "" {
			return bash
		}
	}
	bash, _ := Find("bash.exe", dir, env)
	return bash
}

// bashOfGit returns the bash of an installation of Git, or "". That in bin sets up PATH, unlike that in usr\bin.
func bashOfGit(folder string, env Env) string {
	bash, _ := Find(filepath.Join(folder, "bin", "bash.exe"), folder, env)
	return bash
}

// gitFolder asks the git on PATH where it is installed. It returns "" without one, or for one older than 2.47.
func gitFolder(dir string, env Env) string {
	const shellInFolder = `\usr\bin\sh.exe`
	ask := Spec{Command: "git.exe", Args: []string{"var", "GIT_SHELL_PATH"}, Dir: dir, Env: env}
	output, err := Output(context.Background(), ask, gitLimit)
	shell := filepath.Clean(strings.TrimSpace(string(output)))
	if err != nil || !strings.HasSuffix(strings.ToLower(shell), shellInFolder) {
		return ""
	}
	return shell[:len(shell)-len(shellInFolder)]
}

func isWSLLauncher(bash string, env Env) bool {
	return slices.ContainsFunc([]string{"System32", "Sysnative"}, func(folder string) bool {
		return strings.EqualFold(bash, filepath.Join(env.Get("SystemRoot"), folder, "bash.exe"))
	})
}
