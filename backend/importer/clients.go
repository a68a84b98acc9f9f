// Package importer reads other clients' server lists, and pasted text, into Pi's entries with their meaning kept.
package importer

import (
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
)

// The ways in which clients write variables. Each matches a reference, with the groups name and, optionally, fallback.
const (
	plainVariable    = `\$\{(?P<name>\w+)(?::-(?P<fallback>[^}]*))?\}`
	editorVariable   = `\$\{(?P<name>(?:env|input|config|file):[^}]+|userHome|workspaceFolder\w*|workspaceRoot|pathSeparator|/)\}`
	openCodeVariable = `\{(?P<name>(?:env|file):[^}]+)\}`
	bareVariable     = `\$(?P<name>[A-Za-z_]\w*)`
	wholeVariable    = `^\$(?P<name>[A-Z_][A-Z0-9_]*)$`
)

// A Client is another program's way of listing servers.
type Client struct {
	Name      string
	Places    []string // under {home}, {config}, {agent} or {project}
	Roots     []string // where in the file the servers may be
	Variables []string // none means that every value is literal

	TimeoutUnit float64 // seconds per unit of "timeout"; 0 if it must be guessed
	PlainURLSSE bool    // a "url" with no type is the legacy transport
	IsPi        bool    // the file is in Pi's format, so its values and unknown fields stay as they are
	PlainLaunch bool    // as in Pi, no variable counts in the command, arguments, folder or URL

	// Outside applies what the client keeps outside a server's entry.
	Outside func(s *source, name string, entry *jsonedit.Object)
}

var servers = []string{"mcpServers"}

var (
	claudeCode = &Client{
		Name: "Claude Code", Places: []string{"{home}/.claude.json", "{project}/.mcp.json"},
		Roots: servers, Variables: []string{plainVariable}, TimeoutUnit: 0.001, Outside: claudeCodeSwitches,
	}
	vsCode = &Client{
		Name: "VS Code", Places: []string{"{config}/Code/User/mcp.json", "{project}/.vscode/mcp.json"},
		Roots: []string{"servers", "mcp.servers"}, Variables: []string{editorVariable},
	}
	codex = &Client{
		Name:   "Codex",
		Places: []string{"{home}/.codex/config.toml", "{project}/.codex/config.toml"},
		Roots:  []string{"mcp_servers"},
	}
	openCode = &Client{
		Name: "OpenCode",
		Places: []string{
			"{home}/.config/opencode/opencode.json",
			"{home}/.config/opencode/opencode.jsonc",
			"{project}/opencode.json",
			"{project}/opencode.jsonc",
		},
		Roots: []string{
			"mcp.servers",
			"mcp",
		},
		Variables:   []string{openCodeVariable},
		TimeoutUnit: 0.001,
		Outside:     openCodeSwitches,
	}
	gemini = &Client{
		Name:        "Gemini CLI",
		Places:      []string{"{home}/.gemini/settings.json", "{project}/.gemini/settings.json"},
		Roots:       servers,
		Variables:   []string{plainVariable, bareVariable},
		TimeoutUnit: 0.001,
		PlainURLSSE: true,
		Outside:     geminiSwitches,
	}
	zed = &Client{
		Name: "Zed", Places: []string{"{home}/.config/zed/settings.json", "{project}/.zed/settings.json"},
		Roots: []string{"context_servers"}, TimeoutUnit: 1, Outside: zedSwitches,
	}
	echoBridge = &Client{
		Name:   "pi-echo-mcp-bridge",
		Places: []string{"{agent}/echo/mcp-servers.json", "{project}/.pi/echo/mcp-servers.json"},
		Roots:  []string{"servers"},
	}
	piExtension = &Client{
		Name: "pi-mcp-client or pi-mcp-adapter", Places: []string{"{agent}/mcp.json", "{project}/.pi/mcp.json"},
		Roots: servers, Variables: []string{plainVariable}, TimeoutUnit: 1, IsPi: true,
	}
	piItself = &Client{
		Name:        "Pi",
		Roots:       []string{"mcpServers", "servers"},
		Variables:   []string{editorVariable, plainVariable, openCodeVariable},
		TimeoutUnit: 1,
		IsPi:        true,
		PlainLaunch: true,
	}
	unknownClient = &Client{
		Name:      "Another client",
		Roots:     servers,
		Variables: []string{editorVariable, plainVariable, wholeVariable},
	}

	clients = []*Client{
		{Name: "Claude Desktop", Places: []string{"{config}/Claude/claude_desktop_config.json"}, Roots: servers},
		claudeCode,
		{
			Name:      "Cursor",
			Places:    []string{"{home}/.cursor/mcp.json", "{project}/.cursor/mcp.json"},
			Roots:     servers,
			Variables: []string{editorVariable},
		},
		vsCode,
		codex,
		openCode,
		gemini,
		{
			Name:      "Windsurf",
			Places:    []string{"{home}/.codeium/windsurf/mcp_config.json"},
			Roots:     servers,
			Variables: []string{editorVariable},
		},
		zed,
		piExtension,
		echoBridge,
		{
			Name: "UniPi",
			Places: []string{
				"{home}/.unipi/config/mcp/mcp-config.json",
				"{project}/.unipi/config/mcp/mcp-config.json",
			},
			Roots:   servers,
			Outside: uniPiSwitches,
		},
	}
)

