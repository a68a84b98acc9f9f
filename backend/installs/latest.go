package installs

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/launcher"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Newest asks the registry for the version to update to. It is the current one if there is no later.
func (s Source) Newest(ctx context.Context, current string, isInstall bool) (string, error) {
	if s.Package.Runner == view.UVX {
		return s.newestInIndex(ctx, ">="+current)
	}
	versions, err := s.versionsInRegistry(ctx, s.Package.Channel(), isInstall)
	if err != nil {
		return "", err
	}
	if launcher.IsNewer(versions[0], current) {
		return versions[0], nil
	}
	return current, nil
}

// Allows reports whether the range in the runner's line takes in a version, which is the newest that there is.
// It asks npm or uv, since each has its own rules for ranges.
func (s Source) Allows(ctx context.Context, newest string, isInstall bool) (bool, error) {
	wanted := s.Package.Range()
	if s.Package.Runner == view.UVX {
		if !strings.ContainsAny(wanted[:1], "=<>!~") {
			wanted = "==" + wanted // as in 1.*
		}
		inRange, err := s.newestInIndex(ctx, wanted)
		return inRange == newest, err
	}
	versions, err := s.versionsInRegistry(ctx, wanted, isInstall)
	return slices.Contains(versions, newest), err
}

// inScratch runs some work in an empty folder, for use as a cache. With their usual ones, npm and uv would answer
// from memory, and npm even when the registry is out of reach.
func inScratch[T any](work func(scratch string) (T, error)) (result T, err error) {
	scratch, err := os.MkdirTemp("", "patchbay-")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(scratch)
	return work(scratch)
}

// versionsInRegistry returns the versions that a tag or a range stands for, at least one.
// An install is asked for where no project's settings apply, as it is installed.
func (s Source) versionsInRegistry(ctx context.Context, wanted string, isInstall bool) (versions []string, err error) {
	spec := s.Package.Name + "@" + wanted
	answer, err := inScratch(func(scratch string) (gjson.Result, error) {
		folder := s.Server.Dir
		if isInstall {
			folder = scratch
			if err := writeManifest(scratch); err != nil {
				return gjson.Result{}, err
			}
		}
		return s.npm(ctx, folder, "view", spec, "version", "--offline=false", "--cache="+scratch)
	})
	if err != nil {
		return nil, err
	}
	for _, version := range answer.Array() { // a lone version is not in an array, and reads as one
		if launcher.IsNPMVersion(version.Str) {
			versions = append(versions, version.Str)
		}
	}
	if versions == nil {
		return nil, problem.New(problem.InstallFailed, "The registry names no version for %s.", spec)
	}
	return versions, nil
}

// newestInIndex lets uv resolve the package, since it knows the user's indexes and how Python's versions compare.
func (s Source) newestInIndex(ctx context.Context, wanted string) (string, error) {
	name := s.Package.Name
	printed, err := inScratch(func(scratch string) (output, error) {
		process := s.sibling("uv", []string{"pip", "compile", "-"}, "--no-deps", "--no-header", "--no-annotate",
			"--color=never", "--cache-dir", filepath.Join(scratch, "cache"))
		process.Input = name + wanted + "\n"
		process.Dir = scratch // uvx ignores a project's settings, and uv pip would not
		return run(ctx, process)
	})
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
