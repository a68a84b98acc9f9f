package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/toolfilter"
)

// openCodeSettings applies OpenCode's rules on tools named SERVER_TOOL. The default agent's rules come before the
// file's own; what any other agent denies is hidden too, since Pi has one set of rules.
func openCodeSettings(d *denials) {
	places := append([]string{"{xdg}/opencode/config.json"}, d.source.client.places...)
	for _, file := range d.settingsFiles(places...) {
		servers := file.root.Object("mcp")
		if servers.Object(d.Name).Get("enabled") == false ||
			servers.Object("servers").Object(d.Name).Get("disabled") == true {
			d.switchOff(file)
		}
		agents := file.root.Object("agent")
		main := cmp.Or(file.root.Text("default_agent"), "build")
		d.restrict(file.label, d.widened(append(d.openCodeRules(agents.Object(main)), d.openCodeRules(file.root)...)))
		for _, name := range agents.Keys() {
			if agent := agents.Object(name); name != main && agent.Get("disable") != true {
				d.restrict(fmt.Sprintf("The agent %q in %s", name, file.label), d.widened(d.openCodeRules(agent)))
			}
		}
	}
}

// openCodeRules reads "tools" and then "permission", in which the last rule that matches decides.
func (d *denials) openCodeRules(settings *jsonedit.Object) (filter toolfilter.Filter) {
	prefix := notInName().ReplaceAllString(d.Name, "_") + "_"
	for _, key := range []string{"tools", "permission"} {
		rules := settings.Object(key)
		if action := settings.Text(key); action != "" {
			rules = jsonedit.NewObject().Set("*", action)
		}
		for pattern, action := range rules.All() {
			if byInput := jsonedit.AsObject(action); byInput != nil {
				action = byInput.Get("*") // the only input pattern that a server's tool is checked against
			}
			if action != nil {
				filter = append(filter, prefixedRules(pattern, prefix, action != false && action != "deny")...)
			}
		}
	}
	slices.Reverse(filter)
	return filter
}

// zedSettings applies the default profile of Zed's agent, and its permissions for tools named mcp:SERVER:TOOL.
func zedSettings(d *denials) {
	for _, file := range d.settingsFiles(d.source.client.places...) {
		if file.root.Object("context_servers").Object(d.Name).Get("enabled") == false {
			d.switchOff(file)
		}
		agent := file.root.Object("agent")
		name := cmp.Or(agent.Text("default_profile"), "write")
		d.restrict(fmt.Sprintf("The profile %q in %s", name, file.label), d.zedProfile(name, agent.Object("profiles")))
		d.restrict(file.label, d.zedPermissions(agent.Object("tool_permissions")))
	}
}

// zedProfile reads the tools that a profile switches on or off. The others follow enable_all_context_servers, which
// unless it is written is true only in the built-in profile "write".
func (d *denials) zedProfile(name string, profiles *jsonedit.Object) (filter toolfilter.Filter) {
	profile := profiles.Object(name)
	for tool, isOn := range profile.Object("context_servers").Object(d.Name).Object("tools").All() {
		filter = append(filter, toolfilter.Rule{Pattern: tool, Allows: isOn == true})
	}
	allowsOthers, isWritten := profile.Get("enable_all_context_servers").(bool)
	return append(filter, toolfilter.Rule{Pattern: "*", Allows: allowsOthers || (!isWritten && name == "write")})
}

func (d *denials) zedPermissions(permissions *jsonedit.Object) (filter toolfilter.Filter) {
	tools := permissions.Object("tools")
	for _, key := range tools.Keys() {
		tool, isOurs := strings.CutPrefix(key, "mcp:"+d.Name+":")
		if !isOurs {
			continue
		}
		action := cmp.Or(tools.Object(key).Text("default"), permissions.Text("default"))
		if action != "deny" && len(objectsIn(tools.Object(key).Get("always_deny"))) > 0 {
			d.note("Zed denies %s only for some input. Pi's rules have no conditions, so it is always hidden.", tool)
			action = "deny"
		}
		filter = append(filter, toolfilter.Rule{Pattern: tool, Allows: action != "deny"})
	}
	return append(filter, toolfilter.Rule{Pattern: "*", Allows: permissions.Text("default") != "deny"})
}

// cursorRule matches Mcp(SERVER:TOOL) and Mcp(SERVER), in which either part may hold a *.
var cursorRule = lazyPattern(`(?i)^mcp\(\s*(.*?)\s*(?:[:,]\s*([^:,]*?)\s*)?\)$`)

// cursorSettings applies the denials of Cursor's command line, which shares its servers with the editor.
func cursorSettings(d *denials) {
	files := d.settingsFiles(
		"{home}/.cursor/cli-config.json",
		"{xdg}/cursor/cli-config.json",
		"{cursor}/cli-config.json",
		"{project}/.cursor/cli.json",
	)
	for _, file := range files {
		var denied []string
		for _, rule := range file.root.Object("permissions").Texts("deny") {
			parts := cursorRule().FindStringSubmatch(rule)
			if parts != nil && (pi.Rule{Pattern: strings.ToLower(parts[1])}).Matches(strings.ToLower(d.Name)) {
				denied = append(denied, toolfilter.Tidy(cmp.Or(parts[2], "*")))
			}
		}
		d.restrict(file.label, toolfilter.Deny(denied...))
	}
}

// codexSettings applies what Codex's other config.toml says of the same server, since Codex merges the two.
func codexSettings(d *denials) {
	for _, file := range d.otherFiles(d.source.client.places...) {
		entry := file.root.Object("mcp_servers").Object(d.Name)
		if entry.Get("enabled") == false {
			d.switchOff(file)
		}
		d.restrict(file.label, toolfilter.Deny(entry.Texts("disabled_tools")...))
		if entry.Has("enabled_tools") {
			d.restrict(file.label, toolfilter.Only(d.allowedTools(entry.Texts("enabled_tools"))...))
		}
	}
}

func uniPiSettings(d *denials) {
	for _, file := range d.otherFiles("{source}/config.json") {
		if file.root.Object("servers").Object(d.Name).Get("enabled") == false {
			d.switchOff(file)
		}
	}
}
