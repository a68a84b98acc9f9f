// Package importer translates between other clients' server lists and Pi's entries, with their meaning kept. It reads
// their files and pasted text, and writes snippets for them, all from one table of clients.
package importer

// The ways in which clients write variables. Each matches a reference, with the group name and perhaps fallback.
const (
	plainVariable  = `\$\{(?P<name>\w+)(?::-(?P<fallback>[^}]*))?\}`
	editorVariable = `\$\{(?P<name>(?:env|input|config|file):[^}]+|userHome|workspaceFolder\w*|workspaceRoot|` +
		`pathSeparator|/)\}`
	openCodeVariable = `\{(?P<name>(?:env|file):[^}]+)\}`
	bareVariable     = `\$(?P<name>[A-Za-z_]\w*)`
	wholeVariable    = `^\$(?P<name>[A-Z_][A-Z0-9_]*)$`
)

// The units of time limits, in seconds.
const (
	second      = 1
	millisecond = 0.001
)

// section is the key under which Pi, and most other clients, list servers.
const section = "mcpServers"

// A Client is another program's way of listing servers.
type Client struct {
	ID   string // its name for `export --for`, if it can be exported to
	Name string

	places      []string // each starts with {project} or one of Machine.folder's names, and may hold a *
	roots       []string // the dotted paths at which a file may list servers, the one to export to first
	variables   []string // none means that every value is literal
	timeoutUnit float64  // of "timeout"; 0 if it must be guessed
	exactTools  bool     // a * in an entry's list of tools is no wildcard

	isPi        bool // the file is in Pi's format, so its values and unknown fields stay as they are
	plainLaunch bool // as in Pi, no variable counts in the command, arguments, folder or URL

	settings func(*denials) // applies what the client switches off outside a server's entry
	dialect  *dialect       // how to write an entry for it
}

var claudeDesktop = &Client{
	ID:   "claude-desktop",
	Name: "Claude Desktop",
	places: []string{
		"{config}/Claude/claude_desktop_config.json",
		"{packages}/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json",
	},
	roots:   []string{section},
	dialect: &dialect{},
}

var claudeCode = &Client{
	ID:          "claude-code",
	Name:        "Claude Code",
	places:      []string{"{claude-home}/.claude.json", "{project}/.mcp.json"},
	roots:       []string{section},
	variables:   []string{plainVariable},
	timeoutUnit: millisecond,
	settings:    claudeCodeSettings,
	dialect:     &claudeCodeDialect,
}

var cursor = &Client{
	ID:        "cursor",
	Name:      "Cursor",
	places:    []string{"{home}/.cursor/mcp.json", "{project}/.cursor/mcp.json"},
	roots:     []string{section},
	variables: []string{editorVariable},
	settings:  cursorSettings,
	dialect:   &cursorDialect,
}

var vsCode = &Client{
	ID:        "vscode",
	Name:      "VS Code",
	places:    []string{"{config}/Code/User/mcp.json", "{project}/.vscode/mcp.json"},
	roots:     []string{"servers", "mcp.servers"},
	variables: []string{editorVariable},
	dialect:   &vsCodeDialect,
}

var codex = &Client{
	ID:         "codex",
	Name:       "Codex",
	places:     []string{"{codex}/config.toml", "{project}/.codex/config.toml"},
	roots:      []string{"mcp_servers"},
	exactTools: true,
	settings:   codexSettings,
	dialect:    &codexDialect,
}

var openCode = &Client{
	ID:   "opencode",
	Name: "OpenCode",
	places: []string{
		"{xdg}/opencode/opencode.json",
		"{xdg}/opencode/opencode.jsonc",
		"{opencode-file}",
		"{opencode}/opencode.json",
		"{opencode}/opencode.jsonc",
		"{project}/.opencode/opencode.json",
		"{project}/.opencode/opencode.jsonc",
		"{project}/opencode.json",
		"{project}/opencode.jsonc",
	},
	roots:       []string{"mcp", "mcp.servers"},
	variables:   []string{openCodeVariable},
	timeoutUnit: millisecond,
	settings:    openCodeSettings,
	dialect:     &openCodeDialect,
}

var gemini = &Client{
	ID:          "gemini",
	Name:        "Gemini CLI",
	places:      []string{"{gemini-home}/.gemini/settings.json", "{project}/.gemini/settings.json"},
	roots:       []string{section},
	variables:   []string{plainVariable, bareVariable},
	timeoutUnit: millisecond,
	exactTools:  true,
	settings:    geminiSettings,
	dialect:     &geminiDialect,
}

var windsurf = &Client{
	Name: "Windsurf",
	places: []string{
		"{home}/.codeium/windsurf/mcp_config.json",
		"{home}/.config/devin/mcp_config.json",
		"{config}/devin/mcp_config.json",
	},
	roots:     []string{section},
	variables: []string{editorVariable},
}

var zed = &Client{
	ID:          "zed",
	Name:        "Zed",
	places:      []string{"{zed}/settings.json", "{project}/.zed/settings.json"},
	roots:       []string{"context_servers"},
	timeoutUnit: second,
	settings:    zedSettings,
	dialect:     &zedDialect,
}

var piExtension = &Client{
	Name:        "pi-mcp-client or pi-mcp-adapter",
	places:      []string{"{agent}/mcp.json", "{project}/.pi/mcp.json"},
	roots:       []string{section},
	variables:   []string{plainVariable},
	timeoutUnit: second,
	isPi:        true,
}

var echoBridge = &Client{
	Name:   "pi-echo-mcp-bridge",
	places: []string{"{agent}/echo/mcp-servers.json", "{project}/.pi/echo/mcp-servers.json"},
	roots:  []string{"servers"},
}

var uniPi = &Client{
	Name:     "UniPi",
	places:   []string{"{home}/.unipi/config/mcp/mcp-config.json", "{project}/.unipi/config/mcp/mcp-config.json"},
	roots:    []string{section},
	settings: uniPiSettings,
}

// clients are those that have usual places, in the order that their files are listed.
var clients = []*Client{
	claudeDesktop, claudeCode, cursor, vsCode, codex, openCode, gemini, windsurf, zed, piExtension, echoBridge, uniPi,
}

// piItself reads a copy of one of Pi's files, or an entry that is to stay in one.
var piItself = &Client{
	Name:        "Pi",
	roots:       []string{section, "servers"},
	variables:   []string{editorVariable, plainVariable, openCodeVariable},
	timeoutUnit: second,
	isPi:        true,
	plainLaunch: true,
}

// unknownClient reads what shows no sign of its client, such as a README's snippet.
var unknownClient = &Client{
	Name:      "Another client",
	roots:     []string{section},
	variables: []string{editorVariable, plainVariable, wholeVariable},
}
