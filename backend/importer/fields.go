package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"patchbay/backend/jsonedit"
)

// piFields are the keys that Pi reads in an entry.
var piFields = []string{
	"type", "command", "args", "env", "cwd", "url", "headers", "oauth", "auth",
	"enabled", "description", "timeout", "protocol", "exposure", "toolExposure",
}

// PiFields returns the keys that Pi reads in an entry.
func PiFields() []string { return piFields }

// A handler converts one field of an entry.
type handler func(c *conversion, key string, value any)

// handlerFor returns the handler for a key of Pi's or another client's, or nil.
func handlerFor(key string) handler {
	switch key {
	case "type", "transport", "transportType":
		return (*conversion).transport
	case "command":
		return (*conversion).command
	case "args":
		return (*conversion).args
	case "cwd":
		return (*conversion).folder
	case "url", "serverUrl", "httpUrl", "baseUrl":
		return (*conversion).address
	case "env", "environment", "headers", "http_headers":
		return (*conversion).pairs
	case "env_http_headers", "bearer_token_env_var":
		return (*conversion).variableHeaders
	case "oauth", "auth", "oauthClientId", "scopes":
		return (*conversion).oauth
	case "enabled", "isActive", "disabled", "disable":
		return (*conversion).enabled
	case "description", "exposure", "toolExposure", "protocol":
		return (*conversion).same
	case "includeTools", "include_tools", "enabled_tools", "enabledTools":
		return (*conversion).allow
	case "excludeTools", "exclude_tools", "disabled_tools", "disabledTools":
		return (*conversion).deny
	case "tools":
		return (*conversion).tools
	case "directTools":
		return (*conversion).directTools
	case "timeout", "timeoutMs", "toolTimeoutMs", "tool_timeout_sec",
		"startupTimeoutMs", "startup_timeout_ms", "startup_timeout_sec":
		return (*conversion).timeout
	}
	return nil
}

// needlessFields have no effect to carry. Pi passes on its whole environment, so it needs no env_vars, and an envFile
// becomes an offer.
var needlessFields = []string{"name", "source", "env_vars", "envFile"}

// WhyLost says why Pi has nothing for another client's field, and what to do instead.
func WhyLost(key string) string {
	switch key {
	case "envFile":
		return "Pi reads no .env file; add its variables to the entry or your shell."
	case "headersHelper":
		return "Pi runs a command for one header at a time; write each as !command."
	case "trust":
		return "Pi has no approval setting for a server."
	case "alwaysAllow", "autoApprove", "tools":
		return "Pi has no approval setting for a tool."
	}
	return "Pi has no such setting."
}

// ForeignFields returns an entry's fields that mean something to another client and nothing to Pi.
func ForeignFields(entry *jsonedit.Object) (keys []string) {
	for key, value := range entry.All() {
		isForeign := handlerFor(key) != nil && !slices.Contains(piFields, key)
		switch key {
		case "protocol":
			isForeign = value == "legacy"
		case "tools":
			isForeign = isNameList(value) && !slices.Contains(entry.Texts(key), "*")
		}
		if isForeign {
			keys = append(keys, key)
		}
	}
	return keys
}

func (c *conversion) field(key string, value any) {
	switch convert := handlerFor(key); {
	case value == nil || slices.Contains(needlessFields, key):
	case convert != nil:
		convert(c, key, value)
	case !asksForNothing(key, value):
		c.drop(key, WhyLost(key))
	}
}

// asksForNothing reports whether a field that Pi lacks has the value that clients write when it is unused.
func asksForNothing(key string, value any) bool {
	switch key {
	case "alwaysAllow", "autoApprove":
		return jsonedit.Equal(value, []any{})
	case "trust", "remote", "required":
		return value == false
	}
	return false
}

func (c *conversion) pairs(key string, value any) {
	section := "headers"
	if strings.HasPrefix(key, "env") {
		section = "env"
	}
	if jsonedit.AsObject(value) == nil {
		c.set(c.Entry, section, value) // for the check to report
	}
	for name, member := range jsonedit.AsObject(value).All() {
		if member == nil {
			c.drop(section+"."+name, "Pi cannot unset a variable.")
		} else {
			c.put(section, name, c.values.template(name, scalar(member)))
		}
	}
}

// variableHeaders converts Codex's two ways of naming the variable that a header comes from.
func (c *conversion) variableHeaders(key string, value any) {
	if name, ok := value.(string); ok {
		c.put("headers", "Authorization", "Bearer ${"+name+"}")
	}
	for header, name := range jsonedit.AsObject(value).All() {
		c.put("headers", header, "${"+scalar(name)+"}")
	}
	c.note("%s became a header that reads the variable.", key)
}

// oauthNames maps other clients' names for sign-in settings to Pi's.
var oauthNames = map[string]string{
	"CLIENT_ID":     "clientId",
	"client_id":     "clientId",
	"oauthClientId": "clientId",
	"CLIENT_SECRET": "clientSecret",
	"client_secret": "clientSecret",
	"scopes":        "scope",
	"redirectUri":   "callbackUrl",
	"callback_url":  "callbackUrl",
	"callback_port": "callbackPort",
}

func (c *conversion) oauth(key string, value any) {
	settings := jsonedit.AsObject(value)
	if key == "oauthClientId" || key == "scopes" {
		settings = jsonedit.NewObject().Set(key, value)
	} else if value == false {
		c.drop(key, "Pi offers a sign-in whenever a server asks for one.")
	} else if settings == nil && value != true {
		c.drop(key, "It is not an object of sign-in settings.")
	}
	for name, member := range settings.All() {
		switch field := cmp.Or(oauthNames[name], name); field {
		case "enabled":
		case "clientSecret":
			c.put("oauth", field, c.values.template(field, scalar(member)))
		case "scope":
			c.put("oauth", field, cmp.Or(strings.Join(settings.Texts(name), " "), settings.Text(name)))
		case "callbackPort":
			c.put("oauth", field, member)
		case "clientId", "clientName", "callbackUrl", "clientRegistration", "authServerMetadataUrl":
			c.put("oauth", field, c.values.resolved(scalar(member)))
		default:
			c.drop(key+"."+name, "It is not carried; Pi finds a server's sign-in settings itself.")
		}
	}
}

func (c *conversion) enabled(key string, value any) {
	isSet, err := strconv.ParseBool(scalar(value))
	meansOff := strings.HasPrefix(key, "disable")
	switch {
	case err != nil:
		c.Unusable = fmt.Sprintf("%q is neither true nor false, so it is unclear whether the server is on.", key)
	case isSet == meansOff:
		c.Entry.Set("enabled", false)
		c.note("It is switched off, and stays off.")
	case key == "enabled" && c.source.client.isPi && !c.Entry.Has(key):
		c.Entry.Set(key, true)
	}
}

// same carries a field that means the same to Pi.
func (c *conversion) same(key string, value any) {
	if key == "protocol" && value == "legacy" {
		c.note("protocol: Pi tries the older handshake first anyway.")
	} else if !c.Entry.Has(key) {
		c.Entry.Set(key, value)
	}
}

// scalar returns a string as it is, and any other value as JSON.
func scalar(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return jsonedit.Compact(value)
}
