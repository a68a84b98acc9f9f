package plan

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/safefile"
)

// A Plan is Pi's configuration for one workspace at one moment. It is never changed.
type Plan struct {
	Agent     pi.Agent
	Workspace string // a real path, or "" for none
	Trust     Trust

	Config, Settings, TrustStore, Credentials File
	ProjectConfig, ProjectSettings            File // read only if trusted

	Stray      File        // the workspace's .mcp.json, if there is one; read only if trusted
	ConfigMode fs.FileMode // of the global mcp.json

	Servers []Server
}

// Trust is whether a workspace's own files are loaded, and why.
type Trust struct {
	Trusted bool
	Basis   string   // one of the constants below
	Folder  string   // the folder that a saved decision names
	Gated   []string // what the workspace holds that needs trust
}

// The bases of trust.
const (
	Undecided  = "undecided"
	Saved      = "saved"
	ThisWindow = "window"
	ByDefault  = "default" // defaultProjectTrust
	Unreadable = "unreadable"
)

// Load reads Pi's files. windowTrust holds the decisions that were not saved,
// and previous, which may be empty, supplies the last good content of broken files.
func Load(agent pi.Agent, workspace string, windowTrust map[string]bool, previous *Plan) *Plan {
	p := &Plan{
		Agent: agent, Workspace: workspace,
		Config:      ReadFile(agent.Config(), pi.ConfigFormat, previous.Config),
		Settings:    ReadFile(agent.Settings(), pi.SettingsFormat, previous.Settings),
		TrustStore:  ReadFile(agent.Trust(), pi.TrustFormat, previous.TrustStore),
		Credentials: ReadFile(agent.Credentials(), pi.CredentialsFormat, previous.Credentials),
	}
	if p.Trust = p.TrustIn(workspace, windowTrust); workspace != "" {
		p.Trust.Gated = slices.DeleteFunc(
			agent.GatedPaths(workspace),
			func(path string) bool { return !safefile.Exists(path) },
		)
	}
	if p.Trust.Trusted {
		p.ProjectConfig = ReadFile(pi.ProjectConfig(workspace), pi.ConfigFormat, previous.ProjectConfig)
		p.ProjectSettings = ReadFile(pi.ProjectSettings(workspace), pi.SettingsFormat, previous.ProjectSettings)
	}
	if stray := strayPath(workspace); workspace != "" && safefile.Exists(stray) {
		if p.Stray.Path = stray; p.Trust.Trusted {
			p.Stray = ReadFile(stray, pi.ConfigFormat, previous.Stray)
		}
	}
	if info, err := os.Stat(
		agent.Config(),
	); err == nil &&
		runtime.GOOS != "windows" { // Windows has access lists instead
		p.ConfigMode = info.Mode().Perm()
	}
	p.Servers = Merge(p.Config, p.ProjectConfig)
	return p
}

func strayPath(workspace string) string { return filepath.Join(workspace, ".mcp.json") }

// TrustIn returns the trust in any workspace, without looking inside it.
func (p *Plan) TrustIn(workspace string, windowTrust map[string]bool) Trust {
	if workspace == "" {
		return Trust{Basis: Undecided}
	}
	if trusted, ok := windowTrust[workspace]; ok {
		return Trust{Trusted: trusted, Basis: ThisWindow}
	}
	if p.TrustStore.Fault != nil {
		return Trust{Basis: Unreadable}
	}
	if decision, ok := pi.NearestDecision(pi.Decisions(p.TrustStore.Root), workspace); ok {
		return Trust{Trusted: decision.Trusted, Basis: Saved, Folder: decision.Folder}
	}
	if fallback := p.Settings.Loaded().Text("defaultProjectTrust"); fallback == "always" || fallback == "never" {
		return Trust{Trusted: fallback == "always", Basis: ByDefault}
	}
	return Trust{Basis: Undecided}
}

// Inputs returns every path whose change could change a plan.
func Inputs(agent pi.Agent, workspace string) []string {
	paths := []string{agent.Config(), agent.Settings(), agent.Trust(), agent.Credentials()}
	if workspace != "" {
		paths = append(append(paths, strayPath(workspace)), agent.GatedPaths(workspace)...)
	}
	return paths
}

// Files returns the files of the plan, read or not.
func (p *Plan) Files() []File {
	return []File{p.Config, p.ProjectConfig, p.Settings, p.ProjectSettings, p.TrustStore, p.Credentials}
}

// Entry is Server, but also finds an entry that has no card: a replaced global one, or an override.
func (p *Plan) Entry(id string) (Server, bool) {
	if server, ok := p.Server(id); ok {
		return server, true
	}
	scope, name, _ := strings.Cut(id, ":")
	file := map[Scope]File{Global: p.Config, Project: p.ProjectConfig}[Scope(scope)]
	entry, ok := file.Root.Object("mcpServers").Lookup(name)
	return entryOf(file, Scope(scope), name, entry), ok
}

// Server returns the server with an ID.
func (p *Plan) Server(id string) (Server, bool) {
	for _, server := range p.Servers {
		if server.ID() == id {
			return server, true
		}
	}
	return Server{}, false
}

// Preferences returns the settings in effect in the workspace, for a version of Pi.
func (p *Plan) Preferences(version pi.Version) pi.Settings {
	return pi.ReadSettings(
		p.GlobalLayers(),
		pi.Layers{Config: p.ProjectConfig.Loaded(), Settings: p.ProjectSettings.Loaded()},
		version,
	)
}

// GlobalLayers returns what Pi reads from the global files.
func (p *Plan) GlobalLayers() pi.Layers {
	return pi.Layers{Config: p.Config.Loaded(), Settings: p.Settings.Loaded()}
}
