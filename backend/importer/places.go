package importer

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
)

// A Machine says where the user's files are.
type Machine struct {
	OS                        string // as runtime.GOOS names it
	Home, AgentDir, Workspace string
	Backups                   string // Patchbay's copies of Pi's files
	System                    string // where clients keep an administrator's settings; "" reads none
	Getenv                    func(string) string
}

// SystemFolder returns the usual value of Machine.System, or the one that PATCHBAY_SYSTEM_DIR gives.
func SystemFolder(goos string, getenv func(string) string) string {
	usual := "/etc"
	switch goos {
	case "darwin":
		usual = "/Library/Application Support"
	case "windows":
		usual = cmp.Or(getenv("SystemDrive"), "C:") + `\`
	}
	return cmp.Or(getenv("PATCHBAY_SYSTEM_DIR"), usual)
}

// folder returns the folder that a place starts with, or "" if this machine has none such.
func (m Machine) folder(name string) string {
	switch name {
	case "{home}":
		return m.Home
	case "{agent}":
		return m.AgentDir
	case "{xdg}":
		return cmp.Or(m.Getenv("XDG_CONFIG_HOME"), under(m.Home, ".config"))
	case "{config}":
		roaming := cmp.Or(m.Getenv("APPDATA"), under(m.Home, "AppData/Roaming"))
		return m.byOS(m.folder("{xdg}"), under(m.Home, "Library/Application Support"), roaming)
	case "{packages}":
		return m.byOS("", "", under(m.Getenv("LOCALAPPDATA"), "Packages"))
	case "{claude-home}":
		return cmp.Or(m.Getenv("CLAUDE_CONFIG_DIR"), m.Home)
	case "{claude}":
		return cmp.Or(m.Getenv("CLAUDE_CONFIG_DIR"), under(m.Home, ".claude"))
	case "{claude-system}":
		return under(m.System, m.byOS("claude-code", "ClaudeCode", "Program Files/ClaudeCode"))
	case "{codex}":
		return cmp.Or(m.Getenv("CODEX_HOME"), under(m.Home, ".codex"))
	case "{cursor}":
		return m.Getenv("CURSOR_CONFIG_DIR")
	case "{gemini-home}":
		return cmp.Or(m.Getenv("GEMINI_CLI_HOME"), m.Home)
	case "{gemini-system}":
		return under(m.System, m.byOS("gemini-cli", "GeminiCli", "ProgramData/gemini-cli"))
	case "{opencode}":
		return m.Getenv("OPENCODE_CONFIG_DIR")
	case "{opencode-file}":
		return m.Getenv("OPENCODE_CONFIG")
	case "{zed}":
		return m.byOS(under(m.folder("{xdg}"), "zed"), under(m.Home, ".config/zed"), under(m.folder("{config}"), "Zed"))
	}
	return ""
}

func (m Machine) byOS(linux, mac, windows string) string {
	switch m.OS {
	case "darwin":
		return mac
	case "windows":
		return windows
	}
	return linux
}

// under returns a path in a folder, or "" if there is no folder.
func under(folder, path string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, filepath.FromSlash(path))
}

// paths returns what a place stands for: one path, none, or for a place with a * the files that match.
func (m Machine) paths(place, project string) []string {
	base, rest, _ := strings.Cut(place, "/")
	folder := m.folder(base)
	if base == "{project}" {
		folder = project
	}
	if folder == "" {
		return nil
	}
	if !strings.Contains(rest, "*") {
		return []string{under(folder, rest)}
	}
	matches, _ := fs.Glob(os.DirFS(folder), rest) // it fails only on a malformed pattern
	for i, match := range matches {
		matches[i] = under(folder, match)
	}
	return matches
}

// A Place is where a client usually keeps its servers.
type Place struct {
	Client    *Client
	Path      string
	InProject bool
}

// IsPis reports whether the place is one of Pi's own files, which an extension may have written its fields in.
func (p Place) IsPis() bool { return p.Client.isPi }

// Places returns every client's usual places, each once, whether or not a file is there.
func (m Machine) Places() []Place {
	var places []Place
	for _, client := range clients {
		for _, place := range client.places {
			for _, path := range m.paths(place, m.Workspace) {
				if !slices.ContainsFunc(places, func(other Place) bool { return other.Path == path }) {
					places = append(places, Place{Client: client, Path: path, InProject: isInProject(place)})
				}
			}
		}
	}
	return places
}

func isInProject(place string) bool { return strings.HasPrefix(place, "{project}/") }

// commonNames are the file names that say nothing of their client.
var commonNames = []string{"mcp.json", "settings.json"}

// placeOf recognises a file by where it is. It returns the client, if known, and the project that the file is part of.
func (m Machine) placeOf(path string) (client *Client, project string) {
	for _, place := range m.Places() {
		if place.Path == path && !place.InProject {
			return place.Client, ""
		}
	}
	if folder := filepath.Dir(path); folder == m.AgentDir || folder == m.Backups {
		return piItself, ""
	}
	if client, project = projectPlace(path); project == m.Home && m.Workspace != m.Home {
		return client, "" // the user's own file, in the usual place from which a variable has moved the client
	}
	if client != nil {
		return client, project
	}
	if m.Workspace != "" && m.Workspace != m.Home && strings.HasPrefix(path, m.Workspace+string(filepath.Separator)) {
		project = m.Workspace
	}
	name := filepath.Base(path)
	for _, client := range clients {
		hasName := func(place string) bool { return strings.HasSuffix(place, "/"+name) }
		if !slices.Contains(commonNames, name) && slices.ContainsFunc(client.places, hasName) {
			return client, project
		}
	}
	return nil, project
}

// ProjectOf returns the project that a file is part of, or "".
func (m Machine) ProjectOf(path string) string {
	_, project := m.placeOf(path)
	return project
}

// projectPlace recognises a client's file in any project.
func projectPlace(path string) (client *Client, project string) {
	for _, client := range clients {
		for _, place := range client.places {
			ending := filepath.FromSlash(strings.TrimPrefix(place, "{project}"))
			if project, ok := strings.CutSuffix(path, ending); ok && isInProject(place) {
				return client, project
			}
		}
	}
	return nil, ""
}

// shapeOf recognises a file by what it holds.
func shapeOf(root *jsonedit.Object) *Client {
	_, isList := root.Get("servers").([]any)
	switch {
	case root.Has("projects"):
		return claudeCode
	case root.Has("autoEnableCodemode"), anyEntry(root.Object(section), isPis), anyEntry(root.Object("servers"), isPis):
		return piItself
	case anyEntry(root.Object(section), isGeminis), root.Has(section) && root.Has("mcp"):
		return gemini
	case root.Has(section):
		return unknownClient
	case root.Has("mcp_servers"):
		return codex
	case root.Has("context_servers"):
		return zed
	case root.Object("mcp").Has("servers") && !anyEntry(root.Object("mcp").Object("servers"), isOpenCodes):
		return vsCode
	case root.Has("mcp"):
		return openCode
	case isList:
		return echoBridge
	case root.Has("servers"):
		return vsCode
	}
	return unknownClient
}

func anyEntry(entries *jsonedit.Object, holds func(entry *jsonedit.Object) bool) bool {
	return slices.ContainsFunc(entries.Keys(), func(name string) bool { return holds(entries.Object(name)) })
}

func isPis(entry *jsonedit.Object) bool {
	return entry.Has("exposure") || entry.Has("toolExposure") || entry.Object("auth").Has("provider")
}

func isGeminis(entry *jsonedit.Object) bool { return entry.Has("httpUrl") }

func isOpenCodes(entry *jsonedit.Object) bool {
	return entry.Text("type") == "local" || entry.Text("type") == "remote"
}
