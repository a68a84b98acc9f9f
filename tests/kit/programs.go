package kit

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// root is the repository. A test starts in its package's folder.
var root = func() string {
	folder, _ := os.Getwd()
	for !Exists(filepath.Join(folder, "go.mod")) && filepath.Dir(folder) != folder {
		folder = filepath.Dir(folder)
	}
	return folder
}()

var (
	fakeServer = sync.OnceValues(
		func() (string, error) { return build("fakeserver", "./tests/fakeserver", "tests/fakeserver") },
	)
	cli = sync.OnceValues(func() (string, error) {
		return build("patchbay", ".", "backend", "go.mod", "wails.json", "main.go", "nowindow.go")
	})
	node = sync.OnceValues(findNode)
)

// FakeServer returns the path of tests/fakeserver, built from the current source.
func FakeServer(t testing.TB) string { return prerequisite(t, fakeServer) }

// CLI returns the path of Patchbay without its window, built from the current source.
func CLI(t testing.TB) string { return prerequisite(t, cli) }

// Node returns the path of a Node.js that can run Pi.
func Node(t testing.TB) string { return prerequisite(t, node) }

// Peer returns the path of a file among the packages of tests/peers.
func Peer(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(root, "tests", "peers", "node_modules", name)
	if !Exists(path) {
		t.Fatalf("%s is missing; make test installs it", path)
	}
	return path
}

func prerequisite(t testing.TB, find func() (string, error)) string {
	t.Helper()
	path, err := find()
	OK(t, err)
	return path
}

// build compiles a program unless its sources are as they were. Reading them
// also tells go test's cache that the result depends on them.
func build(name, target string, sources ...string) (string, error) {
	digest := sha256.New()
	for _, source := range sources {
		err := filepath.WalkDir(filepath.Join(root, source), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
				return err
			}
			content, err := os.ReadFile(path)
			fmt.Fprintf(digest, "%s\x00%s\x00", path, content)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	path, stamp := filepath.Join(
		root,
		"build",
		"tools",
		"test",
		name,
	), fmt.Sprintf(
		"%s %x",
		runtime.Version(),
		digest.Sum(nil),
	)
	if last, _ := os.ReadFile(path + ".stamp"); string(last) == stamp && Exists(path) {
		return path, nil
	}
	staged := fmt.Sprintf("%s.%d", path, os.Getpid()) // other packages' tests may be running the last build
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", staged, target)
	cmd.Dir, cmd.Env = root, append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, output)
	}
	if err := os.Rename(staged, path); err != nil {
		return "", err
	}
	return path, os.WriteFile(path+".stamp", []byte(stamp), 0o600)
}

func findNode() (string, error) {
	for _, name := range []string{filepath.Join(root, "build", "tools", "node", "bin", "node"), "node"} {
		output, _ := exec.Command(name, "-p", "process.versions.node + ' ' + process.execPath").Output()
		version, path, _ := strings.Cut(strings.TrimSpace(string(output)), " ")
		var major, minor int
		if _, err := fmt.Sscanf(
			version,
			"%d.%d",
			&major,
			&minor,
		); err == nil &&
			(major > 22 || (major == 22 && minor >= 19)) {
			return path, nil
		}
	}
	return "", fmt.Errorf(
		"Pi needs Node.js 22.19 or later; make test installs it in %s",
		filepath.Join(root, "build", "tools"),
	)
}
