package importer

import (
	"fmt"
	"slices"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/view"
)

// A Server is another client's entry as Pi's.
type Server struct {
	Name     string // as the source has it, which Pi may reject
	Original *jsonedit.Object
	Entry    *jsonedit.Object

	Client  string
	Source  string     // the file, if there is one
	Project string     // the folder, if the client has the server in one project only
	Scope   plan.Scope // the one that a pasted command asks for, if any

	Converted []string // what was changed to keep its meaning
	Dropped   []string // what could not be carried, and why
	Warnings  []string // why it may not work as it did
	Questions []string // variables that stand where Pi expands none, and have no answer yet
	Unusable  string   // why it cannot be imported at all

	Offers   []Offer              // other forms that it could arrive in
	Accepted view.ImportOfferKind // the one that Entry has, if any

	unanswered []string // the questions as they still stand in Entry
}

// IsLossless reports whether the conversion carried everything over and needs nothing from the user.
func (s Server) IsLossless() bool { return s.Unusable == "" && s.Dropped == nil && s.Questions == nil }

// A conversion is a Server in the making.
type conversion struct {
	Server
	source  *source
	values  resolver
	denials denials

	kind        string   // the source's word for the transport
	direct      []string // the tools that an extension declared to the model
	limitsCalls bool     // it has a time limit that is not only for starting
}

// Migrate converts the foreign fields in one of Pi's own entries, and leaves the rest as it is.
func (m Machine) Migrate(name string, entry *jsonedit.Object) Server {
	return (&source{machine: m, client: piItself, inPlace: true}).convertEntry(name, entry)
}

func (s *source) convertEntry(name string, original *jsonedit.Object) Server {
	c := &conversion{source: s}
	c.Server = Server{
		Name:     name,
		Original: original,
		Entry:    jsonedit.NewObject(),
		Client:   s.client.Name,
		Source:   s.path,
		Project:  s.project,
	}
	c.values = resolver{Server: &c.Server, source: s}
	c.denials = denials{Server: &c.Server, source: s}
	if s.client.isPi {
		c.convertPisFields()
	} else {
		for key, value := range original.Clone().All() {
			c.field(key, value)
		}
		c.keepOneTransport()
		c.mendCommand()
	}
	if s.client.settings != nil {
		s.client.settings(&c.denials)
	}
	c.applyToolLists()
	c.keepTimeForCalls()
	if !s.inPlace {
		c.makeOffers()
		c.noteShellCommands()
		c.warnOfStandIns()
	}
	c.check()
	return c.Server
}

// verbatimFields are those of Pi's own fields whose values need no look, in a file that is in Pi's format.
var verbatimFields = []string{"env", "headers", "oauth", "auth"}

// convertPisFields converts an entry in Pi's format. Other clients' fields come last, since Pi's own win over them.
func (c *conversion) convertPisFields() {
	fields := c.Original.Clone()
	foreign := ForeignFields(fields)
	for key, value := range fields.All() {
		isPis := slices.Contains(piFields, key)
		switch {
		case key == "type":
			c.kind = scalar(value)
			c.Entry.Set(key, PisType(value))
		case isPis && !slices.Contains(verbatimFields, key):
			c.field(key, value)
		case !slices.Contains(foreign, key):
			c.Entry.Set(key, value)
		}
	}
	for _, key := range foreign {
		if !slices.Contains(piFields, key) {
			c.field(key, fields.Get(key))
		}
	}
}

// set gives a key of the entry, or of one of its sections, a value. In Pi's own format, one that is there stays.
func (c *conversion) set(object *jsonedit.Object, key string, value any) {
	if held, ok := object.Lookup(key); ok && c.source.client.isPi && !jsonedit.Equal(held, value) {
		c.drop(key, "It is given twice, and the value that Pi reads stays.")
	} else {
		object.Set(key, value)
	}
}

// put is set for a member of a section, such as env, which it makes if need be.
func (c *conversion) put(section, key string, value any) {
	if c.Entry.Object(section) == nil {
		c.Entry.Set(section, jsonedit.NewObject())
	}
	c.set(c.Entry.Object(section), key, value)
}

func (s *Server) note(format string, args ...any) {
	s.Converted = appendNew(s.Converted, fmt.Sprintf(format, args...))
}

func (s *Server) warn(format string, args ...any) {
	s.Warnings = appendNew(s.Warnings, fmt.Sprintf(format, args...))
}

func (c *conversion) drop(key, reason string) { c.Dropped = append(c.Dropped, key+": "+reason) }

func appendNew(texts []string, text string) []string {
	if slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

func (c *conversion) noteShellCommands() {
	server, _ := pi.Validate("name", c.Entry)
	for _, pair := range server.Values() {
		if _, isCommand := pi.ValueCommand(pair.Value); isCommand {
			c.note("%s comes from a shell command, run at each start.", pair.Name)
		}
	}
}

// warnOfStandIns finds what a file still has from a README or an export. For a paste, the form's hints do that.
func (c *conversion) warnOfStandIns() {
	for _, field := range []string{"args", "env", "headers"} {
		if found := standIn().FindString(jsonedit.Compact(c.Entry.Get(field))); found != "" && c.source.path != "" {
			c.warn("Its %s has %s, which looks like a stand-in for a value of your own.", field, found)
		}
	}
}

// check says why the entry cannot be used, if that is so. One that waits for an answer is judged once it has it.
func (c *conversion) check() {
	_, invalid := pi.Validate("name", c.Entry)
	switch {
	case c.Unusable != "" || (c.source.inPlace && pi.IsOverride(c.Entry)):
	case c.usesWebSocket():
		c.Unusable = "It uses WebSocket, which Pi does not support."
	case c.kind == "sse" && c.Accepted == "":
		c.Unusable = "It uses the legacy SSE transport, which Pi does not support."
	case c.Original.Has("settings") && pi.IsOverride(c.Entry):
		c.Unusable = "It comes from an editor extension, and the file does not say how to start it."
	case c.source.choices.Project != "" && !c.source.inPlace && c.Entry.Has("auth"):
		c.Unusable = "It sends a provider's credential, which Pi allows only in the global file."
	case invalid != nil && len(c.Questions) == 0:
		c.Unusable = invalid.Reason
	case c.mayBeSSE() && c.Accepted == "":
		c.warn("Its URL ends in /sse, which is often the legacy transport that Pi does not support.")
	}
}
