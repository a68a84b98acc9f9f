package importer

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// Some clients switch servers and tools off outside the entry. These put that back in, for the converter to find.
// The workspace's settings count for every server, and are read only for what they switch off.

const geminiSwitchFile = "mcp-server-enablement.json"

var notInClaudeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\w-]`) })

func claudeCodeSwitches(s *source, name string, entry *jsonedit.Object) {
	home, workspace := s.machine.Home, s.settingsFolder()
	prefix := "mcp__" + notInClaudeName().ReplaceAllString(name, "_")
	for _, layer := range []*jsonedit.Object{
		s.beside(home, ".claude.json").Object("projects").Object(s.workspace()), s.root.Object("projects").Object(s.workspace()),
		s.beside(home, ".claude", "settings.json"), s.beside(workspace, ".claude", "settings.json"), s.beside(workspace, ".claude", "settings.local.json"),
	} {
		if slices.Contains(layer.Texts("disabledMcpServers"), name) ||
			(s.project != "" && slices.Contains(layer.Texts("disabledMcpjsonServers"), name)) {
			entry.Set("disabled", true)
		}
		for _, rule := range layer.Object("permissions").Texts("deny") {
			if rule == prefix {
				deny(entry, "*")
			}
			denyPrefixed(entry, rule, prefix+"__")
		}
	}
}

func geminiSwitches(s *source, name string, entry *jsonedit.Object) {
	isIn := func(names []string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	if s.beside(s.machine.Home, ".gemini", geminiSwitchFile).Object(strings.ToLower(name)).Get("enabled") == false {
		entry.Set("disabled", true)
	}
	for _, layer := range []*jsonedit.Object{s.root, s.beside(s.machine.Home, ".gemini", "settings.json"), s.beside(s.settingsFolder(), ".gemini", "settings.json")} {
		if lists := layer.Object(
			"mcp",
		); isIn(lists.Texts("excluded")) ||
			(len(lists.Texts("allowed")) > 0 && !isIn(lists.Texts("allowed"))) {
			entry.Set("disabled", true)
		}
		for _, tool := range slices.Concat(layer.Texts("excludeTools"), layer.Object("tools").Texts("exclude")) {
			denyPrefixed(entry, tool, name+"__")
			denyPrefixed(entry, tool, "mcp_"+name+"_")
		}
	}
}

// OpenCode names a server's tools SERVER_TOOL.
func openCodeSwitches(s *source, name string, entry *jsonedit.Object) {
	layers := []*jsonedit.Object{s.root}
	for _, file := range []string{"opencode.json", "opencode.jsonc"} {
		layers = append(
			layers,
			s.beside(s.machine.Home, ".config", "opencode", file),
			s.beside(s.settingsFolder(), file),
		)
	}
	for _, layer := range layers {
		for _, section := range []string{"tools", "permission"} {
			for pattern, value := range layer.Object(section).All() {
				if value == false || value == "deny" {
					denyPrefixed(entry, pattern, name+"_")
				}
			}
		}
	}
}

func zedSwitches(s *source, name string, entry *jsonedit.Object) {
	for _, layer := range []*jsonedit.Object{s.root, s.beside(s.machine.Home, ".config", "zed", "settings.json")} {
		agent := layer.Object("agent")
		profile := agent.Object("profiles").Object(cmp.Or(agent.Text("default_profile"), "write"))
		for tool, isOn := range profile.Object("context_servers").Object(name).Object("tools").All() {
			if isOn == false {
				deny(entry, tool)
			}
		}
	}
}

func uniPiSwitches(s *source, name string, entry *jsonedit.Object) {
	if s.beside(filepath.Dir(s.path), "config.json").Object("servers").Object(name).Get("enabled") == false {
		entry.Set("disabled", true)
	}
}

// denyPrefixed denies the tools that a pattern matches once the client has put a prefix before their names.
func denyPrefixed(entry *jsonedit.Object, pattern, prefix string) {
	if tool, ok := strings.CutPrefix(pattern, prefix); ok {
		deny(entry, tool)
		return
	}
	// A wildcard lets the start of the pattern cover the prefix; the rest is then for the tool.
	for end := strings.IndexByte(pattern, '*') + 1; end > 0 && end <= min(len(pattern), 2*len(prefix)+1); end++ {
		if head, tool := pattern[:end], pattern[end:]; (pi.Rule{Pattern: head}).Matches(prefix) {
			if strings.HasSuffix(head, "*") {
				tool = "*" + tool
			}
			deny(entry, tool)
		}
	}
}

func deny(entry *jsonedit.Object, tool string) {
	if denied := entry.Texts("excludeTools"); tool != "" && !covers(denied, tool) {
		entry.Set("excludeTools", jsonedit.List(append(denied, tool)))
	}
}
