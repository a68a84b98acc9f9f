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
	anyVariable = sync.OnceValue(
		func() *regexp.Regexp { return regexp.MustCompile(`\$\{|[":=]\$[A-Z_][A-Z0-9_]+["/:]`) },
	)
	homeVariable  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\$(?:HOME|\{HOME\})/`) })
	otherSpelling = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(?:env:|input:|\w+:-)`) })
	envSpelling   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{env:(\w+)\}`) })
)

func (e *examination) checkVariables() {
	for _, field := range []string{"command", "args", "cwd", "url"} {
		if text := jsonedit.Compact(e.entry.Get(field)); holdsVariable(text) && (field != "args" || !e.expandsArgs()) {
			var fix *Fix
			withTilde := jsonedit.MapStrings(
				e.entry.Get(field),
				func(_, text string) string { return homeVariable().ReplaceAllString(text, "~/") },
			)
			if !holdsVariable(jsonedit.Compact(withTilde)) {
				fix = e.rewrite("Use ~", e.entry.Clone().Set(field, withTilde))
			}
			e.warn(
				problem.New(problem.VariableIgnored, "Pi does not expand variables in %q, so the server gets the text as it is.", field).
					Seen(text).
					Try("Write the value itself, or pass it in env or a header."),
				fix,
			)
		}
	}
	for _, field := range []string{"env", "headers"} {
		for _, name := range e.entry.Object(field).Keys() {
			if value := e.entry.Object(field).Text(name); isOtherSpelling(value) {
				var fix *Fix
				if mended := envSpelling().ReplaceAllString(value, "$${$1}"); !isOtherSpelling(mended) {
					fix = e.rewrite(
						"Use Pi's spelling",
						e.entry.Clone().Set(field, e.entry.Object(field).Clone().Set(name, mended)),
					)
				}
				e.warn(
					problem.New(problem.VariableIgnored, "%s spells a variable as another client does, so the server gets the text as it is.", name).
						Try("Write ${NAME}; Pi has no prompts or defaults."),
					fix,
				)
			}
		}
	}
}

func holdsVariable(json string) bool {
	return strings.Contains(json, "$") && anyVariable().MatchString(json)
}

func isOtherSpelling(value string) bool {
	_, isCommand := pi.ValueCommand(value)
	return !isCommand && strings.Contains(value, "${") &&
		otherSpelling().MatchString(strings.ReplaceAll(value, "$$", ""))
}

// expandsArgs reports whether the command line runs a shell or mcp-remote, which expand variables themselves.
func (e *examination) expandsArgs() bool {
	if at := slices.Index(
		e.server.Args,
		"-c",
	); at >= 0 && at+1 < len(e.server.Args) &&
		strings.Contains(e.server.Args[at+1], " ") {
		return true // a script, for a shell that the program starts
	}
	return slices.ContainsFunc(append([]string{e.server.Command}, e.server.Args...), func(word string) bool {
		program := strings.TrimSuffix(filepath.Base(word), ".exe")
		return strings.HasPrefix(program, "mcp-remote") ||
			slices.Contains(
				[]string{"sh", "bash", "zsh", "dash", "fish", "cmd", "pwsh", "powershell", "ssh", "wsl"},
				program,
			)
	})
}
