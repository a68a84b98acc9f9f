//go:build unix

package proc

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const loginShellLimit = 10 * time.Second

// Shell returns the spec that runs a !command value, as Pi does.
func Shell(command, dir string, env Env) Spec {
	return Spec{Command: "/bin/sh", Args: []string{"-c", command}, Dir: dir, Env: env}
}

// LoginEnv returns the environment that a terminal would have. A desktop
// launcher skips the shell's start-up files, where PATH and tokens are set.
func LoginEnv(ctx context.Context, inherited Env) (Env, error) {
	marker := rand.Text() // start-up files may print anything around it
	output, err := Output(ctx, Spec{
		Command: cmp.Or(inherited.Get("SHELL"), "/bin/sh"),
		Args:    []string{"-i", "-l", "-c", "printf " + marker + "; /usr/bin/env -0; printf " + marker},
		Dir:     cmp.Or(inherited.Get("HOME"), "/"),
		Env:     inherited,
	}, loginShellLimit)
	parts := bytes.Split(output, []byte(marker))
	if len(parts) < 3 {
		return inherited, cmp.Or(err, errors.New("it printed no environment"))
	}
	env := Env(strings.Split(strings.TrimSuffix(string(parts[1]), "\x00"), "\x00"))
	return env.With("PATH=" + joinedPath(env, inherited)), nil
}

// joinedPath returns the shell's PATH followed by the desktop's other folders, which some systems' profiles drop.
func joinedPath(shell, desktop Env) string {
	folders := searchPath(shell)
	for _, folder := range searchPath(desktop) {
		if !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return strings.Join(folders, ":")
}

func searchPath(env Env) []string {
	return filepath.SplitList(cmp.Or(env.Get("PATH"), "/usr/bin:/bin"))
}

func programNames(path string, _ Env) []string { return []string{path} }

func isProgram(info fs.FileInfo) bool { return info.Mode().IsRegular() && info.Mode()&0o111 != 0 }
