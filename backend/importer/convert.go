package importer

import (
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// A Server is another client's entry as Pi's.
type Server struct {
	Name     string // as the source has it, which Pi may reject
	Original *jsonedit.Object
	Entry    *jsonedit.Object

	Converted []string // what was changed to keep its meaning
	Dropped   []string // what could not be carried, and why
	Questions []string // variables that stand where Pi expands none, and have no answer yet
	Unusable  string   // why it cannot be imported at all
}

// A conversion is a Server in the making.
type conversion struct {
	Server
	source  *source
	answers map[string]string

	allowed, denied, direct []string
	hasAllowlist            bool
	limitsCalls             bool // it has a time limit that is not only for starting
}

// Migrate converts the foreign fields in one of Pi's own entries, and leaves the rest as it is.
func (m Machine) Migrate(name string, entry *jsonedit.Object) Server {
	return (&source{machine: m, client: piItself, inPlace: true}).convertEntry(name, entry, nil)
}

func (s *source) convertEntry(name string, original *jsonedit.Object, answers map[string]string) Server {
	c := &conversion{
		Server:  Server{Name: name, Original: original, Entry: jsonedit.NewObject()},
		source:  s,
		answers: answers,
	}
	fields, foreign := original.Clone(), jsonedit.NewObject()
	for key, value := range fields.All() {
		switch {
		case s.client.IsPi && (handlers[key] == nil || slices.Contains([]string{"type", "env", "headers", "oauth", "auth"}, key)):
			c.Entry.Set(key, value)
		case s.client.IsPi && !slices.Contains(piFields, key): // these come last, since Pi's own fields win
			foreign.Set(key, value)
		default:
			c.field(key, value)
		}
	}
	for key, value := range foreign.All() {
		c.field(key, value)
	}
	c.applyToolLists()
	c.keepTimeForCalls()
	c.check()
	return c.Server
}

func (c *conversion) field(key string, value any) {
	switch reason, known := reasons[key]; {
	case value == nil || (known && reason == ""):
	case handlers[key] != nil:
		handlers[key](c, key, value)
	default:
		c.drop(key, WhyLost(key))
	}
}

// set gives a key of the entry, or of one of its sections, a value. In Pi's own format, one that is there stays.
func (c *conversion) set(object *jsonedit.Object, key string, value any) {
	if held, ok := object.Lookup(key); ok && c.source.client.IsPi && !jsonedit.Equal(held, value) {
		c.drop(key, "It is given twice, and the value that Pi reads stays.")
	} else {
		object.Set(key, value)
	}
}

func (c *conversion) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.Converted, note) {
		c.Converted = append(c.Converted, note)
	}
}

func (c *conversion) drop(key, reason string) { c.Dropped = append(c.Dropped, key+": "+reason) }

func (c *conversion) check() {
	address := c.Entry.Text("url")
	untyped := !c.Original.Has("type") && !c.Original.Has("transport") && !c.Original.Has("httpUrl")
	server, invalid := pi.Validate("name", c.Entry)
	switch {
	case c.Unusable != "" || (c.source.inPlace && pi.IsOverride(c.Entry)):
	case strings.HasPrefix(address, "ws"):
		c.Unusable = "It uses WebSocket, which Pi does not support."
	case address != "" && untyped && c.source.client.PlainURLSSE:
		c.kind("", "sse")
	case c.Original.Has("settings") && pi.IsOverride(c.Entry):
		c.Unusable = "It comes from an editor extension, and the file does not say how to start it."
	case invalid != nil && len(c.Questions) == 0:
		c.Unusable = invalid.Reason
	case untyped && strings.HasSuffix(address, "/sse"):
		c.note("Its URL ends in /sse, which is often the legacy transport that Pi does not support.")
	}
	if !c.source.inPlace {
		for _, pair := range server.Values() {
			if _, isCommand := pi.ValueCommand(pair.Value); isCommand {
				c.note("%s comes from a shell command, run at each start.", pair.Name)
			}
		}
	}
}
