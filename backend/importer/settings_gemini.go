package importer

import (
	"cmp"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/toolfilter"
)

// geminiSwitchFile is where `gemini mcp disable` keeps its choices, by server name in lower case.
const geminiSwitchFile = "mcp-server-enablement.json"

// notInGeminiName matches what Gemini CLI replaces by _ in the names that its rules use.
var notInGeminiName = lazyPattern(`[^\w.:-]`)

// geminiSettings applies Gemini CLI's lists of servers, its excluded tools and its policies.
func geminiSettings(d *denials) {
	for _, file := range d.otherFiles("{gemini-home}/.gemini/" + geminiSwitchFile) {
		if file.root.Object(strings.ToLower(d.Name)).Get("enabled") == false {
			d.switchOff(file)
		}
	}
	files := d.settingsFiles(
		"{gemini-home}/.gemini/settings.json",
		"{project}/.gemini/settings.json",
		"{gemini-system}/settings.json",
	)
	isServer := func(name string) bool { return strings.EqualFold(name, d.Name) }
	for _, file := range files {
		lists := file.root.Object("mcp")
		isLeftOut := len(lists.Texts("allowed")) > 0 && !slices.ContainsFunc(lists.Texts("allowed"), isServer)
		if isLeftOut || slices.ContainsFunc(lists.Texts("excluded"), isServer) {
			d.switchOff(file)
		}
		d.restrict(file.label, d.geminiExclusions(file))
	}
	for _, folder := range []string{"{gemini-home}/.gemini", "{project}/.gemini", "{gemini-system}"} {
		d.applyGeminiPolicies(d.otherFiles(folder + "/policies/*.toml"))
	}
}

// geminiPrefix returns what Gemini CLI puts before the names of the server's tools.
func (d *denials) geminiPrefix() string {
	return "mcp_" + strings.TrimPrefix(notInGeminiName().ReplaceAllString(d.Name, "_")+"_", "mcp_")
}

// geminiExclusions reads a file's excluded tools. One is named alone, which counts for every server, or after the
// server's prefix, today's or the older SERVER__.
func (d *denials) geminiExclusions(file settingsFile) (filter toolfilter.Filter) {
	for _, name := range slices.Concat(file.root.Texts("excludeTools"), file.root.Object("tools").Texts("exclude")) {
		name = withoutElision(name)
		filter = append(filter, prefixedRules(name, d.geminiPrefix(), false)...)
		filter = append(filter, prefixedRules(name, d.Name+"__", false)...)
		namesAServer := strings.HasPrefix(name, "mcp_") || strings.Contains(name, "__")
		namesAShellCommand := strings.Contains(name, "(")
		if !namesAServer && !namesAShellCommand {
			filter = append(filter, toolfilter.Deny(name)...)
		}
	}
	return filter
}

// withoutElision returns a pattern for a name whose middle Gemini CLI has cut out, to keep it under 64 characters.
func withoutElision(name string) string { return strings.Replace(name, "...", "*", 1) }

// applyGeminiPolicies applies one folder's policies, in which the rule with the highest priority decides.
func (d *denials) applyGeminiPolicies(files []settingsFile) {
	var rules []*jsonedit.Object
	var labels []string
	for _, file := range files {
		for _, rule := range objectsIn(file.root.Get("rule")) {
			if len(d.geminiRuleTools(rule)) == 0 {
				continue
			}
			rules = append(rules, rule)
			if isGeminiDenial(rule) && !slices.Contains(labels, file.label) {
				labels = append(labels, file.label)
			}
		}
	}
	slices.SortStableFunc(rules, func(a, b *jsonedit.Object) int { return cmp.Compare(geminiRank(b), geminiRank(a)) })
	var filter toolfilter.Filter
	for _, rule := range rules {
		if isConditional(rule) && !isGeminiDenial(rule) {
			continue
		}
		if isConditional(rule) {
			d.note("A policy denies %s only in some cases. Pi's rules have no conditions, so that is always hidden.",
				strings.Join(d.geminiRuleTools(rule), ", "))
		}
		for _, tool := range d.geminiRuleTools(rule) {
			filter = append(filter, toolfilter.Rule{Pattern: tool, Allows: !isGeminiDenial(rule)})
		}
	}
	d.restrict(strings.Join(labels, " with "), filter)
}

func isGeminiDenial(rule *jsonedit.Object) bool { return rule.Text("decision") == "deny" }

// geminiRank orders rules by their priority, which is a whole number, and puts a denial first among equals.
func geminiRank(rule *jsonedit.Object) float64 {
	priority, _ := rule.Number("priority")
	if isGeminiDenial(rule) {
		return priority + 0.5
	}
	return priority
}

func isConditional(rule *jsonedit.Object) bool {
	return slices.ContainsFunc([]string{"argsPattern", "toolAnnotations", "modes", "subagent", "interactive"}, rule.Has)
}

// geminiRuleTools returns the patterns of this server's tools that a policy's rule is about.
func (d *denials) geminiRuleTools(rule *jsonedit.Object) (patterns []string) {
	server := rule.Text("mcpName")
	isForShell := rule.Has("commandPrefix") || rule.Has("commandRegex")
	if isForShell || (server != "" && server != "*" && server != d.Name) {
		return nil
	}
	names := rule.Texts("toolName")
	if names == nil {
		names = []string{cmp.Or(rule.Text("toolName"), "*")}
	}
	for _, name := range names {
		name = withoutElision(name)
		patterns = append(patterns, toolfilter.AfterPrefix(name, d.geminiPrefix())...)
		if server != "" && !strings.HasPrefix(name, d.geminiPrefix()) && !slices.Contains(patterns, name) {
			patterns = append(patterns, name) // beside mcpName, a tool goes by its own name
		}
	}
	return patterns
}
