package importer

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

var (
	windowsPath = lazyPattern(`(?:^|[\s=])[A-Za-z]:\\[^\s"']*`)
	// tildeValue matches the start of a word such as DIR=~/x, where a shell expands the ~ as in an assignment.
	tildeValue = lazyPattern(`^([A-Za-z_]\w*=)~(/|$)`)
)

// A README's <stand in> is no redirection. While the line is parsed, characters that Unicode sets aside for a
// program's own use take the place of its brackets and spaces.
var (
	hideStandIn    = strings.NewReplacer("<", "\ufdd0", ">", "\ufdd1", " ", "\ufdd2")
	restoreStandIn = strings.NewReplacer("\ufdd0", "<", "\ufdd1", ">", "\ufdd2", " ")
)

var errNotSimple = problem.New(problem.BadInput, "That is not a server's JSON or TOML, a URL, or one simple command.").
	Try("Leave out pipes, && and $( ).")

// A commandLine is one simple shell command. Its variables stand as ${NAME}, and a ~ as ${HOME}.
type commandLine struct {
	env   *jsonedit.Object // the assignments before the program
	words []string
}

// parseCommandLine reads a line as a shell would, and runs nothing.
func parseCommandLine(line string) (commandLine, error) {
	call := parseCall(line)
	if call == nil {
		return commandLine{}, errNotSimple
	}
	config := &expand.Config{Env: expand.FuncEnviron(func(name string) string {
		if name == "IFS" {
			return ""
		}
		return "${" + name + "}"
	})}
	parsed := commandLine{env: jsonedit.NewObject()}
	for _, assignment := range call.Assigns {
		value, err := expand.Literal(config, assignment.Value)
		if err != nil {
			return commandLine{}, errNotSimple
		}
		parsed.env.Set(assignment.Name.Value, restoreStandIn.Replace(value))
	}
	for _, word := range call.Args {
		if start, isPlain := word.Parts[0].(*syntax.Lit); isPlain {
			start.Value = tildeValue().ReplaceAllString(start.Value, `$1\$${HOME}$2`)
		}
	}
	words, err := expand.Fields(config, call.Args...)
	if err != nil || len(words) == 0 {
		return commandLine{}, errNotSimple
	}
	for _, word := range words {
		parsed.words = append(parsed.words, restoreStandIn.Replace(word))
	}
	return parsed, nil
}

// parseCall returns the one command in a line, or nil if there is more, or a part that only running it could give.
func parseCall(line string) *syntax.CallExpr {
	if strings.Count(line, "(")+strings.Count(line, "{") > jsonedit.MaxDepth {
		return nil
	}
	line = strings.NewReplacer("$(pwd)", "${PWD}", "`pwd`", "${PWD}").Replace(line)
	line = standIn().ReplaceAllStringFunc(line, hideStandIn.Replace)
	line = windowsPath().ReplaceAllStringFunc(line, strings.NewReplacer(`\`, `\\`).Replace)
	script, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(script.Stmts) != 1 || len(script.Stmts[0].Redirs) > 0 {
		return nil
	}
	call, ok := script.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok {
		return nil
	}
	for part := range syntax.Preorder(call) {
		switch part := part.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp:
			return nil
		case *syntax.ParamExp:
			if part.Param == nil || part.Repl != nil || part.Slice != nil || part.Index != nil {
				return nil
			}
		}
	}
	return call
}

// withHome writes the home folder into a word of a command line, for a field in which Pi expands only a leading ~.
func (m Machine) withHome(word string) string {
	if !strings.Contains(word, "${HOME}") {
		return word
	}
	return m.withTilde(strings.ReplaceAll(word, "${HOME}", m.Home))
}

// Split returns a copy of an entry in which a whole line in "command" has become the program, its arguments and its
// variables. It returns nil if the command is not one simple line of several words. Arguments that the entry repeats
// are kept once, and the entry's own variables win.
func (m Machine) Split(entry *jsonedit.Object) *jsonedit.Object {
	line, err := parseCommandLine(entry.Text("command"))
	if err != nil || len(line.words)+line.env.Len() < 2 {
		return nil
	}
	var words []string
	for _, word := range line.words {
		words = append(words, m.withHome(word))
	}
	if args := entry.Texts("args"); !slices.Equal(words[1:], args) {
		words = append(words, args...)
	}
	split := entry.Clone()
	setWords(split, words)
	for _, name := range line.env.Keys() {
		if !entry.Object("env").Has(name) {
			putAt(split, bracedTemplate(line.env.Text(name)), "env", name)
		}
	}
	return split
}

// bracedSyntax is text in which ${NAME} is a variable and all else is literal, as in a commandLine.
var bracedSyntax = &Client{variables: []string{`\$\{(?P<name>\w+)\}`}}

// bracedTemplate returns such text as a value for Pi.
func bracedTemplate(text string) string {
	template := bracedSyntax.rewrite(text, escapeDollars, func(found reference) string { return found.text })
	if _, isCommand := pi.ValueCommand(template); isCommand {
		return "$" + template
	}
	return template
}
