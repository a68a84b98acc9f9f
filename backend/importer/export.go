package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/toolfilter"
)

// Targets returns the clients that servers can be exported to.
func Targets() []*Client {
	return slices.DeleteFunc(slices.Clone(clients), func(client *Client) bool { return client.dialect == nil })
}

// Target returns the one with an ID.
func Target(id string) (*Client, error) {
	var ids []string
	for _, client := range Targets() {
		if client.ID == id {
			return client, nil
		}
		ids = append(ids, client.ID)
	}
	return nil, problem.New(problem.BadInput, "There is no client %q to export for.", id).
		Try("Choose one of %s.", strings.Join(ids, ", "))
}

// CanSwitchOff reports whether a snippet for the client can say that a server is off.
func (c *Client) CanSwitchOff() bool { return c.dialect.switchOff != nil }

// A Snippet is servers as another client writes them.
type Snippet struct {
	Text  string
	Notes []Note
}

// A Note says how a field of a server differs in a snippet, and what the user can do about it.
type Note struct{ Server, Field, Text string }

// An export is one server being written for a client.
type export struct {
	machine Machine
	client  *Client
	root    *jsonedit.Object // the whole snippet
	name    string
	entry   *jsonedit.Object
	notes   []Note
}

// Export writes valid entries, by name, for a client. It leaves no secret in them.
func (m Machine) Export(client *Client, entries *jsonedit.Object) (Snippet, error) {
	var snippet Snippet
	root := jsonedit.NewObject().Set(client.roots[0], jsonedit.NewObject())
	variables := redact.VariablesIn(entries)
	for _, name := range entries.Keys() {
		e := &export{machine: m, client: client, root: root, name: name, entry: jsonedit.NewObject()}
		e.write(e.withoutSecrets(entries.Object(name), variables))
		putAt(root, e.entry, client.roots[0], name)
		snippet.Notes = append(snippet.Notes, e.notes...)
	}
	var err error
	if client.dialect.isTOML {
		snippet.Text, err = asTOML(root)
	} else {
		snippet.Text = jsonedit.Pretty(root)
	}
	return snippet, err
}

// asTOML leaves out the header of the servers' table, since a file that the snippet is added to may have one.
func asTOML(root *jsonedit.Object) (string, error) {
	var table map[string]any
	if err := json.Unmarshal([]byte(jsonedit.Compact(root)), &table); err != nil {
		return "", err
	}
	text, err := toml.Marshal(table)
	_, tables, _ := strings.Cut(string(text), "\n")
	return strings.TrimSpace(tables), err
}

func (e *export) omit(field, format string, args ...any) {
	if note := (Note{e.name, field, fmt.Sprintf(format, args...)}); !slices.Contains(e.notes, note) {
		e.notes = append(e.notes, note)
	}
}

func (e *export) write(entry *jsonedit.Object) {
	d := e.client.dialect
	server, _ := pi.Validate(e.name, entry)
	if server.Provider != "" {
		e.omit("auth", "Only Pi can send the credential of the provider %s.", server.Provider)
	}
	if server.IsHTTP() && d.urlKey == "" {
		e.omit("url", "%s's file only starts commands, so this goes through mcp-remote.", e.client.Name)
		e.writeOAuth(entry.Object("oauth"))
		server, _ = pi.Validate(e.name, withBridge(entry))
	}
	if server.IsHTTP() {
		e.writeAddress(server.Launch)
		e.writeOAuth(entry.Object("oauth"))
	} else {
		e.writeCommand(server.Launch)
	}
	if server.Description != "" && d.hasDescription {
		e.entry.Set("description", server.Description)
	}
	if seconds, ok := entry.Number("timeout"); ok {
		e.writeTimeout(seconds)
	}
	e.writeSwitches(server)
}

func (e *export) writeAddress(launch pi.Launch) {
	d := e.client.dialect
	if d.httpType != "" {
		e.entry.Set("type", d.httpType)
	}
	e.entry.Set(d.urlKey, e.literal("url", launch.URL))
	for _, header := range launch.Headers {
		e.writeHeader(header)
	}
}

