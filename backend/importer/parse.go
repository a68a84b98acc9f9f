package importer

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
)

// Claude Code keeps its history in the same file as its servers.
const maxClaudeCodeSize = 64 << 20

// relevantKeys are the top-level keys that any client's servers depend on. The rest is skipped unparsed.
var relevantKeys = []string{
	section, "servers", "mcp", "mcp_servers", "context_servers", "autoEnableCodemode",
	"tools", "excludeTools", "permission", "permissions", "agent", "default_agent",
	"disabledMcpjsonServers", "deniedMcpServers", "allowedMcpServers",
}

// load returns the parts of a JSON or TOML file that bear on servers, or nil if there is no such file.
func (s *source) load(path string) (*jsonedit.Object, error) {
	limit := int64(safefile.MaxSize)
	if strings.HasSuffix(path, ".claude.json") {
		limit = maxClaudeCodeSize
	}
	content, err := safefile.Read(path, limit)
	switch {
	case err != nil || content == nil:
		return nil, err
	case strings.EqualFold(filepath.Ext(path), ".toml"):
		return parseTOML(jsonedit.DecodeText(content))
	case len(bytes.TrimSpace(content)) == 0:
		return jsonedit.NewObject(), nil
	}
	return s.parseJSON(path, content)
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
	var tooBroad error
	parse := func(part gjson.Result) any {
		if tooBroad = cmp.Or(tooBroad, jsonedit.CheckBreadth([]byte(part.Raw))); tooBroad != nil {
			return nil
		}
		value, _ := jsonedit.ParseValue([]byte(part.Raw)) // it is part of a valid whole
		return value
	}
	root := jsonedit.NewObject()
	isBare := path == s.path && !s.inPlace && isBareList(document)
	for key, value := range document.ForEach {
		switch {
		case isBare && value.IsObject():
			putAt(root, parse(value), section, key.Str)
		case slices.Contains(relevantKeys, key.Str) || filepath.Base(path) == geminiSwitchFile:
			root.Set(key.Str, parse(value))
		case key.Str == "projects":
			root.Set(key.Str, jsonedit.NewObject().Set(s.workspace(), parse(projectSettings(value, s.workspace()))))
		}
	}
	return root, tooBroad
}

// isBareList reports whether a file lists servers with no wrapper: every object at its top level is an entry.
func isBareList(document gjson.Result) bool {
	for _, value := range document.ForEach {
		launches := func(key string) bool { return value.Get(key).Exists() && !value.Get(key).IsObject() }
		if value.IsObject() && !slices.ContainsFunc(launchKeys, launches) {
			return false
		}
	}
	return true
}

// projectSettings returns what Claude Code keeps about one project's servers.
func projectSettings(projects gjson.Result, workspace string) (settings gjson.Result) {
	for folder, project := range projects.ForEach {
		if filepath.FromSlash(folder.Str) == workspace {
			settings = project.Get("{mcpServers,disabledMcpServers,disabledMcpjsonServers}")
		}
	}
	return settings
}

// putAt sets the value at a path, and makes the objects on the way to it.
func putAt(object *jsonedit.Object, value any, path ...string) {
	last := len(path) - 1
	for _, key := range path[:last] {
		if object.Object(key) == nil {
			object.Set(key, jsonedit.NewObject())
		}
		object = object.Object(key)
	}
	object.Set(path[last], value)
}
