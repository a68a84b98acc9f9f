package importer

import (
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/toolfilter"
)

// claudeCodeSettings applies Claude Code's lists of servers, and its rules on tools named mcp__SERVER__TOOL.
func claudeCodeSettings(c *conversion) {
	files := c.settingsFiles(
		"{claude-home}/.claude.json",
		"{claude}/settings.json",
		"{project}/.claude/settings.json",
		"{project}/.claude/settings.local.json",
		"{claude-system}/managed-settings.json",
		"{claude-system}/managed-settings.d/*.json",
	)
	server := "mcp__" + notInName().ReplaceAllString(c.Name, "_")
	for _, file := range files {
		forProject := file.root.Object("projects").Object(c.source.workspace())
		if c.isDisabledIn(file.root) || c.isDisabledIn(forProject) || c.isBlockedBy(file) {
			c.switchOff(file)
		}
		var filter toolfilter.Filter
		for _, rule := range file.root.Object("permissions").Texts("deny") {
			name, _, _ := strings.Cut(rule, "(") // Pi cannot deny a tool for some arguments only
			if name == server {
				name += "__*"
			}
			filter = append(filter, prefixedRules(name, server+"__", false)...)
		}
		c.restrict(file.label, c.widened(filter))
	}
}

func (c *conversion) isDisabledIn(settings *jsonedit.Object) bool {
	isShared := c.source.project != ""
	return slices.Contains(settings.Texts("disabledMcpServers"), c.Name) ||
		(isShared && slices.Contains(settings.Texts("disabledMcpjsonServers"), c.Name))
}

// isBlockedBy reports whether a file's deniedMcpServers name the server, or its allowedMcpServers leave it out.
func (c *conversion) isBlockedBy(file settingsFile) bool {
	if slices.ContainsFunc(objectsIn(file.root.Get("deniedMcpServers")), c.isNamedBy) {
		return true
	}
	if _, isList := file.root.Get("allowedMcpServers").([]any); !isList {
		return false
	}
	// Once the allowlist has a command or a URL, a name no longer lets in a server of that kind.
	kind := "serverCommand"
	if c.Entry.Has("url") {
		kind = "serverUrl"
	}
	allowed := objectsIn(file.root.Get("allowedMcpServers"))
	if slices.ContainsFunc(allowed, func(item *jsonedit.Object) bool { return item.Has(kind) }) {
		allowed = slices.DeleteFunc(allowed, func(item *jsonedit.Object) bool { return !item.Has(kind) })
	}
	return !slices.ContainsFunc(allowed, c.isNamedBy)
}

// isNamedBy reports whether an item of those lists means the server: by name, whole command line or URL pattern.
func (c *conversion) isNamedBy(item *jsonedit.Object) bool {
	switch {
	case item.Has("serverCommand"):
		listed := item.Texts("serverCommand")
		return slices.Equal(listed, wordsOf(c.Original)) || slices.Equal(listed, wordsOf(c.Entry))
	case item.Has("serverUrl"):
		pattern := pi.Rule{Pattern: strings.ToLower(item.Text("serverUrl"))}
		address := strings.ToLower(c.Entry.Text("url"))
		return address != "" && (pattern.Matches(address) || pattern.Matches(pi.Origin(address)))
	}
	return item.Text("serverName") == c.Name
}
