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

// A Demo is a running set of samples.
type Demo struct {
	AgentDir  string
	StoreDir  string
	Workspace string

	root   string
	server *http.Server
	docs   sample.Handler
	issues sample.Handler
}

// Start writes the sample files and serves the sample HTTP servers on loopback.
func Start() (*Demo, error) {
	program, err := ownCommand()
	if err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp("", "patchbay-demo-")
	if err != nil {
		return nil, err
	}
	root = safefile.RealPath(root)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, errors.Join(err, os.Remove(root))
	}
	origin := "http://" + listener.Addr().String()
	d := &Demo{
		AgentDir:  filepath.Join(root, "agent"),
		StoreDir:  filepath.Join(root, "state"),
		Workspace: filepath.Join(root, "storefront"),
		root:      root,
		docs:      sample.NewHandler("docs"),
		issues:    sample.NewHandler("issues"),
	}
	d.server = &http.Server{Handler: d.routes(origin), ReadHeaderTimeout: time.Minute}
	go func() { _ = d.server.Serve(listener) }() // it returns at Close
	if err := d.writeFiles(program, origin); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// ownCommand returns the command that starts this program: its short name where PATH finds it, which reads better on
// a card, and otherwise its full path.
func ownCommand() (string, error) {
	program, err := os.Executable()
	if onPath, _ := exec.LookPath("patchbay"); safefile.RealPath(onPath) == program {
		return "patchbay", err
	}
	return program, err
}

func (d *Demo) writeFiles(program, origin string) error {
	fill := strings.NewReplacer(
		`"patchbay"`, jsonedit.Quote(program),
		`"WORKSPACE"`, jsonedit.Quote(d.Workspace),
		"ORIGIN", origin,
	)
	for name, content := range files {
		if err := safefile.WritePrivate(filepath.Join(d.root, name), []byte(fill.Replace(content))); err != nil {
			return err
		}
	}
	return writeMonth(d.AgentDir, d.Workspace, time.Now())
}

func (d *Demo) routes(origin string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/docs/mcp", d.docs)
	authority := &sample.Authority{
		Origin:   origin,
		Resource: "/issues/mcp",
		Scopes:   []string{"issues:read", "issues:write"},
		Lifetime: time.Hour,
	}
	authority.Mount(mux, d.issues)
	return mux
}

// Close stops the samples and deletes their files.
func (d *Demo) Close() {
	_ = d.server.Close()
	d.docs.Close()
	d.issues.Close()
	_ = os.RemoveAll(d.root) // it is in the system's temporary folder anyway
}
