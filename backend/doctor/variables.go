package doctor

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

var (
	// anyVariable matches, in JSON text, a ${ anywhere or a $NAME that is a whole value or a whole part of a path.
	anyVariable   = lazyPattern(`\$\{|[":=]\$[A-Z_][A-Z0-9_]+["/:]`)
	homeVariable  = lazyPattern(`^\$(?:HOME|\{HOME\})/`)
	otherSpelling = lazyPattern(`\$\{(?:env:|input:|\w+:-)`)
	envSpelling   = lazyPattern(`\$\{env:(\w+)\}`)
)

// shells are the programs that expand the variables in their arguments, or hand them to one that does.
var shells = []string{"sh", "bash", "zsh", "dash", "fish", "cmd", "pwsh", "powershell", "ssh", "wsl"}

// lazyPattern compiles an expression on first use, which keeps it out of the program's start-up.
func lazyPattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// checkVariables finds the variables that Pi passes on as plain text.
func (e *examination) checkVariables() {
	for _, field := range []string{"command", "args", "cwd", "url"} {
		e.checkUnexpanded(field)
	}
	for _, field := range []string{"env", "headers"} {
		for _, name := range e.entry.Object(field).Keys() {
			e.checkVariableSpelling(field, name)
		}
	}
}

// checkUnexpanded finds a variable in a field where Pi expands none. A leading $HOME can become ~.
func (e *examination) checkUnexpanded(field string) {
	value := e.entry.Get(field)
	if !holdsVariable(value) || (field == "args" && e.expandsArgs()) {
		return
	}
	withTilde := jsonedit.MapStrings(value, func(_, text string) string {
		return homeVariable().ReplaceAllString(text, "~/")
	})
	var fix *Fix
	if !holdsVariable(withTilde) {
		fix = e.rewrite("Use ~", e.entry.Clone().Set(field, withTilde))
	}
	const cause = "Pi does not expand variables in %q, so the server gets the text as it is."
	ignored := problem.New(problem.VariableIgnored, cause, field).
		Seen(jsonedit.Compact(value)).
		Try("Write the value itself, or pass it in env or a header.")
	e.warn(ignored, fix)
}

// checkVariableSpelling finds a variable in another client's syntax. Only ${env:NAME} has an exact equivalent.
func (e *examination) checkVariableSpelling(field, name string) {
	values := e.entry.Object(field)
	if !isOtherSpelling(values.Text(name)) {
		return
	}
	var fix *Fix
	if mended := envSpelling().ReplaceAllString(values.Text(name), "$${$1}"); !isOtherSpelling(mended) {
		fix = e.rewrite("Use Pi's spelling", e.entry.Clone().Set(field, values.Clone().Set(name, mended)))
	}
	const cause = "%s spells a variable as another client does, so the server gets the text as it is."
	e.warn(problem.New(problem.VariableIgnored, cause, name).Try("Write ${NAME}; Pi has no prompts or defaults."), fix)
}

func holdsVariable(value any) bool {
	text := jsonedit.Compact(value)
	return strings.Contains(text, "$") && anyVariable().MatchString(text)
}

func isOtherSpelling(value string) bool {
	if _, isCommand := pi.ValueCommand(value); isCommand || !strings.Contains(value, "${") {
		return false
	}
	return otherSpelling().MatchString(strings.ReplaceAll(value, "$$", ""))
}

// expandsArgs reports whether the command line runs a shell or mcp-remote, which expand variables themselves.
func (e *examination) expandsArgs() bool {
	args := e.server.Args
	// A -c before text with spaces passes a script to a shell that the program starts.
	if at := slices.Index(args, "-c"); at >= 0 && at+1 < len(args) && strings.Contains(args[at+1], " ") {
		return true
	}
	return slices.ContainsFunc(append([]string{e.server.Command}, args...), func(word string) bool {
		program := strings.TrimSuffix(filepath.Base(word), ".exe")
		return strings.HasPrefix(program, "mcp-remote") || slices.Contains(shells, program)
	})
}
