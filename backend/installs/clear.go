package installs

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/shirou/gopsutil/v4/process"

	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/pi"
	"patchbay/backend/safefile"
)

// holdsName is the folder, beside the installs, with a file for each hold: "<install> <process ID> <random>".
const holdsName = ".holds"

// Hold keeps every Patchbay from clearing an install, until release is called or this process ends.
func Hold(folder string) (release func(), err error) {
	shelf, name := filepath.Dir(folder), filepath.Base(folder)
	// Many people keep the agent folder in Git.
	if ignore := filepath.Join(shelf, ".gitignore"); !safefile.Exists(ignore) {
		if err := safefile.WritePrivate(ignore, []byte("*\n")); err != nil {
			return nil, err
		}
	}
	hold := filepath.Join(shelf, holdsName, fmt.Sprintf("%s %d %s", name, os.Getpid(), rand.Text()[:8]))
	return func() { _ = os.Remove(hold) }, safefile.WritePrivate(hold, []byte("\n"))
}

// isHeld reports whether a living process has a hold on an install. It removes the holds of the dead.
func isHeld(folder string) (held bool) {
	holds := filepath.Join(filepath.Dir(folder), holdsName)
	files, _ := os.ReadDir(holds)
	for _, file := range files {
		parts := strings.Fields(file.Name())
		if len(parts) != 3 || parts[0] != filepath.Base(folder) {
			continue
		}
		pid, _ := strconv.ParseInt(parts[1], 10, 32)
		if isAlive, err := process.PidExists(int32(pid)); isAlive || err != nil {
			held = true
		} else {
			_ = os.Remove(filepath.Join(holds, file.Name()))
		}
	}
	return held
}

// Folders returns the installs that there are, whole or not.
func Folders(agent pi.Agent) (folders []string) {
	entries, _ := os.ReadDir(launcher.Shelf(agent))
	for _, entry := range entries {
		isLock := strings.HasSuffix(entry.Name(), ".lock") // after a pre-release, that reads as part of the version
		if _, ok := launcher.ReadFolderName(entry.Name()); ok && entry.IsDir() && !isLock {
			folders = append(folders, filepath.Join(launcher.Shelf(agent), entry.Name()))
		}
	}
	return folders
}

// Mentions reports whether a text has a path into an install.
func Mentions(text, folder string) bool {
	name := filepath.Base(folder)
	return strings.Contains(text, name+"/") || strings.Contains(text, name+`\`)
}

// Clear removes the installs that are in no mcp.json, that nobody holds, and that no process runs.
// The projects' files and the processes are asked for only if there is something to remove.
func Clear(agent pi.Agent, projectFiles func() []string) {
	if !safefile.Exists(agent.Config()) {
		return // it may have been set aside for a while
	}
	projectFiles = sync.OnceValue(projectFiles)
	runningPaths := sync.OnceValue(everyRunningPath)
	// The holds are read before the files, because whoever writes an entry lets go only after that.
	isNeeded := func(folder string) bool {
		return isHeld(folder) ||
			mayMention(agent.Config(), folder) ||
			slices.ContainsFunc(projectFiles(), func(path string) bool { return mayMention(path, folder) }) ||
			isRunning(runningPaths(), folder)
	}
	for _, folder := range Folders(agent) {
		if isNeeded(folder) {
			continue
		}
		release, err := lockOf(folder, 0).Acquire(context.Background())
		if err != nil {
			continue
		}
		if !isNeeded(folder) {
			_ = os.Remove(filepath.Join(folder, completeMark))
			_ = os.RemoveAll(folder) // what is left is tried again next time
		}
		release()
	}
}

// mayMention reports whether an mcp.json has a path into an install. One that cannot be read may.
func mayMention(config, folder string) bool {
	content, err := safefile.ReadJSON(config)
	if err != nil {
		return true
	}
	_, root, err := pi.ConfigFormat.Open(content)
	return err != nil || Mentions(jsonedit.Compact(root), folder)
}

// isRunning reports whether any of the paths that processes use leads into an install.
func isRunning(paths []string, folder string) bool {
	inside := safefile.RealPath(folder) + string(filepath.Separator)
	return slices.ContainsFunc(paths, func(path string) bool {
		return Mentions(path, folder) && strings.HasPrefix(safefile.RealPath(path), inside)
	})
}

func everyRunningPath() (paths []string) {
	pids, _ := process.Pids()
	for _, pid := range pids {
		paths = append(paths, pathsOf(pid)...)
	}
	return paths
}
