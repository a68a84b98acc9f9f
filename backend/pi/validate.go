package pi

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"patchbay/backend/jsonedit"
)

// An Invalid says which field makes Pi skip an entry.
type Invalid struct {
	Field  string // a key of the entry, "oauth.KEY" or "name"
	Reason string
}

func (e *Invalid) Error() string { return e.Reason }

// CheckName returns why Pi would reject a server name, or nil.
func CheckName(name string) *Invalid {
	if name == "" || strings.ContainsFunc(name, isNotNameChar) {
		return &Invalid{"name", "A name may hold only letters, digits, - and _."}
	}
	return nil
}

// OverrideKeys are all that a project may change in a global server.
var OverrideKeys = []string{"enabled", "exposure", "toolExposure"}

// IsOverride reports whether a project entry adjusts a global server rather than defining one.
func IsOverride(entry any) bool {
	object := jsonedit.AsObject(entry)
	return object != nil && !object.Has("command") && !object.Has("url") && !object.Has("type")
}

// Validate reads an entry as Pi does. An invalid entry comes back with whatever could be read.
func Validate(name string, entry any) (Server, *Invalid) {
	object := jsonedit.AsObject(entry)
	invalid := CheckName(name)
	f := fields{object: object, invalid: &invalid}
	f.require(object != nil, "", "The entry must be an object.")

	server := Server{Enabled: object.Get("enabled") != false, Description: f.text("description")}
	_, isBool := object.Get("enabled").(bool)
	f.expect("enabled", isBool, "true or false")
	server.Protocol = f.oneOf("protocol", "auto", StatelessProtocol)
	server.Timeout = DefaultTimeout
	seconds, _ := object.Number("timeout")
	if f.expect("timeout", seconds > 0, "a number of seconds above 0") {
		server.Timeout = max(time.Millisecond, time.Duration(min(seconds, math.MaxInt32)*float64(time.Second)))
	}
	f.transport(&server.Launch)
	server.Policy = f.policy()
	return server, invalid
}

// fields reads an object's members and keeps the first fault.
type fields struct {
	object  *jsonedit.Object
	prefix  string
	invalid **Invalid
}

func (f fields) require(ok bool, key, reason string) {
	if !ok && *f.invalid == nil {
		*f.invalid = &Invalid{f.prefix + key, reason}
	}
}

// expect faults a key that is present but not ok, and reports whether it is present and ok.
func (f fields) expect(key string, ok bool, what string) bool {
	if !ok && f.object.Has(key) {
		f.require(false, key, fmt.Sprintf("%q must be %s.", f.prefix+key, what))
	}
	return ok && f.object.Has(key)
}

func (f fields) text(key string) string {
	text, ok := f.object.Get(key).(string)
	f.expect(key, ok, "a string")
	return text
}

func (f fields) oneOf(key string, allowed ...string) string {
	f.expect(key, slices.Contains(allowed, f.object.Text(key)), "one of "+strings.Join(allowed, ", "))
	return f.object.Text(key)
}

func (f fields) pairs(key string) []Pair {
	var pairs []Pair
	for name, value := range f.object.Object(key).ScriptOrder() {
		if text, ok := value.(string); ok {
			pairs = append(pairs, Pair{name, text})
		}
	}
	allStrings := f.object.Object(key) != nil && len(pairs) == f.object.Object(key).Len()
	f.expect(key, allStrings, "an object whose values are all strings")
	return pairs
}

