package kit

import (
	"bufio"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Registry is an npm registry on loopback, with the packages of tests/peers and any that a test publishes.
type Registry struct {
	URL    string
	home   *Home
	folder string
}

// A Release is one version of a made-up server.
type Release struct {
	Name, Version string
	Tools         []Object
	Manifest      Object // more members of its package.json
	Source        string // JavaScript that runs first, and may change tools
}

// UseRegistry starts a registry until the test ends, puts npm on this user's PATH, and names the registry in ~/.npmrc.
func (h *Home) UseRegistry() *Registry {
	h.T.Helper()
	r := &Registry{home: h, folder: Dir(h.T)}
	cmd := exec.Command(Node(h.T), filepath.Join(root, "tests", "peers", "registry.mjs"), r.folder)
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	OK(h.T, err)
	output, err := cmd.StdoutPipe()
	OK(h.T, err)
	OK(h.T, cmd.Start())
	h.T.Cleanup(func() {
		_ = input.Close()
		_ = cmd.Wait()
	})
	line, err := bufio.NewReader(output).ReadString('\n')
	OK(h.T, err)
	r.URL = strings.TrimSpace(line)
	h.Env = h.Env.With("PATH=" + h.Bin + ":" + filepath.Dir(Node(h.T)) + ":/usr/bin:/bin")
	h.SetRegistry(r.URL)
	return r
}

// SetRegistry writes ~/.npmrc.
func (h *Home) SetRegistry(url string) {
	Write(h.T, h.Path(".npmrc"), "registry="+url+"\nfetch-retries=0\naudit=false\nupdate-notifier=false\n")
}

// Publish adds a version. The highest is the latest.
func (r *Registry) Publish(release Release) {
	manifest := With(Object{}, "name", release.Name, "version", release.Version)
	maps.Copy(manifest, release.Manifest)
	content := Object{"manifest": manifest, "tools": append([]Object{}, release.Tools...), "source": release.Source}
	Save(r.home.T, filepath.Join(r.folder, filepath.Base(release.Name)+"-"+release.Version+".json"), JSON(content))
}

// Fail makes tarballs "hang", or every request be "reset". With "" the registry works again.
func (r *Registry) Fail(how string) { Save(r.home.T, filepath.Join(r.folder, "fault"), how) }

// Requests returns the paths that were asked for so far, one on each line.
func (r *Registry) Requests() string {
	content, _ := os.ReadFile(filepath.Join(r.folder, "requests")) // missing until the first
	return string(content)
}

// NPX returns the entry that runs something through npx -y.
func NPX(args ...string) Object {
	return Object{"command": "npx", "args": append([]string{"-y"}, args...)}
}

// Tools returns tools that have only a name.
func Tools(names ...string) (tools []Object) {
	for _, name := range names {
		tools = append(tools, Object{"name": name})
	}
	return tools
}
