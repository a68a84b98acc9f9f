package importer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
)

const maxClaudeCodeSize = 64 << 20

// A source is one file, or one paste, being read.
type source struct {
	machine Machine
	client  *Client
	path    string
	project string // the folder, if it is a project's file
	inPlace bool   // Pi reads the file itself
	root    *jsonedit.Object
	others  map[string]*jsonedit.Object
}

// A File is another client's list of servers.
type File struct {
	Client  *Client
	Servers []Server
}

// Answers hold, by server and then by variable, the values that the user gave.
type Answers map[string]map[string]string

// Read converts the servers in a file, which it never changes.
func (m Machine) Read(path string, answers Answers) (File, error) {
	s := &source{
		machine: m,
		path:    path,
		inPlace: slices.ContainsFunc(
			m.Places(),
			func(place Place) bool { return place.Client.IsPi && place.Path == path },
		),
	}
	if s.client, s.project = m.placeOf(path); s.client == piExtension && !s.inPlace {
		s.client = piItself
	}
	var err error
	if s.root, err = s.load(path); err != nil {
		broken := problem.From(err)
		return File{}, problem.New(broken.Code, "%s cannot be imported. %s", path, broken.Cause).
			Try("%s", broken.Remedy)
	}
	if s.client == nil {
		s.client = shapeOf(s.root)
	}
	converted, err := s.convert(answers)
	return File{s.client, converted}, err
}

func (s *source) workspace() string { return cmp.Or(s.project, s.machine.Workspace) }

// settingsFolder returns the workspace whose settings for the client count: the file's own, or the open one once it is trusted.
func (s *source) settingsFolder() string {
	if s.machine.Trusted {
		return s.workspace()
	}
	return s.project
}

// beside returns another of the client's files, or nil if it cannot be read.
func (s *source) beside(folder string, names ...string) *jsonedit.Object {
	path := filepath.Join(folder, filepath.Join(names...))
	if folder == "" || s.path == "" {
		return nil
	}
	if path == s.path {
		return s.root
	}
	if _, ok := s.others[path]; !ok {
		if s.others == nil {
			s.others = map[string]*jsonedit.Object{}
		}
		s.others[path], _ = s.load(path)
	}
	return s.others[path]
}

func (s *source) load(path string) (*jsonedit.Object, error) {
	limit := int64(safefile.MaxSize)
	if strings.HasSuffix(path, ".claude.json") {
		limit = maxClaudeCodeSize
	}
	content, err := safefile.Read(path, limit)
	if err != nil || content == nil {
		return nil, cmp.Or(err, error(problem.New(problem.NotFound, "There is no such file.")))
	}
	if strings.EqualFold(filepath.Ext(path), ".toml") {
		return parseTOML(jsonedit.DecodeText(content))
	}
	return s.parseJSON(path, content)
}

// The top-level keys that any client's servers depend on. The rest, such as Claude Code's history, is skipped unparsed.
var relevantKeys = []string{
	"mcpServers",
	"servers",
	"mcp",
	"mcp_servers",
	"context_servers",
	"tools",
	"permission",
	"permissions",
	"disabledMcpjsonServers",
	"excludeTools",
	"agent",
	"autoEnableCodemode",
}

func (s *source) parseJSON(path string, content []byte) (*jsonedit.Object, error) {
	if err := jsonedit.CheckDepth(content); err != nil || !gjson.ValidBytes(content) {
		if content, err = jsonedit.Standardize(content); err != nil {
			return nil, err
		}
	}
	document := gjson.ParseBytes(content)
	if !document.IsObject() {
		return nil, problem.New(problem.FileShape, "It must hold a JSON object.")
	}
	root := jsonedit.NewObject()
	var tooBroad error
	parse := func(raw string) any {
		if tooBroad = cmp.Or(tooBroad, jsonedit.CheckBreadth([]byte(raw))); tooBroad != nil {
			return nil
		}
		value, _ := jsonedit.ParseValue([]byte(raw)) // part of a valid whole
		return value
	}
	for key, value := range document.ForEach {
		if filepath.Base(path) == geminiSwitchFile || slices.Contains(relevantKeys, key.Str) {
			root.Set(key.Str, parse(value.Raw))
		} else if key.Str == "projects" {
			own := jsonedit.NewObject()
			for folder, project := range value.ForEach {
				if filepath.FromSlash(folder.Str) == s.workspace() {
					own.Set(
						s.workspace(),
						parse(project.Get("{mcpServers,disabledMcpServers,disabledMcpjsonServers}").Raw),
					)
				}
			}
			root.Set(key.Str, own)
		}
	}
	return root, tooBroad
}

func (s *source) convert(answers Answers) ([]Server, error) {
	entries := jsonedit.NewObject()
	for _, path := range s.client.Roots {
		var list any = s.root
		for key := range strings.SplitSeq(path, ".") {
			list = jsonedit.AsObject(list).Get(key)
		}
		items, _ := list.([]any)
		for _, item := range items {
			entries.Set(pi.FreeName(jsonedit.AsObject(item).Text("name"), entries.Has), item)
		}
		if entries.Len() == 0 {
			entries = jsonedit.AsObject(list).Clone()
		}
	}
	for name, entry := range s.root.Object("projects").Object(s.workspace()).Object("mcpServers").All() {
		entries.Set(name, entry)
	}
	if entries.Len() > pi.MaxServers {
		return nil, problem.New(
			problem.OverLimit,
			"It has %d servers, and the limit is %d.",
			entries.Len(),
			pi.MaxServers,
		)
	}
	var converted []Server
	for name, value := range entries.All() {
		entry := jsonedit.AsObject(value)
		written := entry.Clone()
		if s.client.Outside != nil && entry != nil {
			s.client.Outside(s, name, entry)
		}
		if s.inPlace && len(ForeignFields(entry)) == 0 {
			continue
		}
		server := s.convertEntry(name, entry, answers[name])
		if entry != nil && !jsonedit.Equal(written, entry) {
			server.Converted = append(
				server.Converted,
				s.client.Name+"'s settings, your own or this workspace's, switch off the server or some of its tools.",
			)
		}
		converted = append(converted, server)
	}
	return converted, nil
}
