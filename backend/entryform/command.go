package entryform

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// AddCommand returns the `pi mcp add` line for an entry, and the entry's fields for which it has no flag.
func AddCommand(name string, entry *jsonedit.Object, local bool) (line string, leftOut []string) {
	server, _ := pi.Validate(name, entry)
	texts, words := Read(entry), []string{"pi", "mcp", "add", name}
	if local {
		words = append(words, "-l")
	}
	covered := []string{"transport", "command", "args", "env", "headers"}
	for _, f := range textFlags {
		if covered = append(covered, f.field); texts[f.field] != defaults[f.field] && f.field != "bearerVar" {
			words = append(words, "--"+f.flag, texts[f.field])
		}
	}
	for flag, pairs := range map[string][]pi.Pair{"--env": server.Env, "--header": server.Headers} {
		for _, pair := range pairs {
			words = append(words, flag, pair.Name+"="+pair.Value)
		}
	}
	if !server.IsHTTP() {
		words = slices.Concat(words, []string{"--", server.Command}, server.Args)
	}
	for _, f := range fields {
		if !slices.Contains(covered, f.name) && texts[f.name] != defaults[f.name] {
			leftOut = append(leftOut, f.name)
		}
	}
	for _, key := range []string{"enabled", "toolExposure"} {
		if entry.Has(key) {
			leftOut = append(leftOut, key)
		}
	}
	for i, word := range words {
		words[i] = ShellWord(word)
	}
	return strings.Join(words, " "), leftOut
}

// ShellWord returns text quoted for a shell.
func ShellWord(text string) string {
	word, _ := syntax.Quote(strings.ReplaceAll(text, "\x00", ""), syntax.LangBash) // it fails only on NUL
	return word
}
