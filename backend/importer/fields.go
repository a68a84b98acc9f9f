package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// piFields are read by Pi; handlers has the other clients' too.
var (
	piFields = []string{
		"type",
		"command",
		"args",
		"env",
		"cwd",
		"url",
		"headers",
		"oauth",
		"auth",
		"enabled",
		"description",
		"timeout",
		"protocol",
		"exposure",
		"toolExposure",
	}
	handlers = map[string]func(c *conversion, key string, value any){}
)

func init() {
	for keys, handler := range map[string]func(*conversion, string, any){
		"type transport":                             (*conversion).kind,
		"command":                                    (*conversion).command,
		"args":                                       (*conversion).args,
		"cwd url serverUrl httpUrl":                  (*conversion).location,
		"env environment headers http_headers":       (*conversion).pairs,
		"env_http_headers bearer_token_env_var":      (*conversion).variableHeaders,
		"oauth auth oauthClientId scopes":            (*conversion).oauth,
		"enabled disabled disable":                   (*conversion).enabled,
		"description exposure toolExposure protocol": (*conversion).same,
		"includeTools include_tools enabled_tools":   (*conversion).allow,
		"excludeTools disabled_tools disabledTools":  (*conversion).deny,
		"exclude_tools":                              (*conversion).deny,
		"directTools":                                (*conversion).directTools,
		"timeout timeoutMs startupTimeoutMs":         (*conversion).timeout,
		"toolTimeoutMs startup_timeout_ms":           (*conversion).timeout,
		"startup_timeout_sec tool_timeout_sec":       (*conversion).timeout,
	} {
		for key := range strings.FieldsSeq(keys) {
			handlers[key] = handler
		}
	}
}

// Fields that need no conversion (""), or why they are lost.
var reasons = map[string]string{
	"name":          "",
	"source":        "",
	"env_vars":      "", // Pi passes its whole environment on
	"envFile":       "Pi reads no .env file; add its variables to the entry or your shell.",
	"headersHelper": "Pi runs a command for one header at a time; write each as !command.",
	"trust":         "Pi has no approval setting for a server.",
	"alwaysAllow":   "Pi has no approval setting for a tool.",
	"autoApprove":   "Pi has no approval setting for a tool.",
}

// PiFields returns the keys that Pi reads in an entry.
func PiFields() []string { return piFields }

// WhyLost says why Pi has nothing for another client's field, and what to do instead.
func WhyLost(key string) string { return cmp.Or(reasons[key], "Pi has no such setting.") }

// ForeignFields returns an entry's fields that mean something to another client and nothing to Pi.
func ForeignFields(entry *jsonedit.Object) []string {
	return slices.DeleteFunc(slices.Clone(entry.Keys()), func(key string) bool {
		return (handlers[key] == nil || slices.Contains(piFields, key)) &&
			(key != "protocol" || entry.Text(key) != "legacy")
	})
}

func (c *conversion) kind(_ string, value any) {
	for key, member := range jsonedit.AsObject(value).All() { // some clients nest the launch fields here
		c.field(key, member)
	}
	switch value {
	case "sse":
		c.Unusable = "It uses the legacy SSE transport, which Pi does not support. Its maker may offer a Streamable HTTP URL."
	case "ws", "websocket":
		c.Unusable = "It uses WebSocket, which Pi does not support."
	}
}

func (c *conversion) command(_ string, value any) {
	if words, ok := value.([]any); ok && len(words) > 0 {
		value = jsonedit.NewObject().Set("path", words[0]).Set("args", words[1:])
	}
	parts := jsonedit.AsObject(value)
	if parts == nil {
		c.location("command", value)
		return
	}
	c.location("command", parts.Get("path"))
	if parts.Get("args") != nil {
		c.args("args", parts.Get("args"))
	}
	if parts.Get("env") != nil {
		c.pairs("env", parts.Get("env"))
	}
}

func (c *conversion) args(key string, value any) {
	items, ok := value.([]any)
	if !ok {
		c.Entry.Set(key, value) // for validation to report
	} else if len(items) > 0 || c.source.client.IsPi {
		args := make([]any, len(items))
		for i, item := range items {
			args[i] = c.resolved(scalar(item))
		}
		c.set(c.Entry, key, args)
	}
}

func (c *conversion) location(key string, value any) {
	switch isPi := c.source.client.IsPi; {
	case strings.HasSuffix(key, "Url") && isPi && c.Entry.Has("command"):
		c.drop(key, "Pi runs the entry's command instead.")
		return
	case strings.HasSuffix(key, "Url"):
		key = "url"
	case key == "url" && !isPi && c.Original.Has("httpUrl"):
		return
	}
	if text, ok := value.(string); ok && key == "cwd" {
		value = c.resolvedFrom(".", text)
	} else if ok {
		value = c.resolved(text)
	}
	c.set(c.Entry, key, value)
}

