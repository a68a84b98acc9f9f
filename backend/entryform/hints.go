package entryform

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"patchbay/backend/pi"
)

// standIn matches what a README writes where the reader's own value belongs.
var standIn = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<[\w~./@ -]{3,}>|(?i)\byour[_-][a-z_-]+\b`)
})

// Hints explains, by field, what Pi will do with the variables and commands in an entry. A field has one hint at most,
// so the checks run from the least pressing to the most.
func Hints(server pi.Server, getenv func(string) string) Fields {
	hints := Fields{}
	for field, pairs := range map[string][]pi.Pair{
		"env":                server.Env,
		"headers":            server.Headers,
		"oauth.clientSecret": {{Name: "The secret", Value: server.OAuth.ClientSecret}},
	} {
		if hint := valuesHint(pairs, getenv); hint != "" {
			hints[field] = hint
		}
	}
	hintUnexpanded(hints, server)
	hintJoinedWords(hints, server)
	hintStandIns(hints, server)
	return hints
}

// valuesHint names the first value that would fail the server, or else one that runs a command.
func valuesHint(pairs []pi.Pair, getenv func(string) string) (hint string) {
	for _, pair := range pairs {
		if _, isCommand := pi.ValueCommand(pair.Value); isCommand {
			hint = pair.Name + " comes from a shell command, run at each start. For a literal !, write $!."
		} else if _, unset := pi.ExpandValue(pair.Value, getenv); len(unset) > 0 {
			return pair.Name + " uses a variable that is not set, so the server would fail. For a literal $, write $$."
		}
	}
	return hint
}

func hintUnexpanded(hints Fields, server pi.Server) {
	unexpanded := Fields{
		"command": server.Command,
		"args":    strings.Join(server.Args, " "),
		"cwd":     server.Cwd,
		"url":     server.URL,
	}
	for field, text := range unexpanded {
		if strings.Contains(text, "${") {
			hints[field] = "Pi does not expand variables here; it passes the text as it is."
		}
	}
}

// hintJoinedWords finds a command or an argument that a shell would have split. A path may hold spaces.
func hintJoinedWords(hints Fields, server pi.Server) {
	program, _, hasSpace := strings.Cut(server.Command, " ")
	if strings.Contains(server.Command, " -") || (hasSpace && !strings.ContainsAny(program, `/\`)) {
		hints["command"] = "Pi would look for one program with this whole name."
		hints["split"] = "The command seems to hold its arguments too."
	}
	for _, arg := range server.Args {
		flag, _, hasSpace := strings.Cut(arg, " ")
		if hasSpace && strings.HasPrefix(flag, "-") && !strings.Contains(flag, "=") {
			hints["args"] = flag + " and what follows it go as one argument. Give each a line of its own."
		}
	}
}

func hintStandIns(hints Fields, server pi.Server) {
	values := map[string]any{"args": server.Args, "url": server.URL, "env": server.Env, "headers": server.Headers}
	for field, value := range values {
		if found := standIn().FindString(fmt.Sprint(value)); found != "" {
			hints[field] = fmt.Sprintf("Replace %s with your own value.", found)
		}
	}
}
