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

// wayToWorkspace returns the path from the server's working folder to whichever workspace Pi runs it in.
func (c *conversion) wayToWorkspace() string {
	cwd := c.Original.Text("cwd")
	for _, variable := range workspaceVariables {
		cwd = strings.Replace(cwd, "${"+variable+"}", ".", 1)
	}
	if way, err := filepath.Rel(cmp.Or(cwd, "."), "."); err == nil && !strings.ContainsAny(cwd, "$~{") {
		return filepath.ToSlash(way)
	}
	return cmp.Or(c.source.workspace(), ".")
}

// pathOf returns the value of a variable that stands for a path. The workspace's is relative, so that it holds for the
// whole team, unless a project's server leaves its project or the path is part of a file URL.
func (c *conversion) pathOf(found reference, wayToWorkspace string) (string, bool) {
	s := c.source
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
func (c *conversion) known(found reference, wayToWorkspace string) (string, bool) {
	if path, isPath := c.pathOf(found, wayToWorkspace); isPath {
		c.note("%s became a path.", found.text)
		return path, true
	}
	if found.hasFallback && c.source.machine.Getenv(found.name) == "" {
		c.note("%s is not set, so its default was written in; Pi has no defaults.", found.name)
		return found.fallback, true
	}
	return "", false
}

// answered returns the user's value for a variable, or asks for one and leaves it as it is.
func (c *conversion) answered(found reference) string {
	if answer := c.source.choices.answer(c.Name, found.name); answer != "" {
		c.note("%s became the value that you gave.", found.name)
		return answer
	}
	c.Questions = appendNew(c.Questions, found.name)
	c.unanswered = appendNew(c.unanswered, found.text)
	return found.text
}

// standIn matches what a README writes where the reader's own value belongs, such as <path/to/dir>.
var standIn = lazyPattern(`<[\w~./@-](?:[\w~./@: -]*[\w./-])?>`)

// resolved converts text for a field in which Pi expands nothing.
func (c *conversion) resolved(text string) string { return c.resolvedFrom(c.wayToWorkspace(), text) }

// resolvedURL is resolved for a URL, which also asks for each stand-in: with one in its host, it is no URL yet.
func (c *conversion) resolvedURL(text string) string {
	return standIn().ReplaceAllStringFunc(c.resolved(text), func(found string) string {
		return c.answered(reference{text: found, name: strings.Trim(found, "<>")})
	})
}

// resolvedPath is resolved for a command or an argument, where Pi expands a leading ~.
func (c *conversion) resolvedPath(text string) string {
	return c.resolvedPathFrom(c.wayToWorkspace(), text)
}

func (c *conversion) resolvedPathFrom(wayToWorkspace, text string) string {
	resolved := c.resolvedFrom(wayToWorkspace, text)
	if resolved == text {
		return text
	}
	return c.source.machine.withTilde(resolved)
}

// withTilde returns a path with ~ for the home folder, so that it holds on another machine.
func (m Machine) withTilde(path string) string {
	if rest, ok := strings.CutPrefix(path, m.Home); ok && m.Home != "" && (rest == "" || rest[0] == '/') {
		return "~" + rest
	}
	return path
}

func (c *conversion) resolvedFrom(wayToWorkspace, text string) string {
	if c.source.client.plainLaunch {
		return text
	}
	return c.source.client.rewrite(text, unchanged, func(found reference) string {
		if value, ok := c.known(found, wayToWorkspace); ok {
			return value
		}
		return c.answered(found)
	})
}

// template converts an env, header or secret value, so that what was literal stays literal.
func (c *conversion) template(label, text string) string {
	literal := func(literal string) string {
		if strings.Contains(literal, "$") {
			c.note("%s was escaped, since Pi would expand its $.", label)
		}
		return escapeDollars(literal)
	}
	converted := c.source.client.rewrite(text, literal, func(found reference) string {
		return c.variable(found, escapeDollars)
	})
	if strings.HasPrefix(converted, "!") {
		c.note("%s was escaped, since Pi would run it as a command.", label)
		return "$" + converted
	}
	return converted
}

func escapeDollars(literal string) string { return strings.ReplaceAll(literal, "$", "$$") }

// variable converts a reference for a place where ${NAME} is expanded. A value that is written in goes through escape.
func (c *conversion) variable(found reference, escape func(string) string) string {
	isForTeam := c.source.choices.Project != ""
	if isForTeam && slices.Contains(homeVariables, found.name) {
		return "${" + c.source.machine.byOS("HOME", "HOME", "USERPROFILE") + "}"
	}
	if value, ok := c.known(found, c.wayToWorkspace()); ok {
		return escape(value)
	}
	kind, id, isSpecial := strings.Cut(found.name, ":")
	switch {
	case kind == "input":
		c.note("The prompt for %s became the variable %s, which you need to set.", id, redact.VariableName(id))
		return "${" + redact.VariableName(id) + "}"
	case isSpecial || pi.IsLiteral("${"+found.name+"}"):
		return escape(c.answered(found))
	case found.text != "${"+found.name+"}":
		c.note("The variable %s is now written ${%s}.", found.name, found.name)
	}
	return "${" + found.name + "}"
}
