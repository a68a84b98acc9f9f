package importer

import (
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
)

const maxPaste = 1 << 20

var (
	codeFence = lazyPattern("(?s)(?:```|~~~)[^\n]*\n(.*?)(?:```|~~~|$)")
	// memberStart matches the start of a part of an object, such as "name": {, after any comments.
	memberStart = lazyPattern(`^(?:\s*//[^\n]*\n)*\s*"[^"\n]*"\s*:`)
	ellipsis    = lazyPattern(`(?m)^\s*(?:\.\.\.|…),?\s*$`)
	tomlTable   = lazyPattern(`(?m)^\s*\[mcp_servers[.\]]`)

	// Without its scheme, an address is told from a program by a local host or a port, or by "mcp" in the right place.
	localAddress  = lazyPattern(`^(?:localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\])(?:[:/]\S*)?$|^[\w.-]+:\d+/\S*$`)
	hostedAddress = lazyPattern(`^mcp(?:\.[a-z\d-]+){2,}(?:/\S*)?$|^(?:[a-z\d-]+\.)+[a-z]{2,}/(?:\S*/)?(?:mcp|sse)/?$`)
	wholeAddress  = lazyPattern(`^(?i:https?|wss?)://\S+$`)
)

// plainQuotes undoes what a web page or a word processor does to quotes and spaces.
var plainQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ")

// Paste reads the servers in a JSON or TOML snippet, a URL or a command line. It runs nothing, and reads no file.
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
	servers, err := s.readPaste(text)
	// In JSON or TOML that can be read as it is, typographic quotes stay: a description may hold them on purpose.
	if plain := plainQuotes.Replace(text); plain != text && (err != nil || s.root == nil) {
		servers, err = s.readPaste(plain)
	}
	if err != nil {
		return nil, err
	}
	if len(servers) == 0 {
		return nil, problem.New(problem.BadInput, "No server was found in that text.")
	}
	for i, server := range servers {
		if server.Name == "" {
			servers[i].Name = GuessName(server.Entry)
		}
	}
	return servers, nil
}

func (s *source) readPaste(text string) (_ []Server, err error) {
	switch unquoted := withoutQuotes(text); {
	case tomlTable().MatchString(text):
		s.root, err = parseTOML([]byte(text))
	case isJSON(text):
		s.root, err = parseSnippet(text)
	case isAddress(unquoted):
		s.client = claudeDesktop // which has no variables, as a URL on its own has none
		return []Server{s.convertEntry("", jsonedit.NewObject().Set("url", withScheme(unquoted)))}, nil
	default:
		s.client = unknownClient
		server, err := s.readCommandLine(text)
		return []Server{server}, err
	}
	if err != nil {
		return nil, err
	}
	s.client = shapeOf(s.root)
	return s.convert()
}

func isJSON(text string) bool {
	startsSo := func(start string) bool { return strings.HasPrefix(text, start) }
	return slices.ContainsFunc([]string{"{", "/*", "//"}, startsSo) || memberStart().MatchString(text)
}

// withoutQuotes returns text without the quotes or angle brackets around it, and a comma after them.
func withoutQuotes(text string) string {
	for _, pair := range []string{`""`, `''`, "<>"} {
		inner, opens := strings.CutPrefix(strings.TrimSuffix(text, ","), pair[:1])
		if inner, closes := strings.CutSuffix(inner, pair[1:]); opens && closes {
			return inner
		}
	}
	return text
}

func isAddress(text string) bool {
	return wholeAddress().MatchString(text) || localAddress().MatchString(text) || hostedAddress().MatchString(text)
}

// withScheme completes an address: with http for a local one, and otherwise https.
func withScheme(address string) string {
	switch {
	case wholeAddress().MatchString(address):
		return address
	case localAddress().MatchString(address):
		return "http://" + address
	}
	return "https://" + address
}

// parseSnippet returns a whole file's worth of JSON, given that or any part of one.
func parseSnippet(text string) (*jsonedit.Object, error) {
	text = ellipsis().ReplaceAllString(text, "")
	if memberStart().MatchString(text) {
		text = "{" + text + "\n}"
	}
	strict, err := jsonedit.Standardize([]byte(text))
	if err != nil {
		return nil, err
	}
	value, err := jsonedit.ParseValue(strict)
	root := jsonedit.AsObject(value)
	if isEntry(root) {
		root = jsonedit.NewObject().Set(root.Text("name"), root)
	}
	if !hasWrapper(root) {
		root = jsonedit.NewObject().Set(section, root)
	}
	return root, err
}

// hasWrapper reports whether servers are listed under one of the clients' keys, which a server may also be named.
func hasWrapper(root *jsonedit.Object) bool {
	isWrapper := func(key string) bool { return root.Has(key) && !isEntry(root.Object(key)) }
	return slices.ContainsFunc([]string{section, "servers", "mcp", "mcp_servers", "context_servers"}, isWrapper)
}

// Typed reads JSON that was typed as one entry. That is returned as it is, with no name. A snippet with the entry under
// its name, or under a wrapper too, is converted as a paste is.
func (m Machine) Typed(text string) (Server, error) {
	value, err := jsonedit.ParseValue([]byte(text))
	typed := jsonedit.AsObject(value)
	isSnippet := memberStart().MatchString(text) || (!isEntry(typed) && (hasWrapper(typed) || anyEntry(typed, isEntry)))
	switch {
	case isSnippet:
	case err != nil:
		return Server{}, err
	case typed == nil:
		return Server{}, problem.New(problem.BadInput, "The entry must be a JSON object.")
	default:
		return Server{Entry: typed}, nil
	}
	servers, err := m.Paste(text)
	switch {
	case err != nil:
		return Server{}, err
	case len(servers) > 1:
		const cause = "That holds %d servers, and this form is for one."
		return Server{}, problem.New(problem.BadInput, cause, len(servers)).Try("Keep one, or use Import.")
	case servers[0].Unusable != "":
		return Server{}, problem.New(problem.EntryInvalid, "%s", servers[0].Unusable)
	}
	return servers[0], nil
}
