package importer

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const maxPaste = 1 << 20

var (
	codeFence = sync.OnceValue(
		func() *regexp.Regexp { return regexp.MustCompile("(?s)(?:```|~~~)[^\n]*\n(.*?)(?:```|~~~|$)") },
	)
	memberStart = sync.OnceValue(
		func() *regexp.Regexp { return regexp.MustCompile(`^(?:\s*//[^\n]*\n)*\s*"[^"\n]*"\s*:`) },
	)
	ellipsis  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*(?:\.\.\.|…),?\s*$`) })
	tomlTable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*\[mcp_servers[.\]]`) })
)

// Paste reads the servers in a JSON or TOML snippet, a URL or a command line. It runs nothing.
func (m Machine) Paste(text string) ([]Server, error) {
	if len(text) > maxPaste {
		return nil, problem.New(problem.OverLimit, "The text is longer than the limit of 1 MiB.").
			Try("Import it as a file.")
	}
	if fenced := codeFence().FindStringSubmatch(text); fenced != nil {
		text = fenced[1]
	}
	text = strings.Trim(strings.ReplaceAll(text, "\r\n", "\n"), " \t\n`\ufeff")
	s := &source{machine: m}
	converted, err := s.readPaste(text)
	// Typographic quotes are put right only if need be: a description may hold them on purpose.
	if plain := strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ").
		Replace(text); plain != text &&
		(err != nil || s.root == nil) {
		converted, err = s.readPaste(plain)
	}
	if err == nil && len(converted) == 0 {
		err = problem.New(problem.BadInput, "No server was found in that text.")
	}
	for i, server := range converted {
		if server.Name == "" {
			converted[i].Name = GuessName(server.Entry)
		}
	}
	return converted, err
}

func (s *source) readPaste(text string) (_ []Server, err error) {
	switch {
	case tomlTable().MatchString(text):
		s.root, err = parseTOML([]byte(text))
	case strings.HasPrefix(text, "{"),
		strings.HasPrefix(text, "/*"),
		strings.HasPrefix(text, "//"),
		memberStart().MatchString(text):
		s.root, err = parseSnippet(text)
	case pi.ParseURL(text) != nil && !strings.ContainsAny(text, " \n"):
		return []Server{{Entry: jsonedit.NewObject().Set("url", text)}}, nil
	default:
		s.client = unknownClient
		return s.readCommandLine(text)
	}
	if err != nil {
		return nil, err
	}
	s.client = shapeOf(s.root)
	return s.convert(nil)
}

// parseSnippet returns a whole file's worth of JSON, given that or any part of one.
func parseSnippet(text string) (*jsonedit.Object, error) {
	if text = ellipsis().ReplaceAllString(text, ""); memberStart().MatchString(text) {
		text = "{" + text + "\n}"
	}
	strict, err := jsonedit.Standardize([]byte(text))
	if err != nil {
		return nil, err
	}
	value, err := jsonedit.ParseValue(strict)
	root := jsonedit.AsObject(value)
	if slices.ContainsFunc(
		[]string{"command", "url", "serverUrl", "httpUrl"},
		func(key string) bool { return root.Has(key) && root.Object(key) == nil },
	) {
		root = jsonedit.NewObject().Set(root.Text("name"), root)
	}
	if !slices.ContainsFunc([]string{"mcpServers", "servers", "mcp", "context_servers"}, func(key string) bool {
		return root.Has(key) && root.Object(key).Text("command")+root.Object(key).Text("url") == ""
	}) {
		root = jsonedit.NewObject().Set("mcpServers", root)
	}
	return root, err
}

// Subject returns what an entry runs or reaches, without a version: its URL, package, image or script.
func Subject(entry *jsonedit.Object) string {
	if address := entry.Text("url"); address != "" {
		address, _, _ = strings.Cut(address, "?")
		return strings.TrimSuffix(address, "/")
	}
	command, args := entry.Text("command"), entry.Texts("args")
	runner := strings.TrimSuffix(path.Base(command), ".cmd")
	if !slices.Contains(
		[]string{
			"npx",
			"bunx",
			"pnpm",
			"uvx",
			"uv",
			"pipx",
			"docker",
			"podman",
			"node",
			"deno",
			"bun",
			"python",
			"python3",
		},
		runner,
	) {
		return command
	}
	takesValue := []string{
		"-e",
		"--env",
		"--env-file",
		"-v",
		"--volume",
		"--mount",
		"--name",
		"--network",
		"-p",
		"--from",
		"--with",
		"--python",
		"--directory",
	}
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") && arg != "run" && arg != "dlx" &&
			(i == 0 || !slices.Contains(takesValue, args[i-1])) {
			if at := strings.IndexAny(arg[min(2, len(arg)):], "@:="); at >= 0 {
				return arg[:at+2]
			}
			return arg
		}
	}
	return command
}

// GuessName returns a likely name for an entry that has none.
func GuessName(entry *jsonedit.Object) string {
	subject := Subject(entry)
	parts := strings.Split(strings.TrimSuffix(subject, path.Ext(subject)), "/")
	if address := pi.ParseURL(subject); address != nil {
		if parts = strings.Split(address.Hostname(), "."); len(parts) == 1 || address.IsIPv4() {
			return "local"
		}
		parts = parts[:len(parts)-1]
	}
	for _, part := range slices.Backward(parts) {
		words := slices.DeleteFunc(
			strings.FieldsFunc(
				strings.ToLower(part),
				func(char rune) bool { return strings.ContainsRune("-_.@ ", char) },
			),
			func(word string) bool {
				return slices.Contains([]string{"mcp", "server", "index", "main", "dist", "build", "src"}, word)
			},
		)
		if len(words) > 0 {
			return pi.FreeName(strings.Join(words, "-"), func(string) bool { return false })
		}
	}
	return "server"
}
