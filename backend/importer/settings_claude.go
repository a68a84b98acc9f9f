package importer

import (
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/toolfilter"
)

// claudeCodeSettings applies Claude Code's lists of servers, and its rules on tools named mcp__SERVER__TOOL.
func claudeCodeSettings(d *denials) {
	files := d.settingsFiles(
		"{claude-home}/.claude.json",
		"{claude}/settings.json",
		"{project}/.claude/settings.json",
		"{project}/.claude/settings.local.json",
		"{claude-system}/managed-settings.json",
		"{claude-system}/managed-settings.d/*.json",
	)
	server := "mcp__" + notInName().ReplaceAllString(d.Name, "_")
	for _, file := range files {
		forProject := file.root.Object("projects").Object(d.source.workspace())
		if d.isDisabledIn(file.root) || d.isDisabledIn(forProject) || d.isBlockedBy(file) {
			d.switchOff(file)
		}
		var filter toolfilter.Filter
		for _, rule := range file.root.Object("permissions").Texts("deny") {
			name, _, _ := strings.Cut(rule, "(") // Pi cannot deny a tool for some arguments only
			if name == server {
				name += "__*"
			}
			filter = append(filter, prefixedRules(name, server+"__", false)...)
		}
		d.restrict(file.label, d.widened(filter))
	}
}

func (d *denials) isDisabledIn(settings *jsonedit.Object) bool {
	isShared := d.source.project != ""
	return slices.Contains(settings.Texts("disabledMcpServers"), d.Name) ||
		(isShared && slices.Contains(settings.Texts("disabledMcpjsonServers"), d.Name))
}

// isBlockedBy reports whether a file's deniedMcpServers name the server, or its allowedMcpServers leave it out.
func (d *denials) isBlockedBy(file settingsFile) bool {
	if slices.ContainsFunc(objectsIn(file.root.Get("deniedMcpServers")), d.isNamedBy) {
		return true
	}
	if _, isList := file.root.Get("allowedMcpServers").([]any); !isList {
		return false
	}
	// Once the allowlist has a command or a URL, a name no longer lets in a server of that kind.
	kind := "serverCommand"
	if d.Entry.Has("url") {
		kind = "serverUrl"
	}
	allowed := objectsIn(file.root.Get("allowedMcpServers"))
	if slices.ContainsFunc(allowed, func(item *jsonedit.Object) bool { return item.Has(kind) }) {
		allowed = slices.DeleteFunc(allowed, func(item *jsonedit.Object) bool { return !item.Has(kind) })
	}
	return !slices.ContainsFunc(allowed, d.isNamedBy)
}

// isNamedBy reports whether an item of those lists means the server: by name, whole command line or URL pattern.
func (d *denials) isNamedBy(item *jsonedit.Object) bool {
	switch {
	case item.Has("serverCommand"):
		listed := item.Texts("serverCommand")
		return slices.Equal(listed, wordsOf(d.Original)) || slices.Equal(listed, wordsOf(d.Entry))
	case item.Has("serverUrl"):
		pattern := pi.Rule{Pattern: strings.ToLower(item.Text("serverUrl"))}
		address := strings.ToLower(d.Entry.Text("url"))
		return address != "" && (pattern.Matches(address) || pattern.Matches(pi.Origin(address)))
	}
	return item.Text("serverName") == d.Name
}
