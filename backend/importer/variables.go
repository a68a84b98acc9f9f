package importer

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/pi"
	"patchbay/backend/redact"
)

// A reference is one use of a variable in another client's syntax.
type reference struct {
	text, name  string
	fallback    string
	hasFallback bool
	before      string // the text that leads up to it
}

var (
	homeVariables      = []string{"userHome", "HOME", "USERPROFILE"}
	workspaceVariables = []string{"workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR", "PWD"}
)

var expressions sync.Map // *Client -> *regexp.Regexp

// expression returns what matches any of the client's variables, or nil if it has none.
func (c *Client) expression() *regexp.Regexp {
	if len(c.variables) == 0 {
		return nil
	}
	cached, ok := expressions.Load(c)
	if !ok {
		cached, _ = expressions.LoadOrStore(c, regexp.MustCompile(strings.Join(c.variables, "|")))
	}
	expression, _ := cached.(*regexp.Regexp)
	return expression
}

// rewrite passes text to two functions piece by piece, and joins what they return.
func (c *Client) rewrite(text string, literal func(string) string, variable func(reference) string) string {
	if !strings.ContainsAny(text, "${") || c.expression() == nil {
		return literal(text)
	}
	var out strings.Builder
	end := 0
	for _, at := range c.expression().FindAllStringSubmatchIndex(text, -1) {
		found := reference{text: text[at[0]:at[1]], before: text[:at[0]]}
		for i, group := range c.expression().SubexpNames() {
			if at[2*i] < 0 {
				continue
			}
			switch matched := text[at[2*i]:at[2*i+1]]; group {
			case "name":
				found.name = strings.TrimPrefix(matched, "env:")
			case "fallback":
				found.fallback = matched
				found.hasFallback = true
			}
		}
		out.WriteString(literal(text[end:at[0]]) + variable(found))
		end = at[1]
	}
	return out.String() + literal(text[end:])
}

func unchanged(text string) string { return text }

// A resolver converts the variables in one server's values, and notes on the server what it did or must ask.
type resolver struct {
	*Server
	source *source
}

// wayToWorkspace returns the path from the server's working folder to whichever workspace Pi runs it in.
func (r *resolver) wayToWorkspace() string {
	cwd := r.Original.Text("cwd")
	for _, variable := range workspaceVariables {
		cwd = strings.Replace(cwd, "${"+variable+"}", ".", 1)
	}
	if way, err := filepath.Rel(cmp.Or(cwd, "."), "."); err == nil && !strings.ContainsAny(cwd, "$~{") {
		return filepath.ToSlash(way)
	}
	return cmp.Or(r.source.workspace(), ".")
}

// pathOf returns the value of a variable that stands for a path. The workspace's is relative, so that it holds for the
// whole team, unless a project's server leaves its project or the path is part of a file URL.
func (r *resolver) pathOf(found reference, wayToWorkspace string) (string, bool) {
	s := r.source
	isWorkspace := slices.Contains(workspaceVariables, found.name)
	leavesProject := s.project != "" && s.project != s.choices.Project
	switch {
	case slices.Contains(homeVariables, found.name):
		return s.machine.Home, true
	case isWorkspace && (leavesProject || strings.HasSuffix(found.before, "file://")):
		return s.workspace(), true
	case isWorkspace:
		return wayToWorkspace, true
	case found.name == "workspaceFolderBasename":
		return filepath.Base(s.workspace()), true
	case found.name == "pathSeparator" || found.name == "/":
		return string(filepath.Separator), true
	case found.name == "CLAUDE_PLUGIN_ROOT" && s.path != "":
		return filepath.Dir(s.path), true
	}
	return "", false
}

// known returns the value of a variable that is a path, or that is unset and has a default.
func (r *resolver) known(found reference, wayToWorkspace string) (string, bool) {
	if path, isPath := r.pathOf(found, wayToWorkspace); isPath {
		r.note("%s became a path.", found.text)
		return path, true
	}
	if found.hasFallback && r.source.machine.Getenv(found.name) == "" {
		r.note("%s is not set, so its default was written in; Pi has no defaults.", found.name)
		return found.fallback, true
	}
	return "", false
}

