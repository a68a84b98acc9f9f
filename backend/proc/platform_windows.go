package proc

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
)

// LoginEnv returns inherited: on Windows a launcher passes the user's whole environment.
func LoginEnv(_ context.Context, inherited Env) (Env, error) { return inherited, nil }

func commandInterpreter(env Env) string {
	return cmp.Or(env.Get("ComSpec"), filepath.Join(env.Get("SystemRoot"), "System32", "cmd.exe"))
}

// searchPath starts with the working directory, as Windows does.
func searchPath(env Env) []string {
	return append([]string{"."}, filepath.SplitList(env.Get("PATH"))...)
}

func programNames(path string, env Env) []string {
	var names []string
	if filepath.Ext(path) != "" {
		names = append(names, path)
	}
	for _, extension := range filepath.SplitList(cmp.Or(env.Get("PATHEXT"), ".COM;.EXE;.BAT;.CMD")) {
		names = append(names, path+extension)
	}
	return names
}

func isProgram(info fs.FileInfo) bool { return !info.IsDir() }
