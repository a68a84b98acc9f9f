// Package pinning pins and updates servers with the real npm, against a registry on loopback.
package pinning

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"go.uber.org/goleak"

	"patchbay/backend/installs"
	"patchbay/backend/pi"
	"patchbay/tests/kit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	notes   = "@acme/notes"
	notesID = "global:notes"
)

// newHome returns a home whose registry has notes 1.0.0.
func newHome(t *testing.T) (*kit.Home, *kit.Registry) {
	t.Parallel()
	h := kit.NewHome(t)
	registry := h.UseRegistry()
	registry.Publish(kit.Release{Name: notes, Version: "1.0.0", Tools: kit.Tools("read", "write", "tidy")})
	return h, registry
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

// lineIn returns a server's command and arguments as a file has them.
func lineIn(t *testing.T, path, name string) []string {
	t.Helper()
	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	kit.OK(t, json.Unmarshal([]byte(kit.Read(t, path)), &config))
	return append([]string{config.MCPServers[name].Command}, config.MCPServers[name].Args...)
}

func installedCommand(version string) string {
	return "~/.pi/agent/mcp-packages/@acme+notes@" + version + "/node_modules/.bin/notes"
}

func installed(h *kit.Home) (names []string) {
	for _, folder := range installs.Folders(pi.Agent{Dir: h.Agent}) {
		names = append(names, filepath.Base(folder))
	}
	return names
}

// toolsInPi returns the tools of each server, as the real Pi lists them.
func toolsInPi(h *kit.Home) map[string][]string {
	h.T.Helper()
	var listing struct {
		Servers []struct {
			Name  string
			Tools []string
		}
	}
	kit.OK(h.T, json.Unmarshal([]byte(h.Must(h.Pi("mcp", "list", "--json"))), &listing))
	tools := map[string][]string{}
	for _, server := range listing.Servers {
		tools[server.Name] = server.Tools
	}
	return tools
}

// fails checks that a command ended with status 1, and returns what it said of that.
func fails(t *testing.T, result kit.Result) string {
	t.Helper()
	if result.Status != 1 {
		t.Fatalf("exit status %d\n%s%s", result.Status, result.Stdout, result.Stderr)
	}
	return result.Stderr
}
