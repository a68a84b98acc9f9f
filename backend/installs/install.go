package installs

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/launcher"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

const (
	completeMark = ".complete" // written last, so that an install cut short is never used
	asideSuffix  = ".aside"
	installWait  = 15 * time.Minute // for another install of the same version
)

// lockOf returns the lock under which an install is made or cleared.
func lockOf(folder string, wait time.Duration) safefile.Lock {
	return safefile.Lock{Path: folder + ".lock", Stale: 20 * time.Second, Wait: wait}
}

// IsMissing reports whether a launch starts an install that is not there.
func IsMissing(agent pi.Agent, launch pi.Launch) bool {
	pkg, _ := launcher.Read(launch)
	return pkg.Pinning == view.Installed && !safefile.Exists(agent.ExpandHome(launch.Command))
}

// Lock gives the caller the sole right to make an install. If another has that, it calls waiting, and waits.
func Lock(ctx context.Context, folder string, waiting func()) (release func(), err error) {
	release, err = lockOf(folder, 0).Acquire(ctx)
	if !problem.Is(err, problem.FileLocked) {
		return release, err
	}
	waiting()
	return lockOf(folder, installWait).Acquire(ctx)
}

// Install makes sure that a folder holds a version of the package; with afresh, it installs it again in any case.
// After a failure the folder is as it was. The caller has a hold on it, and its lock.
//
// npm works in the final folder and not in a temporary one, since install scripts may write down where they ran.
func (s Source) Install(ctx context.Context, folder, version string, afresh bool) error {
	receipt, _ := safefile.Read(filepath.Join(folder, completeMark), safefile.MaxSize) // empty without an install
	if !afresh && len(receipt) > 0 {
		return s.mayShare(string(receipt), version)
	}
	aside := folder + asideSuffix
	_ = os.RemoveAll(aside)
	defer os.RemoveAll(aside)
	if err := os.Rename(folder, aside); err != nil && safefile.Exists(folder) {
		return problem.New(problem.FileLocked, "%s is in use, so it cannot be installed again.", folder).
			Try("Close the Pi sessions that run it.")
	}
	err := s.fill(ctx, folder, version)
	if err != nil {
		_ = os.RemoveAll(folder)
		_ = os.Rename(aside, folder) // it fails only if there was none
	}
	return err
}

func (s Source) fill(ctx context.Context, folder, version string) error {
	if err := writeManifest(folder); err != nil {
		return err
	}
	spec := s.Package.Name + "@" + version
	if _, err := s.npm(ctx, folder, "install", spec, "--save-exact", "--bin-links", "--no-audit"); err != nil {
		return err
	}
	if manifestIn(folder, s.Package.Name).Get("version").Str == "" {
		return problem.New(problem.InstallFailed, "npm reported success, but did not install %s.", spec).
			Try("Check your .npmrc for a setting such as dry-run.")
	}
	return safefile.WritePrivate(filepath.Join(folder, completeMark), []byte(s.receiptOf(version)))
}

// receiptOf returns what completeMark holds: the package and, if variables choose its registry, a digest of those.
// A registry's address can hold a password.
func (s Source) receiptOf(version string) string {
	receipt := s.Package.Name + "@" + version + "\n"
	var registries []string
	for _, variable := range s.Server.Env {
		name, value, _ := strings.Cut(variable, "=")
		name = strings.ToLower(name) // npm reads these names in any case
		if strings.HasPrefix(name, "npm_config_") && strings.HasSuffix(name, "registry") {
			registries = append(registries, name+"="+value)
		}
	}
	if registries == nil {
		return receipt
	}
	slices.Sort(registries)
	return fmt.Sprintf("%s%x\n", receipt, sha256.Sum256([]byte(strings.Join(registries, "\n"))))
}

// mayShare fails if an install came from another registry, where the same name may be another publisher's.
func (s Source) mayShare(receipt, version string) error {
	if receipt == s.receiptOf(version) {
		return nil
	}
	const cause = "%s@%s is installed already, with other npm variables for its registry."
	return problem.New(problem.InstallFailed, cause, s.Package.Name, version).
		Try("Name the registry with --registry in the server's arguments. It then gets an install of its own.")
}

// writeManifest makes a folder an npm project of its own, so that npm looks in no folder above it.
func writeManifest(folder string) error {
	return safefile.WritePrivate(filepath.Join(folder, "package.json"), []byte("{\n  \"private\": true\n}\n"))
}

func manifestIn(folder, name string) gjson.Result {
	content, _ := safefile.Read(filepath.Join(folder, "node_modules", name, "package.json"), safefile.MaxSize)
	return gjson.ParseBytes(content)
}

// Program returns the program of an install that npx would run: the one asked for, else the package's only one,
// else the one with the package's name.
func (s Source) Program(folder string) (string, error) {
	if s.Package.Program != "" {
		return s.Package.Program, nil
	}
	own := path.Base(s.Package.Name)
	programs := manifestIn(folder, s.Package.Name).Get("bin")
	nameOf := map[string]string{} // by script
	for name, script := range programs.ForEach {
		if programs.Type == gjson.String || path.Base(name.Str) == own {
			return own, nil
		}
		if _, isKnown := nameOf[script.Str]; !isKnown {
			nameOf[script.Str] = path.Base(name.Str)
		}
	}
	if names := slices.Collect(maps.Values(nameOf)); len(names) == 1 {
		return names[0], nil
	}
	return "", problem.New(problem.InstallFailed, "%s does not say which of its programs to run.", s.Package.Name)
}
