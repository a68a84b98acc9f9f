package importer

import (
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/toolfilter"
)

// A dialect is how a client writes an entry. What it leaves unset, the client cannot express.
type dialect struct {
	isTOML        bool
	commandIsList bool // the program and its arguments are one list
	needsArgs     bool // even an empty list
	stdioType     string
	httpType      string

	variable  string // a format for a variable's name
	home      string // the variable for the home folder
	workspace string // what a relative working folder must start with

	envKey     string // "" is env
	urlKey     string // "" means that it reaches a URL only through the bridge
	headersKey string
	cwdKey     string
	timeoutKey string // in the client's timeoutUnit, or in seconds

	oauthKey    string
	oauthNames  map[string]string // by Pi's name
	scopeIsList bool

	hasDescription bool
	namesVariables bool // it has Codex's fields that name a variable to pass on

	switchOff func(*export)                                   // writes that the server is off
	hide      func(*export, toolfilter.Filter) (isExact bool) // writes which tools are denied

	hidingElsewhere string // where the client's user can deny tools, if a snippet cannot
}

var claudeCodeDialect = dialect{
	stdioType:       "stdio",
	httpType:        "http",
	variable:        "${%s}",
	home:            "${HOME}",
	urlKey:          "url",
	headersKey:      "headers",
	timeoutKey:      "timeout",
	oauthKey:        "oauth",
	oauthNames:      map[string]string{"clientId": "clientId", "callbackPort": "callbackPort"},
	hidingElsewhere: "as mcp__SERVER__TOOL under permissions.deny in its settings.json",
}

var cursorDialect = dialect{
	variable:        "${env:%s}",
	home:            "${userHome}",
	urlKey:          "url",
	headersKey:      "headers",
	oauthKey:        "auth",
	oauthNames:      map[string]string{"clientId": "CLIENT_ID", "clientSecret": "CLIENT_SECRET", "scope": "scopes"},
	scopeIsList:     true,
	hidingElsewhere: "in its MCP settings",
}

var vsCodeDialect = dialect{
	stdioType:       "stdio",
	httpType:        "http",
	variable:        "${env:%s}",
	home:            "${userHome}",
	workspace:       "${workspaceFolder}",
	urlKey:          "url",
	headersKey:      "headers",
	cwdKey:          "cwd",
	hidingElsewhere: "in its tool picker",
}

var codexDialect = dialect{
	isTOML:         true,
	urlKey:         "url",
	headersKey:     "http_headers",
	cwdKey:         "cwd",
	timeoutKey:     "tool_timeout_sec",
	oauthKey:       "oauth",
	oauthNames:     map[string]string{"clientId": "client_id"},
	namesVariables: true,
	switchOff:      writeDisabled,
	hide:           hideByLists("enabled_tools", "disabled_tools"),
}

var openCodeDialect = dialect{
	commandIsList: true,
	stdioType:     "local",
	httpType:      "remote",
	variable:      "{env:%s}",
	home:          "{env:HOME}",
	envKey:        "environment",
	urlKey:        "url",
	headersKey:    "headers",
	timeoutKey:    "timeout",
	oauthKey:      "oauth",
	oauthNames:    map[string]string{"clientId": "clientId", "clientSecret": "clientSecret", "scope": "scope"},
	switchOff:     writeDisabled,
	hide:          hideInOpenCode,
}

var geminiDialect = dialect{
	variable:   "${%s}",
	home:       "${HOME}",
	urlKey:     "httpUrl",
	headersKey: "headers",
	cwdKey:     "cwd",
	timeoutKey: "timeout",
	oauthKey:   "oauth",
	oauthNames: map[string]string{
		"clientId":     "clientId",
		"clientSecret": "clientSecret",
		"scope":        "scopes",
		"callbackUrl":  "redirectUri",
	},
	scopeIsList:    true,
	hasDescription: true,
	switchOff:      excludeInGemini,
	hide:           hideByLists("includeTools", "excludeTools"),
}

var zedDialect = dialect{
	needsArgs:  true,
	urlKey:     "url",
	headersKey: "headers",
	timeoutKey: "timeout",
	switchOff:  writeDisabled,
	hide:       hideInZed,
}

func writeDisabled(e *export) { e.entry.Set("enabled", false) }

func excludeInGemini(e *export) {
	excluded := append(e.root.Object("mcp").Texts("excluded"), e.name)
	putAt(e.root, jsonedit.List(excluded), "mcp", "excluded")
}

// hideByLists writes rules for a client that has lists of whole names. If a pattern denies, only the tools that are
// allowed by name are listed, which is exact if that pattern is * and otherwise hides more.
func hideByLists(allowKey, denyKey string) func(*export, toolfilter.Filter) bool {
	return func(e *export, filter toolfilter.Filter) bool {
		var allowed, denied, patterns []string
		for _, rule := range filter {
			switch {
			case rule.IsPattern():
				patterns = append(patterns, rule.Pattern)
			case rule.Allows:
				allowed = append(allowed, rule.Pattern)
			default:
				denied = append(denied, rule.Pattern)
			}
		}
		if patterns == nil {
			e.entry.Set(denyKey, jsonedit.List(denied))
			return true
		}
		e.entry.Set(allowKey, jsonedit.List(allowed))
		return slices.Equal(patterns, []string{"*"})
	}
}

// hideInOpenCode writes rules for tools named SERVER_TOOL, of which the last that matches decides.
func hideInOpenCode(e *export, filter toolfilter.Filter) bool {
	for _, rule := range slices.Backward(filter) {
		parts := strings.Split(rule.Pattern, "*")
		for i, part := range parts {
			parts[i] = notInName().ReplaceAllString(part, "_")
		}
		putAt(e.root, rule.Allows, "tools", e.name+"_"+strings.Join(parts, "*"))
	}
	return true
}

// hideInZed denies tools by name. Zed's allowlists are profiles, which are for all servers at once, so a server with a
// pattern that denies is switched off instead.
func hideInZed(e *export, filter toolfilter.Filter) bool {
	if slices.ContainsFunc(filter, toolfilter.Rule.IsPattern) {
		writeDisabled(e)
		e.omit("enabled", "It is written switched off: Zed can keep to a list of tools only through a profile.")
		return true
	}
	for _, rule := range filter {
		putAt(e.root, "deny", "agent", "tool_permissions", "tools", "mcp:"+e.name+":"+rule.Pattern, "default")
	}
	return true
}