func (f fields) transport(launch *Launch) {
	kind := f.object.Text("type")
	untyped := !f.object.Has("type")
	address, hasURL := f.object.Get("url").(string)
	command, hasCommand := f.object.Get("command").(string)
	const noSSE = "Pi does not support the legacy SSE transport; use the server's Streamable HTTP URL."
	f.require(kind != "sse", "type", noSSE)
	switch {
	case hasURL && (untyped || kind == "http" || kind == "streamable-http"):
		launch.URL = address
		f.expect("url", ParseURL(address) != nil, "an http or https URL")
		f.http(launch)
	case hasCommand && (untyped || kind == "stdio"):
		launch.Command = command
		launch.Args = f.object.Texts("args")
		items, isArray := f.object.Get("args").([]any)
		f.expect("args", isArray && len(items) == len(launch.Args), "an array of strings")
		launch.Env = f.pairs("env")
		launch.Cwd = f.text("cwd")
		if ParseURL(address) != nil { // Pi checks such an entry as stdio, then connects over HTTP
			launch.URL = address
			fields{object: f.object, invalid: new(*Invalid)}.http(launch)
		}
		launch.StrayURL = f.object.Has("url") && launch.URL == ""
	default:
		launch.Command = command
		launch.URL = address
		typeFits := untyped || (!hasURL && !hasCommand)
		f.require(typeFits, "type", `"type" must be stdio with a command, or http with a url.`)
		f.require(false, "command", `The entry needs a "command" or a "url", as a string.`)
	}
}

func (f fields) http(launch *Launch) {
	launch.Headers = f.pairs("headers")
	if f.expect("oauth", f.object.Object("oauth") != nil, "an object") {
		launch.OAuth = fields{f.object.Object("oauth"), "oauth.", f.invalid}.oauth()
	}
	launch.Provider = f.object.Object("auth").Text("provider")
	if f.expect("auth", launch.Provider != "", `{"provider": NAME}`) {
		f.require(IsSecureURL(launch.URL), "auth", `"auth" needs an https URL, or http on this machine.`)
	}
}

func (f fields) oauth() OAuth {
	oauth := OAuth{
		ClientID:     f.text("clientId"),
		ClientSecret: f.text("clientSecret"),
		CallbackURL:  f.text("callbackUrl"),
		Scope:        f.text("scope"),
		ClientName:   f.text("clientName"),
		MetadataURL:  f.text("authServerMetadataUrl"),
		Registration: f.oneOf("clientRegistration", "auto", "dcr", "cimd"),
	}
	f.callback(&oauth)
	f.expect("clientName", strings.TrimSpace(oauth.ClientName) != "", "a name")
	if oauth.Registration == "cimd" {
		namesClient := f.object.Has("clientId") || f.object.Has("clientName")
		f.require(!namesClient, "clientRegistration", "cimd cannot be combined with a client ID or a client name.")
		isListed := oauth.CallbackURL == "" || ClientDocumentLists(oauth.CallbackURL)
		const unlisted = "cimd needs a callback URL on localhost or 127.0.0.1 with the path /callback."
		f.require(isListed, "callbackUrl", unlisted)
	}
	f.expect("authServerMetadataUrl", IsSecureURL(oauth.MetadataURL), "an https URL, or http on this machine")
	return oauth
}

// callback reads the callback port, and checks that the callback URL is local and agrees with it.
func (f fields) callback(oauth *OAuth) {
	number, _ := f.object.Number("callbackPort")
	isPort := number >= 1 && number <= math.MaxUint16 && number == math.Trunc(number)
	if f.expect("callbackPort", isPort, "a port number") {
		oauth.CallbackPort = int(number)
	}
	address := ParseURL(oauth.CallbackURL)
	isLocal := address != nil && address.Scheme() == "http" && isLoopback(address.Hostname())
	isPlain := isLocal && address.Search() == "" && address.Hash() == ""
	hasURL := f.expect("callbackUrl", isPlain, "an http URL on localhost, 127.0.0.1 or [::1], with no query")
	if hasURL && oauth.CallbackPort != 0 {
		port := strconv.Itoa(oauth.CallbackPort)
		agrees := cmp.Or(address.Port(), port) == port
		f.require(agrees, "callbackUrl", "The callback URL and the callback port name different ports.")
	}
}

func (f fields) policy() Policy {
	const modes = "codemode, deferred, direct or hidden"
	policy := Policy{Exposure: Codemode}
	if exposure, ok := ParseExposure(f.object.Text("exposure")); f.expect("exposure", ok, modes) {
		policy.Exposure = exposure
	}
	for _, pair := range f.pairs("toolExposure") {
		exposure, ok := ParseExposure(pair.Value)
		f.require(ok, "toolExposure", fmt.Sprintf("The rule for %q must be %s.", pair.Name, modes))
		policy.Rules = append(policy.Rules, Rule{pair.Name, exposure})
	}
	return policy
}
