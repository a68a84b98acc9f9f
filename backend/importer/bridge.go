package importer

import (
	"path"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
)

// The bridge is mcp-remote, a program that lets a client which only starts commands reach a URL. It expands ${NAME}
// in the value of each --header, from its own environment.
const bridgePackage = "mcp-remote"

var bridgeVariable = lazyPattern(`\$\{(\w+)\}`)

func isBridge(word string) bool {
	name, _, _ := strings.Cut(path.Base(word), "@")
	return name == bridgePackage
}

func runsBridge(words []string) bool { return slices.ContainsFunc(words, isBridge) }

// bridgeHeader converts the argument after --header, whose variables can stay, since the bridge expands them.
func (r *resolver) bridgeHeader(text string) string {
	if r.source.client.plainLaunch {
		return text
	}
	return r.source.client.rewrite(text, unchanged, func(found reference) string {
		converted := r.variable(found, unchanged)
		// Naming the variable in env makes Pi report it when it is unset, where the bridge would send nothing.
		if name := bridgeVariable().FindStringSubmatch(converted); name != nil && !r.Entry.Object("env").Has(name[1]) {
			putAt(r.Entry, name[0], "env", name[1])
		}
		return converted
	})
}

// withBridge returns an HTTP entry as a command that runs the bridge. Header values go through env, which keeps them
// out of the list of processes and lets Pi expand them.
func withBridge(entry *jsonedit.Object, flags ...string) *jsonedit.Object {
	address := entry.Text("url")
	args := append([]string{"-y", bridgePackage, address}, flags...)
	if strings.HasPrefix(address, "http://") {
		args = append(args, "--allow-http")
	}
	env := jsonedit.NewObject()
	for header, value := range entry.Object("headers").All() {
		variable := redact.VariableName(header + " header")
		args = append(args, "--header", header+":${"+variable+"}")
		env.Set(variable, value)
	}
	bridged := jsonedit.NewObject().Set("command", "npx").Set("args", jsonedit.List(args))
	if env.Len() > 0 {
		bridged.Set("env", env)
	}
	return withTuningOf(entry, bridged)
}

// withoutBridge returns the HTTP entry that does what a command running the bridge does. It returns nil for any other
// entry, and for one that needs the bridge: for SSE, or for a flag or a variable that Pi has no equal of.
func withoutBridge(entry *jsonedit.Object) *jsonedit.Object {
	words := wordsOf(entry)
	at := slices.IndexFunc(words, isBridge)
	if at < 0 {
		return nil
	}
	native := jsonedit.NewObject()
	unused := entry.Object("env").Clone()
	for rest := words[at+1:]; len(rest) > 0; rest = rest[1:] {
		switch word := rest[0]; {
		case slices.Contains([]string{"--allow-http", "--debug", "--silent"}, word):
		case word == "--transport" && len(rest) > 1 && strings.HasPrefix(rest[1], "http-"):
			rest = rest[1:]
		case word == "--header" && len(rest) > 1:
			rest = rest[1:]
			name, value, _ := strings.Cut(rest[0], ":")
			template, ok := headerTemplate(strings.TrimSpace(value), entry.Object("env"), unused)
			if !ok || pi.CheckHeader(name, "") != nil {
				return nil
			}
			putAt(native, template, "headers", name)
		case pi.ParseURL(word) != nil && !native.Has("url") && !strings.HasSuffix(word, "/sse"):
			native.Set("url", word)
		default:
			return nil
		}
	}
	if !native.Has("url") || unused.Len() > 0 {
		return nil
	}
	return withTuningOf(entry, native)
}

// headerTemplate returns a header's value for Pi, with the entry's own variables written in and struck from unused.
// A variable that comes from a shell command can only be the whole value.
func headerTemplate(value string, env, unused *jsonedit.Object) (template string, ok bool) {
	ok = true
	template = bracedSyntax.rewrite(value, escapeDollars, func(found reference) string {
		if !env.Has(found.name) {
			return found.text
		}
		unused.Delete(found.name)
		_, isCommand := pi.ValueCommand(env.Text(found.name))
		ok = ok && (!isCommand || found.text == value)
		return env.Text(found.name)
	})
	if strings.HasPrefix(value, "!") {
		template = "$" + template
	}
	return template, ok
}
