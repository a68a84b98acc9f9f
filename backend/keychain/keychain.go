package keychain

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
)

// commandLimit is how long Pi waits for a !command.
const commandLimit = 10 * time.Second

// A Keychain is a store, with the environment in which Pi will ask it for keys.
type Keychain struct {
	Store
	Env proc.Env
}

// Helper returns the absolute path of the program that prints keys, so that Pi finds it whatever its PATH.
// A link on PATH is preferred to the file that it leads to, since package managers move that file on each upgrade.
func (k Keychain) Helper() (string, error) {
	self, _ := os.Executable() // without it, PATH alone decides
	return findHelper(self, k.Env)
}

func findHelper(self string, env proc.Env) (string, error) {
	const name = "patchbay-cli"
	var onPath []string
	for _, folder := range filepath.SplitList(env.Get("PATH")) {
		if program, ok := programAt(filepath.Join(folder, name), env); ok {
			onPath = append(onPath, program)
		}
	}
	own, ok := programAt(filepath.Join(filepath.Dir(self), name), env)
	if !ok && isHelper(self) {
		own, ok = self, true // the window's program has the commands too
	}
	if link := slices.IndexFunc(onPath, func(program string) bool { return isSameFile(program, own) }); link >= 0 {
		return onPath[link], nil
	}
	if ok {
		return own, nil
	}
	if len(onPath) > 0 {
		return onPath[0], nil
	}
	return "", problem.New(problem.HelperMissing, "Pi reads the keychain through patchbay-cli, which is missing.").
		Try("Put it beside Patchbay, or on your PATH.")
}

// programAt returns the program at an absolute path, with the extension that it has on Windows.
func programAt(path string, env proc.Env) (string, bool) {
	if !filepath.IsAbs(path) {
		return "", false
	}
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	_, err := proc.Find(path, "", env)
	return path, err == nil
}

func isSameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// CheckHelper fails if the program that a command names is not there.
func (k Keychain) CheckHelper(command Command) *problem.Problem {
	agent := pi.FindAgent(k.Env.Get)
	if _, err := proc.Find(agent.ExpandHome(command.Helper), agent.Home, k.Env); err == nil {
		return nil
	}
	return problem.New(problem.HelperMissing, "The program that reads %s from your keychain has moved.", command.Name).
		Seen(command.Helper).
		Try("Point the command at the installed patchbay-cli; the key itself is not affected.")
}

// A Checker says why a command would fail, or nil. It never has the system ask the user anything.
type Checker func(Command) *problem.Problem

// Checker returns one that lists the keychain at most once, and only if it is asked.
func (k Keychain) Checker() Checker {
	var names []string
	var fault error
	listed := false
	return func(command Command) *problem.Problem {
		if moved := k.CheckHelper(command); moved != nil {
			return moved
		}
		if !listed {
			names, fault = k.Names()
			listed = true
		}
		if fault != nil {
			return problem.From(fault)
		}
		if !slices.Contains(names, command.Name) {
			return ErrMissing(command.Name)
		}
		return nil
	}
}

// Exchange changes a key from one value to another, where "" stands for no key, and reads it back.
// It leaves alone a key that someone else has changed.
func (k Keychain) Exchange(name, from, to string) error {
	now, err := k.Get(name)
	switch {
	case err != nil && !problem.Is(err, problem.KeyMissing):
		return err
	case now == to:
		return nil
	case now != from:
		return problem.New(problem.EditConflict, "%s has changed in your keychain since, so it was left alone.", name)
	case to == "":
		return k.Delete(name)
	}
	if err := k.Set(name, to); err != nil {
		return err
	}
	if now, err = k.Get(name); err == nil && now != to {
		return problem.New(problem.KeychainFailed, "The keychain did not keep %s as it was given.", name)
	}
	return err
}

// readBack runs a command as Pi will, and fails unless it prints the key.
func (k Keychain) readBack(command Command, key string) error {
	line, _ := pi.ValueCommand(command.Value())
	shell := proc.Shell(line, filepath.Dir(command.Helper), k.Env)
	printed, err := proc.Output(context.Background(), shell, commandLimit)
	if err == nil && strings.TrimSpace(string(printed)) == WithScheme(command.Scheme, key) {
		return nil
	}
	return problem.New(problem.KeychainFailed, "%s could not be read back as Pi would read it.", command.Name).
		Seen(line).
		Try("Nothing was changed. Check that patchbay-cli is of this version, and runs in your terminal.")
}
