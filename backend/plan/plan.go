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

	Pins       File        // Patchbay's mcp-pins.json, which Pi does not read
	Stray      File        // the workspace's .mcp.json, if there is one; read only if trusted
	ConfigMode fs.FileMode // of the global mcp.json

	// CanCreateProjectConfig says that an untrusted workspace has no mcp.json, and no link would lead one out of it.
	CanCreateProjectConfig bool

	Servers []Server
}

// Load reads Pi's files. windowTrust holds the decisions that were not saved,
// and previous, which may be empty, supplies the last good content of broken files.
func Load(agent pi.Agent, workspace string, windowTrust map[string]bool, previous *Plan) *Plan {
	p := &Plan{
		Agent:       agent,
		Config:      ReadFile(agent.Config(), pi.ConfigFormat, previous.Config),
		Settings:    ReadFile(agent.Settings(), pi.SettingsFormat, previous.Settings),
		TrustStore:  ReadFile(agent.Trust(), pi.TrustFormat, previous.TrustStore),
		Credentials: ReadFile(agent.Credentials(), pi.CredentialsFormat, previous.Credentials),
		Pins:        ReadFile(pinsPath(agent), pi.ConfigFormat, previous.Pins),
	}
	if info, err := os.Stat(agent.Config()); err == nil && runtime.GOOS != "windows" { // Windows has access lists
		p.ConfigMode = info.Mode().Perm()
	}
	p.readWorkspace(workspace, windowTrust, previous)
	p.Servers = Merge(p.Config, p.ProjectConfig)
	return p
}

func (p *Plan) readWorkspace(workspace string, windowTrust map[string]bool, previous *Plan) {
	p.Workspace = workspace
	p.Trust = p.TrustIn(workspace, windowTrust)
	if workspace == "" {
		return
	}
	isMissing := func(path string) bool { return !safefile.Exists(path) }
	p.Trust.Gated = slices.DeleteFunc(p.Agent.GatedPaths(workspace), isMissing)
	if stray := strayPath(workspace); safefile.Exists(stray) {
		p.Stray.Path = stray
	}
	if !p.Trust.Trusted {
		p.CanCreateProjectConfig = safefile.IsFree(pi.ProjectConfig(workspace), workspace)
		return
	}
	p.ProjectConfig = ReadFile(pi.ProjectConfig(workspace), pi.ConfigFormat, previous.ProjectConfig)
	p.ProjectSettings = ReadFile(pi.ProjectSettings(workspace), pi.SettingsFormat, previous.ProjectSettings)
	if p.Stray.Path != "" {
		p.Stray = ReadFile(p.Stray.Path, pi.ConfigFormat, previous.Stray)
	}
}

func pinsPath(agent pi.Agent) string { return filepath.Join(agent.Dir, "mcp-pins.json") }

func strayPath(workspace string) string { return filepath.Join(workspace, ".mcp.json") }

// Global returns the plan of a folder that has no files of its own.
func (p *Plan) Global() *Plan {
	global := &Plan{
		Agent:       p.Agent,
		Trust:       Trust{Basis: Undecided},
		Config:      p.Config,
		Settings:    p.Settings,
		TrustStore:  p.TrustStore,
		Credentials: p.Credentials,
		Pins:        p.Pins,
		ConfigMode:  p.ConfigMode,
		Servers:     p.Servers,
	}
	if p.ProjectConfig.Entries().Len() > 0 {
		global.Servers = Merge(p.Config, File{})
	}
	return global
}

// In reads another workspace's files, and returns its plan over this one's global files.
func (p *Plan) In(workspace string, windowTrust map[string]bool) *Plan {
	there := p.Global()
	there.readWorkspace(workspace, windowTrust, &Plan{})
	if there.ProjectConfig.Entries().Len() > 0 {
		there.Servers = Merge(there.Config, there.ProjectConfig)
	}
	return there
}

// With returns the plan as it would be if an mcp.json or a settings.json had some content. It reads no file.
func (p *Plan) With(path string, content []byte) *Plan {
	next := *p
	replace := func(file *File, format pi.Format) bool {
		if file.Path == path {
			*file = file.holding(content, format)
		}
		return file.Path == path
	}
	replace(&next.Settings, pi.SettingsFormat)
	replace(&next.ProjectSettings, pi.SettingsFormat)
	isGlobal := replace(&next.Config, pi.ConfigFormat)
	isProject := replace(&next.ProjectConfig, pi.ConfigFormat)
	if isGlobal || isProject {
		next.Servers = Merge(next.Config, next.ProjectConfig)
	}
	return &next
}

// Inputs returns every path whose change could change a plan.
func Inputs(agent pi.Agent, workspace string) []string {
	paths := []string{agent.Config(), agent.Settings(), agent.Trust(), agent.Credentials(), pinsPath(agent)}
	if workspace == "" {
		return paths
	}
	paths = append(paths, strayPath(workspace))
	return append(paths, agent.GatedPaths(workspace)...)
}

// PiFolders returns the folders of those inputs that hold nothing but Pi's own files.
func PiFolders(agent pi.Agent, workspace string) []string {
	if workspace == "" {
		return []string{agent.Dir}
	}
	return []string{agent.Dir, filepath.Dir(pi.ProjectConfig(workspace))}
}

// Files returns the files of the plan, read or not.
func (p *Plan) Files() []File {
	return []File{p.Config, p.ProjectConfig, p.Settings, p.ProjectSettings, p.TrustStore, p.Credentials}
}

// ConfigOf returns the mcp.json of a scope.
func (p *Plan) ConfigOf(scope Scope) File {
	switch scope {
	case Global:
		return p.Config
	case Project:
		return p.ProjectConfig
	}
	return File{}
}

// IgnoresProjectConfig reports whether the workspace has an mcp.json that Pi passes over for want of trust.
func (p *Plan) IgnoresProjectConfig() bool {
	return !p.Trust.Trusted && slices.Contains(p.Trust.Gated, pi.ProjectConfig(p.Workspace))
}

// Entry is Server, but also finds an entry that has no card: a replaced global one, or an override.
func (p *Plan) Entry(id string) (Server, bool) {
	if server, ok := p.Server(id); ok {
		return server, true
	}
	scope, name, _ := strings.Cut(id, ":")
	file := p.ConfigOf(Scope(scope))
	entry, ok := file.Entries().Lookup(name)
	return entryOf(file, Scope(scope), name, entry), ok
}

// Server returns the server with an ID.
func (p *Plan) Server(id string) (Server, bool) {
	scope, name, _ := strings.Cut(id, ":")
	for _, server := range p.Servers {
		if server.Name == name && server.Scope == Scope(scope) {
			return server, true
		}
	}
	return Server{}, false
}

// Preferences returns the settings in effect in the workspace, for a version of Pi.
func (p *Plan) Preferences(version pi.Version) pi.Settings {
	project := pi.Layers{Config: p.ProjectConfig.Loaded(), Settings: p.ProjectSettings.Loaded()}
	return pi.ReadSettings(p.GlobalLayers(), project, version)
}

// GlobalLayers returns what Pi reads from the global files.
func (p *Plan) GlobalLayers() pi.Layers {
	return pi.Layers{Config: p.Config.Loaded(), Settings: p.Settings.Loaded()}
}
