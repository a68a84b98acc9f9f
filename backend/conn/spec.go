// Package conn keeps a connection to one MCP server, behaving as Pi's client does.
//
// go-sdk speaks the protocol. This package owns what lies below it (the process,
// the HTTP exchange and the raw JSON), because that is where the two clients differ.
package conn

import (
	"net/http"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"patchbay/backend/keychain"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
)

// A Spec is all that a connection needs.
type Spec struct {
	pi.Launch
	Agent       pi.Agent
	Workspace   string // the one that is open, or ""
	Dir         string // where to run: the workspace, or an empty folder while that is not trusted
	Environ     proc.Env
	HTTP        http.RoundTripper
	Credentials Credentials // nil if a 401 is simply a failure
	Secrets     *redact.Redactor
	Keychain    keychain.Store // asked why a command that prints a key has failed
	Log         *logring.Ring

	Minimal bool // a stdio server inherits only the basic variables
	Elicits bool // offer elicitation, which Pi does not

	// Commands is shared by the connections to one server. With nil, each connection runs its !command values anew.
	Commands *CommandCache

	// A connection can outlast its workspace. If set, these stand in for Dir when a !command is run,
	// and when the server asks for its root.
	CommandDir, RootDir func() string
}

// basicVariables are all that a Minimal server inherits.
var basicVariables = []string{
	"HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER", "SystemRoot", "PATHEXT", "USERPROFILE",
}

// process returns how to run a stdio server, given its expanded env.
func (s Spec) process(env []pi.Pair) proc.Spec {
	process := proc.Spec{Command: s.Agent.ExpandHome(s.Command), Dir: s.Agent.ExpandHome(s.Cwd), Env: s.Environ}
	if !filepath.IsAbs(process.Dir) {
		process.Dir = filepath.Join(s.Dir, process.Dir)
	}
	for _, arg := range s.Args {
		process.Args = append(process.Args, s.Agent.ExpandHome(arg))
	}
	if s.Minimal {
		process.Env = s.Environ.Only(basicVariables...)
	}
	var own []string
	for _, pair := range env {
		own = append(own, pair.Name+"="+pair.Value)
	}
	process.Env = process.Env.With(own...)
	return process
}

// roots returns the one root that a server is offered.
func (s Spec) roots() *mcp.ListRootsResult {
	dir := s.dirFrom(s.RootDir)
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}
	return &mcp.ListRootsResult{Roots: []*mcp.Root{{URI: address.String(), Name: filepath.Base(dir)}}}
}

func (s Spec) dirFrom(current func() string) string {
	if current == nil {
		return s.Dir
	}
	return current()
}
