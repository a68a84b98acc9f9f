// Package demo sets up a throw-away agent folder with sample servers in every state.
package demo

import (
	"errors"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"patchbay/backend/jsonedit"
	"patchbay/backend/safefile"
	"patchbay/backend/sample"
)

// SampleCommand is the hidden subcommand that serves a sample kit over stdio.
const SampleCommand = "sample-server"

var files = map[string]string{
	"agent/mcp.json": `{
  "mcpServers": {
    "notes": {"command": "patchbay", "args": ["sample-server", "notes"], "description": "Search and edit your notes", "exposure": "direct"},
    "database": {
      "command": "patchbay", "args": ["sample-server", "database"], "env": {"DB_PASSWORD": "sample-password"},
      "description": "The development database", "toolExposure": {"drop_*": "hidden"}
    },
    "browser": {"command": "patchbay", "args": ["sample-server", "browser"], "description": "Drive a web browser", "exposure": "deferred"},
    "docs": {"url": "ORIGIN/docs/mcp", "description": "Product documentation"},
    "issues": {"url": "ORIGIN/issues/mcp", "description": "The team's issue tracker"},
    "metrics": {"command": "metrics-mcp", "args": ["--read-only"], "description": "Dashboards and alerts"},
    "warehouse": {"command": "patchbay", "args": ["sample-server", "database", "--slow"], "description": "A server that is slow to start"},
    "staging-db": {"command": "patchbay", "args": ["sample-server", "database"], "description": "The staging database", "enabled": false},
    "calendar": {"command": "calendar-mcp", "args": "--today"}
  }
}
`,
	"storefront/.pi/mcp.json": `{
  "mcpServers": {
    "database": {"exposure": "direct"},
    "design-docs": {"command": "patchbay", "args": ["sample-server", "docs"], "description": "This project's design documents"}
  }
}
`,
	"agent/trust.json": "{\n  \"WORKSPACE\": true\n}\n",
}

// A Demo is a running set of samples.
type Demo struct {
	AgentDir, StoreDir, Workspace string

	root   string
	server *http.Server
}

// Start writes the sample files and serves the sample HTTP servers on loopback.
func Start() (*Demo, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if onPath, _ := exec.LookPath("patchbay"); safefile.RealPath(onPath) == program {
		program = "patchbay"
	}
	root, err := os.MkdirTemp("", "patchbay-demo-")
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, errors.Join(err, os.Remove(root))
	}
	root, origin := safefile.RealPath(root), "http://"+listener.Addr().String()
	d := &Demo{
		AgentDir: filepath.Join(
			root,
			"agent",
		),
		StoreDir:  filepath.Join(root, "state"),
		Workspace: filepath.Join(root, "storefront"),
		root:      root,
		server:    &http.Server{Handler: routes(origin), ReadHeaderTimeout: time.Minute},
	}
	go func() { _ = d.server.Serve(listener) }() // until Close
	fill := strings.NewReplacer(
		`"patchbay"`,
		jsonedit.Quote(program),
		"ORIGIN",
		origin,
		`"WORKSPACE"`,
		jsonedit.Quote(d.Workspace),
	)
	for name, content := range files {
		if err := safefile.WritePrivate(filepath.Join(root, name), []byte(fill.Replace(content))); err != nil {
			d.Close()
			return nil, err
		}
	}
	return d, nil
}

func routes(origin string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/docs/mcp", sample.NewHandler("docs"))
	authority := &sample.Authority{
		Origin:   origin,
		Resource: "/issues/mcp",
		Scopes:   []string{"issues:read", "issues:write"},
		Lifetime: time.Hour,
	}
	authority.Mount(mux, sample.NewHandler("issues"))
	return mux
}

// Close stops the samples and deletes their files.
func (d *Demo) Close() {
	_ = d.server.Close()
	_ = os.RemoveAll(d.root) // it is in the system's temporary folder anyway
}
