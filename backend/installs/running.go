package installs

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/shirou/gopsutil/v4/process"

	"patchbay/backend/launcher"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// RunningVersion returns the version of a package that a runner has started, or "" if that cannot be told.
// It goes by the files that the runner's descendants run. Neither the server's word for its version nor the
// registry's will do: npx may have taken the package from its cache, from the project or from a global install.
func RunningVersion(wanted launcher.Package, descendants []int32) string {
	versionAt := npmVersionAt
	if wanted.Runner == view.UVX {
		versionAt = pythonVersionAt
	}
	for _, cluesOf := range []func(int32) []string{pathsOf, firstOnPath} {
		for _, pid := range descendants {
			for _, clue := range cluesOf(pid) {
				if version := versionAt(clue, wanted.Name); version != "" {
					return version
				}
			}
		}
	}
	return ""
}

// pathsOf returns the absolute paths among a process's program and arguments.
func pathsOf(pid int32) (paths []string) {
	running := &process.Process{Pid: pid}
	words, _ := running.CmdlineSlice() // a process that has ended, or is another user's, has none
	program, _ := running.Exe()
	for _, word := range append(words, program) {
		if word = strings.Trim(word, `"`); filepath.IsAbs(word) {
			paths = append(paths, word)
		}
	}
	return paths
}

// firstOnPath returns a path in the folder that a runner puts first on PATH. That is the only clue to a server
// that has renamed its process.
func firstOnPath(pid int32) []string {
	variables, _ := (&process.Process{Pid: pid}).Environ()
	for _, variable := range variables {
		if name, value, _ := strings.Cut(variable, "="); strings.EqualFold(name, "PATH") && value != "" {
			return []string{filepath.Join(filepath.SplitList(value)[0], "program")}
		}
	}
	return nil
}

// npmVersionAt reads the version of the package that a file belongs to, or beside whose links it lies.
func npmVersionAt(file, name string) string {
	resolved := filepath.ToSlash(safefile.RealPath(file))
	for _, marker := range []string{"/node_modules/" + name + "/", "/node_modules/.bin/"} {
		if at := strings.LastIndex(resolved, marker); at >= 0 {
			if version := manifestIn(resolved[:at+1], name).Get("version").Str; launcher.IsNPMVersion(version) {
				return version
			}
		}
	}
	return ""
}

// pythonVersionAt reads a package's version in the environment whose bin or Scripts folder holds a file.
func pythonVersionAt(file, name string) string {
	root := filepath.Dir(filepath.Dir(file))
	if !safefile.Exists(filepath.Join(root, "pyvenv.cfg")) {
		return ""
	}
	for _, pattern := range []string{"lib/*/site-packages/*.dist-info", "Lib/site-packages/*.dist-info"} {
		records, _ := fs.Glob(os.DirFS(root), pattern) // it fails only on a malformed pattern
		for _, record := range records {
			listed, version, _ := strings.Cut(strings.TrimSuffix(path.Base(record), ".dist-info"), "-")
			if launcher.SamePythonName(listed, name) && launcher.IsPythonVersion(version) {
				return version
			}
		}
	}
	return ""
}
