package installs

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"patchbay/backend/launcher"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Newest asks the registry for the version to update to. It is the current one if there is no later.
// An install is asked for where no project's settings apply, as it is installed.
func (s Source) Newest(ctx context.Context, current string, isInstall bool) (string, error) {
	// With their usual caches, npm and uv would answer from memory, and npm even when the registry is out of reach.
	scratch, err := os.MkdirTemp("", "patchbay-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	if s.Package.Runner == view.UVX {
		return s.newestInIndex(ctx, current, scratch)
	}
	folder := s.Server.Dir
	if isInstall {
		folder = scratch
		if err := writeManifest(scratch); err != nil {
			return "", err
		}
	}
	spec := s.Package.Name + "@" + s.Package.Channel()
	answer, err := s.npm(ctx, folder, "view", spec, "version", "--offline=false", "--cache="+scratch)
	if err != nil {
		return "", err
	}
	if answer.IsArray() {
		answer = answer.Get("0")
	}
	if !launcher.IsNPMVersion(answer.Str) {
		return "", problem.New(problem.InstallFailed, "The registry names no version for %s.", spec)
	}
	if launcher.IsNewer(answer.Str, current) {
		return answer.Str, nil
	}
	return current, nil
}

// newestInIndex lets uv resolve the package, since it knows the user's indexes and how Python's versions compare.
func (s Source) newestInIndex(ctx context.Context, current, scratch string) (string, error) {
	name := s.Package.Name
	process := s.sibling("uv", []string{"pip", "compile", "-"},
		"--no-deps", "--no-header", "--no-annotate", "--color=never", "--cache-dir", filepath.Join(scratch, "cache"))
	process.Input = name + ">=" + current + "\n"
	process.Dir = scratch // uvx ignores a project's settings, and uv pip would not
	printed, err := run(ctx, process)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(printed.stdout) {
		listed, version, _ := strings.Cut(strings.TrimSpace(line), "==")
		if printed.succeeded && launcher.SamePythonName(listed, name) && launcher.IsPythonVersion(version) {
			return version, nil
		}
	}
	return "", problem.New(problem.InstallFailed, "uv could not find the newest version of %s.", name).
		Seen(lastLines(printed.stderr))
}
