package piprobe

import (
	"cmp"
	"context"
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/safefile"
)

//go:embed probe.js
var probe []byte

// Extensions is what Pi's extensions do about MCP.
type Extensions struct {
	Servers    []plan.Registered
	ReplacedBy string // the extension that has taken over from Pi's own MCP support
}

// HasExtensions reports whether an agent folder, or a workspace's .pi, has any of its own.
func HasExtensions(folder string, settings *jsonedit.Object) bool {
	files, _ := os.ReadDir(filepath.Join(folder, "extensions"))
	packages, _ := settings.Get("packages").([]any)
	isOwn := func(entry string) bool { return !strings.Contains(entry, "builtin:") }
	return len(files) > 0 || len(packages) > 0 || slices.ContainsFunc(settings.Texts("extensions"), isOwn)
}

// MCPPackage returns the package in a settings file that is known to take over mcp.json, or "".
func MCPPackage(settings *jsonedit.Object) string {
	listed := jsonedit.Compact(settings.Get("packages")) + jsonedit.Compact(settings.Get("extensions"))
	for _, name := range []string{"pi-mcp-adapter", "pi-mcp-client"} {
		if strings.Contains(listed, name) {
			return name
		}
	}
	return ""
}

// AskExtensions loads the user's extensions in Pi and, given a workspace, that project's too.
func (p *Pi) AskExtensions(ctx context.Context, agentDir, workspace string) (Extensions, error) {
	folder, err := os.MkdirTemp("", "patchbay-probe-")
	if err != nil {
		return Extensions{}, err
	}
	defer os.RemoveAll(folder)
	script := filepath.Join(folder, "probe.js")
	if err := os.WriteFile(script, probe, 0o600); err != nil {
		return Extensions{}, err
	}
	_, runErr := proc.Output(ctx, p.probeSpec(script, agentDir, workspace), askLimit)
	content, _ := safefile.Read(filepath.Join(folder, "report.json"), safefile.MaxSize)
	report, err := jsonedit.ParseValue(content)
	if err != nil { // only a missing report is a failure: Pi may fail after the probe has written one
		return Extensions{}, noReport(runErr)
	}
	return extensionsIn(jsonedit.AsObject(report)), nil
}

// probeSpec returns how to run Pi with the probe. Pi approves a project's extensions only when given a workspace.
func (p *Pi) probeSpec(script, agentDir, workspace string) proc.Spec {
	approval := "--no-approve"
	if workspace != "" {
		approval = "--approve"
	}
	return proc.Spec{
		Command: p.Path,
		Args:    []string{"--mode", "rpc", "--no-session", "--no-mcp", "-e", script, approval},
		Dir:     cmp.Or(workspace, safefile.EnsureFolder(p.dir)),
		Env:     p.env.With("PI_OFFLINE=1", "PI_CODING_AGENT_DIR="+agentDir),
	}
}

func noReport(runErr error) error {
	fault := problem.New(problem.ExtensionsUnknown, "Pi could not say which servers its extensions register.").
		Try("Start pi in a terminal to see why, or turn this off in Preferences.")
	if runErr != nil {
		return fault.Seen(runErr.Error())
	}
	return fault
}

func extensionsIn(report *jsonedit.Object) Extensions {
	extensions := Extensions{ReplacedBy: report.Text("replacedBy")}
	servers, _ := report.Get("servers").([]any)
	for _, server := range servers {
		row := jsonedit.AsObject(server)
		extensions.Servers = append(extensions.Servers, plan.Registered{
			Name:   row.Text("name"),
			Source: row.Text("extensionPath"),
			Entry:  row.Get("config"),
		})
	}
	return extensions
}

// ExtensionName returns what users call the extension at a path: its package, its folder or its file.
func ExtensionName(path string) string {
	parts := strings.Split(filepath.ToSlash(strings.TrimSuffix(path, filepath.Ext(path))), "/")
	for i := len(parts) - 2; i >= 0; i-- { // the innermost package counts
		if parts[i] != "node_modules" {
			continue
		}
		inPackages := parts[i+1:]
		if isScoped := strings.HasPrefix(inPackages[0], "@"); isScoped && len(inPackages) > 1 {
			return inPackages[0] + "/" + inPackages[1]
		}
		return inPackages[0]
	}
	for len(parts) > 1 && slices.Contains([]string{"index", "src", "dist"}, parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	return parts[len(parts)-1]
}
