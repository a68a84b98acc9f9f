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
	texts := Read(entry)
	words := []string{"pi", "mcp", "add", name}
	if local {
		words = append(words, "-l")
	}
	for _, f := range textFlags {
		// The bearer variable is written below, as the header that it stands for.
		if texts[f.field] != defaults[f.field] && f.field != "bearerVar" {
			words = append(words, "--"+f.flag, texts[f.field])
		}
	}
	for _, pair := range server.Env {
		words = append(words, "--env", pair.Name+"="+pair.Value)
	}
	for _, pair := range server.Headers {
		words = append(words, "--header", pair.Name+"="+pair.Value)
	}
	if !server.IsHTTP() {
		words = slices.Concat(words, []string{"--", server.Command}, server.Args)
	}
	for i, word := range words {
		words[i] = ShellWord(word)
	}
	return strings.Join(words, " "), fieldsWithoutFlag(entry, texts)
}

// fieldsWithoutFlag returns the fields that an entry sets and `pi mcp add` cannot.
func fieldsWithoutFlag(entry *jsonedit.Object, texts Fields) (names []string) {
	covered := []string{"command", "args", "env", "headers"}
	for _, f := range textFlags {
		covered = append(covered, f.field)
	}
	for _, f := range fields {
		if !slices.Contains(covered, f.name) && texts[f.name] != defaults[f.name] {
			names = append(names, f.name)
		}
	}
	for _, key := range []string{"enabled", "toolExposure"} {
		if entry.Has(key) {
			names = append(names, key)
		}
	}
	return names
}

// ShellWord returns text quoted for a shell.
func ShellWord(text string) string {
	word, _ := syntax.Quote(strings.ReplaceAll(text, "\x00", ""), syntax.LangBash) // it fails only on NUL
	return word
}
