package importer

import (
	"path"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/pi"
)

// runners are the programs that run a package, an image or a script that an argument names.
var runners = []string{
	"npx", "npm", "bunx", "pnpm", "uvx", "uv", "pipx", "docker", "podman", "node", "deno", "bun", "python", "python3",
}

// runnerFlags are the runners' flags that take a value, which is then not what they run.
var runnerFlags = []string{
	"-e", "--env", "--env-file", "-v", "--volume", "--mount", "--name", "--network", "-p", "-u", "--user", "-w",
	"--from", "--with", "--python", "--directory", "--registry", "--default-index",
}

// genericWords say nothing about a server, so they are left out of a guessed name.
var genericWords = []string{"mcp", "server", "index", "main", "dist", "build", "src"}

func isRunner(command string) bool {
	return slices.Contains(runners, strings.TrimSuffix(path.Base(command), ".cmd"))
}

// Subject returns what an entry runs or reaches, without a version: its URL, package, image or script.
func Subject(entry *jsonedit.Object) string {
	if address := addressOf(entry); address != "" {
		address, _, _ = strings.Cut(address, "?")
		return strings.TrimSuffix(address, "/")
	}
	words := wordsOf(launcher.WithoutInstall(entry, nil))
	if at := subjectIndex(words); at > 0 {
		return withoutVersion(words[at])
	}
	return words[0]
}

// addressOf returns the URL that an entry reaches, itself or through the bridge, or "".
func addressOf(entry *jsonedit.Object) string {
	if words := wordsOf(entry); runsBridge(words) {
		if at := slices.IndexFunc(words, wholeAddress().MatchString); at >= 0 {
			return words[at]
		}
	}
	return entry.Text("url")
}

// subjectIndex returns which word of a command line says what runs: a runner's package, or else the program.
func subjectIndex(words []string) int {
	if !isRunner(words[0]) {
		return 0
	}
	for i := 1; i < len(words); i++ {
		isVerb := slices.Contains([]string{"run", "dlx", "exec"}, words[i])
		if !strings.HasPrefix(words[i], "-") && !isVerb && !slices.Contains(runnerFlags, words[i-1]) {
			return i
		}
	}
	return 0
}

// withoutVersion cuts @1, ==1 or :tag from the last part of a name. A scope's @ and a drive's : come before that.
func withoutVersion(name string) string {
	start := strings.LastIndexAny(name, `/\`) + 1
	if at := strings.IndexAny(name[start:], "@:="); at > 0 {
		return name[:start+at]
	}
	return name
}

// identity returns what two entries share if they are one server: the URL, or else the folder and the command line
// without what only says how to fetch a package. The same package with other arguments is another server.
func identity(entry *jsonedit.Object) string {
	if address := addressOf(entry); address != "" {
		return strings.TrimSuffix(address, "/")
	}
	if startsInstall(entry) {
		return pinIdentity(entry)
	}
	words := wordsOf(entry)
	if at := subjectIndex(words); at > 0 {
		isConsent := func(word string) bool { return word == "-y" || word == "--yes" }
		runnerArgs := slices.DeleteFunc(slices.Clone(words[1:at]), isConsent)
		words = slices.Concat(runnerArgs, []string{withoutVersion(words[at])}, words[at+1:])
	}
	return strings.Join(append(words, entry.Text("cwd")), "\x00")
}

// GuessName returns a likely name for an entry that has none.
func GuessName(entry *jsonedit.Object) string {
	subject := Subject(entry)
	parts := strings.Split(strings.TrimSuffix(subject, path.Ext(subject)), "/")
	if address := pi.ParseURL(subject); address != nil {
		labels := strings.Split(address.Hostname(), ".")
		if len(labels) == 1 || address.IsIPv4() {
			return "local"
		}
		parts = labels[:len(labels)-1]
	}
	isSeparator := func(char rune) bool { return strings.ContainsRune("-_.@ ", char) }
	isGeneric := func(word string) bool { return slices.Contains(genericWords, word) }
	for _, part := range slices.Backward(parts) {
		if words := slices.DeleteFunc(
			strings.FieldsFunc(strings.ToLower(part), isSeparator),
			isGeneric,
		); len(
			words,
		) > 0 {
			return ValidName(strings.Join(words, "-"))
		}
	}
	return "server"
}

// ValidName returns a name as Pi would accept it.
func ValidName(name string) string { return pi.FreeName(name, func(string) bool { return false }) }

// scriptExtensions mark an argument as a file that an interpreter is to run.
var scriptExtensions = []string{".js", ".mjs", ".cjs", ".ts", ".py", ".sh", ".rb", ".php", ".jar"}

// RelativePath returns a path in an entry that depends on the workspace in which Pi starts it, or "".
func RelativePath(entry *jsonedit.Object) string {
	if cwd := entry.Text("cwd"); cwd != "" {
		if isRelative(cwd) {
			return cwd
		}
		return ""
	}
	for i, word := range wordsOf(entry) {
		isDotted := word == "." || strings.HasPrefix(word, "./") || strings.HasPrefix(word, "../")
		isProgram := i == 0 && strings.Contains(word, "/")
		if isDotted || (isRelative(word) && (isProgram || slices.Contains(scriptExtensions, path.Ext(word)))) {
			return word
		}
	}
	return ""
}

// isRelative reports whether a word could be a relative path: it is no absolute one, flag, package scope or URL.
func isRelative(word string) bool {
	return word != "" && !strings.ContainsAny(word[:1], `/\~$@-`) && !strings.Contains(word, ":")
}
