// Package teamfile finds what works only for one user in a project's mcp.json that git shares with others.
package teamfile

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"patchbay/backend/proc"
	"patchbay/backend/safefile"
)

const gitLimit = 3 * time.Second

// A Status is what git does with a file.
type Status string

// The statuses.
const (
	Private    Status = "private"     // ignored, or in no repository
	Tracked    Status = "tracked"     // committed or staged
	NotIgnored Status = "not-ignored" // the next `git add` may take it, whether or not it exists yet
	Unknown    Status = "unknown"     // in a checkout about which git cannot be asked
)

// Sharing is whether a file reaches other people.
type Sharing struct {
	Status   Status
	Checkout string // the repository's top folder, if there is one
}

// IsShared reports whether the file may reach other people. When git cannot say, that is the safe answer.
func (s Sharing) IsShared() bool { return s.Status != Private && s.Status != "" }

// Ask asks git about a file, which need not exist.
func Ask(ctx context.Context, path string, env proc.Env) Sharing {
	path = safefile.RealPath(path) // git refuses a path that leads through a link
	checkout := checkoutOf(path)
	if checkout == "" {
		return Sharing{Status: Private}
	}
	relative, _ := filepath.Rel(checkout, path) // one lies within the other
	list := func(options ...string) (bool, error) {
		output, err := proc.Output(ctx, git(checkout, env, append(options, "--", relative)...), gitLimit)
		return len(output) > 0, err
	}
	sharing := Sharing{Status: Unknown, Checkout: checkout}
	tracked, err := list("--literal-pathspecs", "ls-files", "--cached")
	if err != nil {
		return sharing
	}
	if tracked {
		sharing.Status = Tracked
		return sharing
	}
	sharing.Status = NotIgnored
	if ignored, _ := list("check-ignore"); ignored { // it exits with 1 for a file that is not
		sharing.Status = Private
	}
	return sharing
}

// checkoutOf returns the nearest folder above a file that holds a .git, or "".
func checkoutOf(path string) string {
	for folder := filepath.Dir(path); ; folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
}

// git returns a command that reads a checkout's index and ignore rules, and runs nothing that the repository
// configures. Those commands use no filter, hook or pager; that leaves the file system monitor, and the transport
// through which a partial clone fetches a missing object.
func git(checkout string, env proc.Env, args ...string) proc.Spec {
	// A hook sets these for its own repository and folder.
	env = slices.DeleteFunc(env.With(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}, name)
	})
	guards := []string{"--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=", "-C", checkout}
	return proc.Spec{
		Command: "git",
		Args:    append(guards, args...),
		Env:     env.With("GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none"),
		// Not the checkout, where a relative folder on PATH could find a git of the repository's own.
		Dir: filepath.VolumeName(checkout) + string(filepath.Separator),
	}
}
