// Package pi holds the files and rules of the Pi coding agent, as of Pi 1.4 to 1.12.
package pi

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// An Agent locates one user's Pi files.
type Agent struct {
	Dir  string // the agent folder
	Home string // the user's home folder
}

// FindAgent returns the agent that Pi would use with this environment.
func FindAgent(getenv func(string) string) Agent {
	home, _ := os.UserHomeDir() // without one, ~ stays relative, as in Pi
	if runtime.GOOS != "windows" {
		home = cmp.Or(getenv("HOME"), home)
	}
	agent := Agent{Home: home, Dir: filepath.Join(home, ".pi", "agent")}
	if dir := getenv("PI_CODING_AGENT_DIR"); dir != "" {
		agent.Dir, _ = filepath.Abs(agent.ExpandHome(dir))
	}
	return agent
}

// ExpandHome expands a leading ~ or ~/, the only expansion in command, args and cwd.
func (a Agent) ExpandHome(text string) string {
	if text == "~" || strings.HasPrefix(text, "~/") || strings.HasPrefix(text, "~"+string(filepath.Separator)) {
		return a.Home + text[1:]
	}
	return text
}

// Config returns the path of the global mcp.json.
func (a Agent) Config() string { return filepath.Join(a.Dir, "mcp.json") }

// Settings returns the path of the global settings.json.
func (a Agent) Settings() string { return filepath.Join(a.Dir, "settings.json") }

// Trust returns the path of the trust store.
func (a Agent) Trust() string { return filepath.Join(a.Dir, "trust.json") }

// Credentials returns the path of the OAuth store.
func (a Agent) Credentials() string { return filepath.Join(a.Dir, "mcp-auth.json") }

// ProjectConfig returns the path of a workspace's mcp.json.
func ProjectConfig(workspace string) string { return filepath.Join(workspace, ".pi", "mcp.json") }

// ProjectSettings returns the path of a workspace's settings.json.
func ProjectSettings(workspace string) string {
	return filepath.Join(workspace, ".pi", "settings.json")
}