func (e *export) writeCommand(launch pi.Launch) {
	d := e.client.dialect
	if d.stdioType != "" {
		e.entry.Set("type", d.stdioType)
	}
	words := []string{e.path("command", launch.Command)}
	for _, arg := range launch.Args {
		words = append(words, e.path("args", arg))
	}
	switch {
	case d.commandIsList:
		e.entry.Set("command", jsonedit.List(words))
	case d.needsArgs:
		e.entry.Set("command", words[0]).Set("args", jsonedit.List(words[1:]))
	default:
		setWords(e.entry, words)
	}
	for _, variable := range launch.Env {
		e.writeVariable(variable)
	}
	switch {
	case launch.Cwd == "":
	case d.cwdKey == "":
		e.omit("cwd", "%s has no setting for the working folder, which is %s.", e.client.Name, launch.Cwd)
	case d.workspace != "" && isRelative(launch.Cwd):
		e.entry.Set(d.cwdKey, d.workspace+"/"+e.literal("cwd", strings.TrimPrefix(launch.Cwd, "./")))
	default:
		e.entry.Set(d.cwdKey, e.path("cwd", launch.Cwd))
	}
}

func (e *export) writeOAuth(settings *jsonedit.Object) {
	d := e.client.dialect
	for field, value := range settings.All() {
		switch {
		case d.oauthNames[field] == "":
			e.omit("oauth", "The snippet has no place for oauth.%s.", field)
			continue
		case field == "clientSecret":
			value = e.value("oauth", pi.Pair{Name: e.name + " client secret", Value: scalar(value)})
		case field == "scope" && d.scopeIsList:
			value = jsonedit.List(strings.Fields(scalar(value)))
		}
		putAt(e.entry, value, d.oauthKey, d.oauthNames[field])
	}
}

func (e *export) writeTimeout(seconds float64) {
	key := e.client.dialect.timeoutKey
	if key == "" {
		e.omit("timeout", "%s has no time limit for one server.", e.client.Name)
		return
	}
	amount := seconds
	if e.client.timeoutUnit == millisecond {
		amount *= 1000
	}
	if amount != math.Ceil(amount) {
		e.omit("timeout", "Its timeout is rounded up to a whole number.")
	}
	e.entry.Set(key, jsonedit.Number(math.Ceil(amount)))
}

// writeSwitches writes whether the server is on, and which tools are hidden. How the others reach the model is Pi's
// own affair, and no other client has a word for it.
func (e *export) writeSwitches(server pi.Server) {
	d := e.client.dialect
	switch {
	case server.Enabled:
	case d.switchOff == nil:
		e.omit("enabled", "It is switched off in Pi, which the snippet cannot say: %s will start it.", e.client.Name)
	default:
		d.switchOff(e)
	}
	switch filter := toolfilter.Of(server.Policy); {
	case len(filter) == 0:
	case d.hide == nil:
		e.omit("toolExposure", "The snippet cannot hide tools, so %s will reach %s. Deny that %s.",
			e.client.Name, hiddenTools(filter), cmp.Or(d.hidingElsewhere, "in its settings"))
	case !d.hide(e, filter):
		e.omit("toolExposure", "%s has no wildcards, so only the tools that a rule allows by name are listed. "+
			"Add the others that you want.", e.client.Name)
	}
}

// hiddenTools puts a filter's denials in words.
func hiddenTools(filter toolfilter.Filter) string {
	var denied, allowed []string
	for _, rule := range filter {
		if rule.Allows {
			allowed = append(allowed, rule.Pattern)
		} else {
			denied = append(denied, rule.Pattern)
		}
	}
	hidden := strings.Join(denied, ", ")
	if slices.Contains(denied, "*") {
		hidden = "every tool"
	}
	if allowed != nil {
		hidden += " (of which Pi allows only " + strings.Join(allowed, ", ") + ")"
	}
	return hidden
}