func (c *conversion) put(section, key string, value any) {
	if c.Entry.Object(section) == nil {
		c.Entry.Set(section, jsonedit.NewObject())
	}
	c.set(c.Entry.Object(section), key, value)
}

func (c *conversion) pairs(key string, value any) {
	section := map[bool]string{true: "env", false: "headers"}[strings.HasPrefix(key, "env")]
	if jsonedit.AsObject(value) == nil {
		c.set(c.Entry, section, value)
	}
	for name, member := range jsonedit.AsObject(value).All() {
		if member == nil {
			c.drop(section+"."+name, "Pi cannot unset a variable.")
		} else {
			c.put(section, name, c.template(name, scalar(member)))
		}
	}
}

func (c *conversion) variableHeaders(key string, value any) {
	if name, ok := value.(string); ok {
		c.put("headers", "Authorization", "Bearer ${"+name+"}")
	}
	for header, name := range jsonedit.AsObject(value).All() {
		c.put("headers", header, "${"+scalar(name)+"}")
	}
	c.note("%s became a header that reads the variable.", key)
}

func (c *conversion) oauth(key string, value any) {
	settings := jsonedit.AsObject(value)
	if key == "oauthClientId" || key == "scopes" {
		settings = jsonedit.NewObject().Set(key, value)
	} else if value == false {
		c.drop(key, "Pi offers a sign-in whenever a server asks for one.")
	}
	renamed := map[string]string{
		"CLIENT_ID":     "clientId",
		"oauthClientId": "clientId",
		"CLIENT_SECRET": "clientSecret",
		"scopes":        "scope",
		"redirectUri":   "callbackUrl",
	}
	for name, member := range settings.All() {
		switch field := cmp.Or(renamed[name], name); field {
		case "enabled":
		case "clientSecret":
			c.put("oauth", field, c.template(field, scalar(member)))
		case "scope":
			c.put("oauth", field, cmp.Or(strings.Join(settings.Texts(name), " "), settings.Text(name)))
		case "callbackPort":
			c.put("oauth", field, member)
		case "clientId", "clientName", "callbackUrl", "clientRegistration", "authServerMetadataUrl":
			c.put("oauth", field, c.resolved(scalar(member)))
		default:
			c.drop(key+"."+name, "It is not carried; Pi finds a server's sign-in settings itself.")
		}
	}
}

func (c *conversion) enabled(key string, value any) {
	switch isSet, err := strconv.ParseBool(scalar(value)); {
	case err != nil:
		c.Unusable = fmt.Sprintf("%q is neither true nor false, so it is unclear whether the server is on.", key)
	case isSet == (key != "enabled"):
		c.Entry.Set("enabled", false)
		c.note("It is switched off, and stays off.")
	case key == "enabled" && c.source.client.IsPi && !c.Entry.Has(key):
		c.Entry.Set(key, true)
	}
}

func (c *conversion) same(key string, value any) {
	if key == "protocol" && value == "legacy" {
		c.note("protocol: Pi tries the older handshake first anyway.")
	} else if !c.Entry.Has(key) {
		c.Entry.Set(key, value)
	}
}

// timeout keeps the longest of a server's time limits, since Pi has one for everything.
func (c *conversion) timeout(key string, value any) {
	amount, err := json.Number(scalar(value)).Float64()
	if err != nil || amount <= 0 || !json.Valid([]byte(scalar(value))) { // NaN parses too
		c.drop(key, "It is not a length of time.")
		return
	}
	unit := c.source.client.TimeoutUnit
	if strings.HasSuffix(strings.ToLower(key), "ms") || (key == "timeout" && unit == 0 && amount >= 1000) {
		unit = 0.001
	} else if key != "timeout" || unit == 0 {
		unit = 1
	}
	seconds := amount / (1 / unit)
	c.limitsCalls = c.limitsCalls || !strings.HasPrefix(key, "startup")
	if longest, _ := c.Entry.Number("timeout"); seconds > longest {
		c.Entry.Set("timeout", jsonedit.Number(seconds))
	}
	if key != "timeout" || unit != 1 {
		c.note("%s is %g s; Pi has one timeout, and gets the longest.", key, seconds)
	}
}

// keepTimeForCalls lets a limit on starting raise Pi's timeout, but not cut calls short.
func (c *conversion) keepTimeForCalls() {
	if seconds, ok := c.Entry.Number("timeout"); ok && !c.limitsCalls && seconds <= pi.DefaultTimeout.Seconds() {
		c.Entry.Delete("timeout")
		c.note("That limit was only for starting, so Pi's default of %g s applies.", pi.DefaultTimeout.Seconds())
	}
}

func scalar(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return jsonedit.Compact(value)
}
