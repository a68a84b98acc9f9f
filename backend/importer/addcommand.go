package importer

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

// readCommandLine reads a client's `mcp add`, or else the line that starts a server.
func (s *source) readCommandLine(text string) (Server, error) {
	line, err := parseCommandLine(strings.TrimPrefix(text, "$ "))
	if err != nil {
		return Server{}, err
	}
	words := line.words
	switch {
	case len(words) < 4 || words[1] != "mcp" || !slices.Contains([]string{"add", "add-json"}, words[2]):
		return s.convertEntry("", jsonedit.NewObject().Set("command", jsonedit.List(words)).Set("env", line.env)), nil
	case words[0] == "pi":
		return s.machine.readPisAdd(words[3:])
	}
	add := addCommand{program: words[0], entry: jsonedit.NewObject()}
	if err := add.parse(words[3:]); err != nil {
		return Server{}, err
	}
	if err := add.finish(words[2] == "add-json"); err != nil {
		return Server{}, err
	}
	server := s.convertEntry(add.positionals[0], add.entry)
	server.Scope = add.scope
	if add.asksForSecret {
		server.warn("That command would prompt for a client secret. Enter it under Advanced.")
	}
	return server, nil
}

// readPisAdd reads `pi mcp add`, whose values are already in Pi's own syntax.
func (m Machine) readPisAdd(args []string) (Server, error) {
	set := pflag.NewFlagSet("add", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	var flags entryform.AddFlags
	flags.Define(set)
	for i, arg := range args {
		args[i] = m.withHome(arg)
	}
	name, entry, err := flags.Parse(set, args)
	server := Server{Name: name, Entry: entry}
	if flags.Local {
		server.Scope = plan.Project
	}
	return server, err
}

// An addCommand is another client's `mcp add` being read. Claude Code, Codex and Gemini CLI have no flag that means one
// thing to one and another to the next, so one table serves them all.
type addCommand struct {
	program       string
	positionals   []string // the name, and then the URL or the command
	entry         *jsonedit.Object
	scope         plan.Scope
	asksForSecret bool
}

// parse sorts words into the program's own flags and the rest. A flag that it would reject goes to the server if the
// server's command has begun, since that is what the line's author meant.
func (add *addCommand) parse(words []string) error {
	flags := addFlags()
	for len(words) > 0 {
		word := words[0]
		if word == "--" {
			add.positionals = append(add.positionals, words[1:]...)
			return nil
		}
		if used := add.takeFlag(flags, words); used > 0 {
			words = words[used:]
			continue
		}
		if strings.HasPrefix(word, "-") && !add.hasCommand() {
			name, _, _ := strings.Cut(word, "=")
			const cause = "That command cannot be read: %s is unknown, or lacks its value."
			return problem.New(problem.BadInput, cause, name)
		}
		add.positionals = append(add.positionals, word)
		words = words[1:]
	}
	return nil
}

// hasCommand reports whether a server's command has begun, whose arguments may look like flags.
func (add *addCommand) hasCommand() bool {
	return len(add.positionals) > 1 && !isAddress(add.positionals[1]) && !strings.HasPrefix(add.positionals[1], "{")
}

// takeFlag applies the flag that words start with, if it is the program's, and returns how many words that used.
func (add *addCommand) takeFlag(flags []addFlag, words []string) int {
	name, attached, hasAttached := strings.Cut(words[0], "=")
	at := slices.IndexFunc(flags, func(flag addFlag) bool { return slices.Contains(flag.names, name) })
	if at < 0 {
		return 0
	}
	flag := flags[at]
	isOwn := func(name string) bool { return slices.Contains(flagsAmongArguments[add.program], name) }
	switch {
	case add.hasCommand() && !slices.ContainsFunc(flag.names, isOwn):
		return 0
	case flag.accepts == nil:
		flag.apply(add, "")
		return 1
	case hasAttached && flag.accepts.MatchString(attached):
		flag.apply(add, attached)
		return 1
	case hasAttached:
		return 0
	}
	values := 0
	for _, value := range words[1:] {
		if !flag.accepts.MatchString(value) || (values > 0 && !flag.several) {
			break
		}
		flag.apply(add, value)
		values++
	}
	if values == 0 {
		return 0
	}
	return 1 + values
}

// finish makes the entry from what follows the name: its JSON, a URL or a command.
func (add *addCommand) finish(isJSON bool) error {
	if len(add.positionals) == 0 || (len(add.positionals) == 1 && !add.entry.Has("url")) {
		return problem.New(problem.BadInput, "That command needs a name, and then a URL or a command.")
	}
	switch launch := add.positionals[1:]; {
	case len(launch) == 0:
	case isJSON:
		value, err := jsonedit.ParseValue([]byte(launch[0]))
		add.entry = jsonedit.AsObject(value)
		return err
	case isAddress(launch[0]):
		add.entry.Set("url", withScheme(launch[0]))
	default:
		add.entry.Set("command", jsonedit.List(launch))
	}
	return nil
}