// A Machine says where the user's files are.
type Machine struct {
	Home, ConfigDir, AgentDir, Workspace string
	Backups                              string // Patchbay's copies of Pi's files
	Trusted                              bool   // the workspace
	Getenv                               func(string) string
}

// A Place is where a client usually keeps its servers.
type Place struct {
	Client    *Client
	Path      string
	InProject bool
}

// Places returns every client's usual places, whether or not a file is there.
func (m Machine) Places() []Place {
	folders := map[string]string{
		"{home}":    m.Home,
		"{config}":  m.ConfigDir,
		"{agent}":   m.AgentDir,
		"{project}": m.Workspace,
	}
	var places []Place
	for _, client := range clients {
		for _, place := range client.Places {
			if base, rest, _ := strings.Cut(place, "/"); folders[base] != "" {
				places = append(places, Place{client, filepath.Join(folders[base], rest), base == "{project}"})
			}
		}
	}
	return places
}

// placeOf recognises a file by where it is, and returns the project that it belongs to, if any.
func (m Machine) placeOf(path string) (client *Client, project string) {
	for _, place := range m.Places() {
		if place.Path == path && !place.InProject {
			return place.Client, ""
		}
	}
	if folder := filepath.Dir(path); folder == m.AgentDir || folder == m.Backups {
		return piItself, ""
	}
	for _, client := range clients {
		for _, place := range client.Places {
			base, rest, _ := strings.Cut(place, "/")
			if folder, ok := strings.CutSuffix(
				path,
				string(filepath.Separator)+filepath.FromSlash(rest),
			); ok &&
				base == "{project}" {
				return client, folder
			}
			if name := filepath.Base(
				rest,
			); name == filepath.Base(path) && name != "mcp.json" && name != "settings.json" && base != "{project}" &&
				client != openCode {
				return client, ""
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
	case root.Has("autoEnableCodemode") || hasPiFields(root.Object("mcpServers")) || hasPiFields(root.Object("servers")):
		return piItself
	case root.Has("mcpServers"):
		for _, entry := range root.Object("mcpServers").All() {
			if jsonedit.AsObject(entry).Has("httpUrl") {
				return gemini
			}
		}
	case root.Has("mcp_servers"):
		return codex
	case root.Has("context_servers"):
		return zed
	case root.Has("mcp"):
		if strings.Contains(jsonedit.Compact(root.Get("mcp")), `"type":"local"`) ||
			strings.Contains(jsonedit.Compact(root.Get("mcp")), `"type":"remote"`) ||
			!root.Object("mcp").Has("servers") {
			return openCode
		}
		return vsCode
	case isList:
		return echoBridge
	case root.Has("servers"):
		return vsCode
	}
	return unknownClient
}

// hasPiFields reports whether any of some entries has a field that only Pi knows.
func hasPiFields(entries *jsonedit.Object) bool {
	return slices.ContainsFunc(entries.Keys(), func(name string) bool {
		entry := entries.Object(name)
		return entry.Has("exposure") || entry.Has("toolExposure") || entry.Object("auth").Has("provider")
	})
}
