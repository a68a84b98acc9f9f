package entryform

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"patchbay/backend/pi"
)

var standIn = sync.OnceValue(
	func() *regexp.Regexp { return regexp.MustCompile(`<[A-Za-z_ -]{3,}>|(?i)\byour[_-][a-z_-]+\b`) },
)

// Hints explains, by field, what Pi will do with the variables and commands in an entry.
func Hints(server pi.Server, getenv func(string) string) Fields {
	hints := Fields{}
	explain := func(field string, pairs ...pi.Pair) {
		for _, pair := range pairs {
			if _, unset := pi.ExpandValue(pair.Value, getenv); strings.HasPrefix(pair.Value, "!") {
				hints[field] = fmt.Sprintf(
					"%s comes from a shell command, run at each start. For a literal !, write $!.",
					pair.Name,
				)
			} else if len(unset) > 0 {
				hints[field] = fmt.Sprintf(
					"%s uses a variable that is not set, so the server would fail. For a literal $, write $$.",
					pair.Name,
				)
				return
			}
		}
	}
	explain("env", server.Env...)
	explain("headers", server.Headers...)
	explain("oauth.clientSecret", pi.Pair{Name: "The secret", Value: server.OAuth.ClientSecret})
	for field, text := range (Fields{"command": server.Command, "args": strings.Join(server.Args, " "), "cwd": server.Cwd, "url": server.URL}) {
		if strings.Contains(text, "${") {
			hints[field] = "Pi does not expand variables here; it passes the text as it is."
		}
	}
	if program, _, hasMore := strings.Cut(
		server.Command,
		" ",
	); strings.Contains(server.Command, " -") ||
		(hasMore && !strings.ContainsAny(program, `/\`)) {
		hints["command"] = "Pi would look for one program with this whole name."
		hints["split"] = "The command seems to hold its arguments too."
	}
	for _, arg := range server.Args {
		if flag, _, hasMore := strings.Cut(
			arg,
			" ",
		); hasMore && strings.HasPrefix(flag, "-") &&
			!strings.Contains(flag, "=") {
			hints["args"] = fmt.Sprintf("%s and what follows it go as one argument. Give each a line of its own.", flag)
		}
	}
	for field, texts := range map[string]any{"args": server.Args, "url": server.URL, "env": server.Env, "headers": server.Headers} {
		if found := standIn().FindString(fmt.Sprint(texts)); found != "" {
			hints[field] = fmt.Sprintf("Replace %s with your own value.", found)
		}
	}
	return hints
}
