// Package plan works out what Pi would load in a workspace, and where each part comes from.
package plan

import (
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// A Scope says where a server is defined.
type Scope string

// The scopes.
const (
	Global    Scope = "global"
	Project   Scope = "project"
	Extension Scope = "extension"
)

// A Server is one entry as it takes effect, or one that Pi skips.
type Server struct {
	pi.Server // with the project's override applied

	Name   string
	Scope  Scope
	Source string // the file that defines it
	Entry  any    // as written there

	Override *jsonedit.Object // the project's adjustment of a global server
	Replaces bool             // a project server that takes a global one's place
	Shadowed bool             // an extension's server whose name a file's entry has
	Fault    *problem.Problem // why Pi skips it
	LastGood bool             // its file is broken now, so Pi does not load it
}

// ID identifies a server among all that are shown.
func (s Server) ID() string { return ID(s.Scope, s.Name) }

// Defined returns the server as its own file has it, without the project's override.
func (s Server) Defined() pi.Server {
	if s.Override == nil {
		return s.Server
	}
	defined, _ := pi.Validate(s.Name, s.Entry)
	return defined
}

// IsLoaded reports whether Pi takes the entry in, be it enabled or not.
func (s Server) IsLoaded() bool { return s.Fault == nil && !s.LastGood && !s.Shadowed }

// ID returns the identity of the server with a scope and a name.
func ID(scope Scope, name string) string { return string(scope) + ":" + name }

// Merge returns the servers of the global and the project file in Pi's order,
// with the entries that Pi skips among them.
func Merge(global, project File) []Server {
	m := merger{loaded: map[string]int{}}
	for name, entry := range global.Entries().ScriptOrder() {
		m.define(entryOf(global, Global, name, entry))
	}
	for name, entry := range project.Entries().ScriptOrder() {
		server := entryOf(project, Project, name, entry)
		if pi.IsOverride(entry) {
			m.override(server)
		} else {
			m.define(server)
		}
	}
	return m.servers
}

type merger struct {
	servers []Server
	loaded  map[string]int // namespace -> index
}

func entryOf(file File, scope Scope, name string, entry any) Server {
	config, invalid := pi.Validate(name, entry)
	return Server{
		Server:   config,
		Name:     name,
		Scope:    scope,
		Source:   file.Path,
		Entry:    entry,
		Fault:    faultOf(invalid),
		LastGood: file.Fault != nil,
	}
}

func faultOf(invalid *pi.Invalid) *problem.Problem {
	switch {
	case invalid == nil:
		return nil
	case invalid.Field == "name":
		return problem.New(problem.NameInvalid, "%s", invalid.Reason).Try("Rename the server.")
	}
	return problem.New(problem.EntryInvalid, "%s", invalid.Reason).Try("Pi skips this entry until it is corrected.")
}

var (
	errNothingToOverride = problem.New(problem.OverrideWrong,
		`It has no "command" or "url", and there is no global server of this name to override.`).
		Try("Complete the entry, or remove it.")
	errOverrideTooWide = problem.New(problem.OverrideWrong,
		"An override may set only %s.", strings.Join(pi.OverrideKeys, ", ")).
		Try("Remove the other fields, or give it its own command or url.")
)

func errClash(other string) *problem.Problem {
	return problem.New(problem.NameTaken, "The name clashes with %q, since Pi treats - and _ alike.", other).
		Try("Rename one of them.")
}

func (m *merger) define(server Server) {
	at, taken := m.loaded[pi.Namespace(server.Name)]
	switch {
	case server.Fault != nil:
	case taken && m.servers[at].Name != server.Name:
		server.Fault = errClash(m.servers[at].Name)
	case server.Scope == Project && server.Provider != "":
		server.Fault = problem.New(problem.EntryInvalid, `"auth" is allowed only in the global mcp.json.`).
			Try("Move the server to the global file.")
	case taken:
		server.Replaces = true
		m.servers[at] = server
		return
	default:
		m.loaded[pi.Namespace(server.Name)] = len(m.servers)
	}
	m.servers = append(m.servers, server)
}

func (m *merger) override(entry Server) {
	override := jsonedit.AsObject(entry.Entry)
	at, found := m.loaded[pi.Namespace(entry.Name)]
	switch {
	case !found || m.servers[at].Name != entry.Name:
		entry.Fault = errNothingToOverride
	case slices.ContainsFunc(override.Keys(), func(key string) bool { return !slices.Contains(pi.OverrideKeys, key) }):
		entry.Fault = errOverrideTooWide
	default:
		base := &m.servers[at]
		combined := jsonedit.AsObject(base.Entry).Clone()
		for key, value := range override.All() {
			combined.Set(key, value)
		}
		config, invalid := pi.Validate(entry.Name, combined)
		entry.Fault = faultOf(invalid)
		if invalid == nil {
			base.Server = config
			base.Override = override
			return
		}
	}
	m.servers = append(m.servers, entry)
}

// A Registered server is one that an extension adds at run time. It is in no file.
type Registered struct {
	Name, Source string
	Entry        any
}

// Register adds extensions' servers to a plan that is still being made. A file's entry of the same name wins.
func (p *Plan) Register(servers []Registered) {
	for _, registered := range servers {
		server := entryOf(File{Path: registered.Source}, Extension, registered.Name, registered.Entry)
		server.Shadowed = slices.ContainsFunc(p.Servers, func(other Server) bool {
			return other.Fault == nil && !other.LastGood && pi.Namespace(other.Name) == pi.Namespace(server.Name)
		})
		server.Enabled = server.Enabled && !server.Shadowed
		p.Servers = append(p.Servers, server)
	}
}
