package importer

import (
	"cmp"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Choices are what the user has said about a file's servers, by each one's name in that file.
type Choices struct {
	Project string                                 // the project that they go into, or "" for the global file
	Answer  func(name, variable string) string     // may be nil
	Offer   func(name string) view.ImportOfferKind // the one taken; may be nil
}

func (c Choices) answer(name, variable string) string {
	if c.Answer == nil {
		return ""
	}
	return c.Answer(name, variable)
}

func (c Choices) takes(name string, offer view.ImportOfferKind) bool {
	return c.Offer != nil && c.Offer(name) == offer
}

// A File is another client's list of servers.
type File struct {
	Client  *Client
	Servers []Server
}

// A source is one file, or one paste, being read.
type source struct {
	machine Machine
	choices Choices
	client  *Client
	path    string // "" if it is not on disk, and no other file may be read for it
	project string // the folder, if it is a project's file
	inPlace bool   // Pi reads the file itself
	root    *jsonedit.Object

	settings map[string][]settingsFile // the client's other files that have been read, by place
}

// Read converts the servers in a file, which it never changes.
func (m Machine) Read(path string, choices Choices) (File, error) {
	s := &source{machine: m, choices: choices, path: path}
	s.inPlace = slices.ContainsFunc(m.Places(), func(place Place) bool { return place.IsPis() && place.Path == path })
	s.client, s.project = m.placeOf(path)
	if s.client == piExtension && !s.inPlace {
		s.client = piItself
	}
	root, err := s.load(path)
	if err == nil && root == nil {
		err = problem.New(problem.NotFound, "There is no such file.")
	}
	if err != nil {
		broken := problem.From(err)
		return File{}, problem.New(broken.Code, "%s cannot be imported. %s", path, broken.Cause).
			Try("%s", broken.Remedy)
	}
	s.root = root
	s.client = cmp.Or(s.client, shapeOf(root))
	servers, err := s.convert()
	return File{Client: s.client, Servers: servers}, err
}

// Shared converts the servers in the workspace's .mcp.json as an import into that project would. It reads no file.
func (m Machine) Shared(root *jsonedit.Object) ([]Server, error) {
	s := &source{machine: m, choices: Choices{Project: m.Workspace}, client: claudeCode, project: m.Workspace}
	s.root = root
	if !root.Has(section) && anyEntry(root, isEntry) {
		s.root = jsonedit.NewObject().Set(section, root)
	}
	return s.convert()
}

// workspace returns the folder in which the client would run the servers.
func (s *source) workspace() string { return cmp.Or(s.project, s.machine.Workspace) }

func (s *source) convert() ([]Server, error) {
	entries := s.listed()
	local := s.root.Object("projects").Object(s.workspace()).Object(section) // Claude Code's, for one project
	for name, entry := range local.All() {
		entries.Set(name, entry)
	}
	if entries.Len() > pi.MaxServers {
		const cause = "It has %d servers, and the limit is %d."
		return nil, problem.New(problem.OverLimit, cause, entries.Len(), pi.MaxServers)
	}
	var servers []Server
	for _, name := range entries.Keys() {
		entry := entries.Object(name)
		if s.inPlace && len(ForeignFields(entry)) == 0 {
			continue
		}
		server := s.convertEntry(name, entry)
		if local.Has(name) {
			server.Project = s.workspace()
			if s.choices.Project == "" {
				server.warn("Claude Code has it in this project only. In the global file it runs in every workspace.")
			}
		}
		servers = append(servers, server)
	}
	return servers, nil
}

// listed returns a copy of the entries by name, from the first of the client's roots that has any.
func (s *source) listed() *jsonedit.Object {
	entries := jsonedit.NewObject()
	for _, path := range s.client.roots {
		list := valueAt(s.root, path)
		if items, isList := list.([]any); isList {
			for _, item := range items {
				entries.Set(pi.FreeName(jsonedit.AsObject(item).Text("name"), entries.Has), item)
			}
			return entries
		}
		for name, entry := range jsonedit.AsObject(list).All() {
			// A wrapper that is written twice, or one of the other roots, holds servers and is none itself.
			isWrapper := name == section || slices.Contains(s.client.roots, path+"."+name)
			if inner := jsonedit.AsObject(entry); isWrapper && !s.inPlace && !isEntry(inner) {
				for name, entry := range inner.All() {
					entries.Set(name, entry)
				}
			} else {
				entries.Set(name, entry)
			}
		}
		if entries.Len() > 0 {
			break
		}
	}
	return entries
}

// valueAt returns the value at a dotted path, or nil.
func valueAt(root *jsonedit.Object, path string) any {
	var value any = root
	for key := range strings.SplitSeq(path, ".") {
		value = jsonedit.AsObject(value).Get(key)
	}
	return value
}

// launchKeys are the keys by which some client says what to start or reach.
var launchKeys = []string{"command", "url", "serverUrl", "httpUrl", "baseUrl"}

// isEntry reports whether an object is one server's entry, and not a list of them.
func isEntry(object *jsonedit.Object) bool {
	return slices.ContainsFunc(
		launchKeys,
		func(key string) bool { return object.Has(key) && object.Object(key) == nil },
	)
}