// answered returns the user's value for a variable, or asks for one and leaves it as it is.
func (r *resolver) answered(found reference) string {
	if answer := r.source.choices.answer(r.Name, found.name); answer != "" {
		r.note("%s became the value that you gave.", found.name)
		return answer
	}
	r.Questions = appendNew(r.Questions, found.name)
	r.unanswered = appendNew(r.unanswered, found.text)
	return found.text
}

// standIn matches what a README writes where the reader's own value belongs, such as <path/to/dir>.
var standIn = lazyPattern(`<[\w~./@-](?:[\w~./@: -]*[\w./-])?>`)

// resolved converts text for a field in which Pi expands nothing.
func (r *resolver) resolved(text string) string { return r.resolvedFrom(r.wayToWorkspace(), text) }

// resolvedURL is resolved for a URL, which also asks for each stand-in: with one in its host, it is no URL yet.
func (r *resolver) resolvedURL(text string) string {
	return standIn().ReplaceAllStringFunc(r.resolved(text), func(found string) string {
		return r.answered(reference{text: found, name: strings.Trim(found, "<>")})
	})
}

// resolvedPath is resolved for a command or an argument, where Pi expands a leading ~.
func (r *resolver) resolvedPath(text string) string {
	return r.resolvedPathFrom(r.wayToWorkspace(), text)
}

func (r *resolver) resolvedPathFrom(wayToWorkspace, text string) string {
	resolved := r.resolvedFrom(wayToWorkspace, text)
	if resolved == text {
		return text
	}
	return r.source.machine.withTilde(resolved)
}

// withTilde returns a path with ~ for the home folder, so that it holds on another machine.
func (m Machine) withTilde(path string) string {
	if rest, ok := strings.CutPrefix(path, m.Home); ok && m.Home != "" && (rest == "" || rest[0] == '/') {
		return "~" + rest
	}
	return path
}

func (r *resolver) resolvedFrom(wayToWorkspace, text string) string {
	if r.source.client.plainLaunch {
		return text
	}
	return r.source.client.rewrite(text, unchanged, func(found reference) string {
		if value, ok := r.known(found, wayToWorkspace); ok {
			return value
		}
		return r.answered(found)
	})
}

// template converts an env, header or secret value, so that what was literal stays literal.
func (r *resolver) template(label, text string) string {
	literal := func(literal string) string {
		if strings.Contains(literal, "$") {
			r.note("%s was escaped, since Pi would expand its $.", label)
		}
		return escapeDollars(literal)
	}
	converted := r.source.client.rewrite(text, literal, func(found reference) string {
		return r.variable(found, escapeDollars)
	})
	if strings.HasPrefix(converted, "!") {
		r.note("%s was escaped, since Pi would run it as a command.", label)
		return "$" + converted
	}
	return converted
}

func escapeDollars(literal string) string { return strings.ReplaceAll(literal, "$", "$$") }

// variable converts a reference for a place where ${NAME} is expanded. A value that is written in goes through escape.
func (r *resolver) variable(found reference, escape func(string) string) string {
	isForTeam := r.source.choices.Project != ""
	if isForTeam && slices.Contains(homeVariables, found.name) {
		return "${" + r.source.machine.byOS("HOME", "HOME", "USERPROFILE") + "}"
	}
	if value, ok := r.known(found, r.wayToWorkspace()); ok {
		return escape(value)
	}
	kind, id, isSpecial := strings.Cut(found.name, ":")
	switch {
	case kind == "input":
		r.note("The prompt for %s became the variable %s, which you need to set.", id, redact.VariableName(id))
		return "${" + redact.VariableName(id) + "}"
	case isSpecial || pi.IsLiteral("${"+found.name+"}"):
		return escape(r.answered(found))
	case found.text != "${"+found.name+"}":
		r.note("The variable %s is now written ${%s}.", found.name, found.name)
	}
	return "${" + found.name + "}"
}
