package importer

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

var windowsPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[\s=])[A-Za-z]:\\[^\s"']*`) })

func (s *source) readCommandLine(line string) ([]Server, error) {
	words, env, err := splitWords(strings.TrimPrefix(line, "$ "))
	if err != nil {
		return nil, err
	}
	name, entry := "", jsonedit.NewObject()
	switch {
	case len(words) > 3 && words[1] == "mcp" && words[2] == "add" && words[0] == "pi":
		set, flags := quietFlags(), &entryform.AddFlags{}
		flags.Define(set)
		name, entry, err = flags.Parse(set, words[3:])
		return []Server{{Name: name, Entry: entry}}, err
	case len(words) > 3 && words[1] == "mcp" && strings.HasPrefix(words[2], "add"):
		name, entry, err = readAddCommand(words[2], words[3:])
	default:
		entry.Set("command", jsonedit.List(words)).Set("env", env)
	}
	if err != nil {
		return nil, err
	}
	return []Server{s.convertEntry(name, entry, nil)}, nil
}

// SplitCommand returns the words of a command line that sets no variables, or nil.
func SplitCommand(line string) []string {
	if words, env, err := splitWords(line); err == nil && env.Len() == 0 {
		return words
	}
	return nil
}

// splitWords reads one simple shell command. Variables stay as ${NAME}, and nothing is run.
func splitWords(line string) (words []string, env *jsonedit.Object, err error) {
	notSimple := problem.New(problem.BadInput, "That is not a server's JSON or TOML, a URL, or one simple command.").
		Try("Leave out pipes, && and $( ).")
	if strings.Count(line, "(")+strings.Count(line, "{") > jsonedit.MaxDepth {
		return nil, nil, notSimple
	}
	line = windowsPath().ReplaceAllStringFunc(line, func(path string) string { return strings.ReplaceAll(path, `\`, `\\`) })
	line = regexp.MustCompile(`(^|[\s=])(<[\w -]+>)`).
		ReplaceAllString(line, `$1'$2'`)
		// a README's <placeholder> is no redirection
	script, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(script.Stmts) != 1 || len(script.Stmts[0].Redirs) > 0 {
		return nil, nil, notSimple
	}
	call, ok := script.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		return nil, nil, notSimple
	}
	config := &expand.Config{Env: expand.FuncEnviron(func(name string) string {
		if name == "HOME" || name == "IFS" {
			return map[string]string{"HOME": "~"}[name]
		}
		return "${" + name + "}"
	})}
	for part := range syntax.Preorder(call) {
		switch part := part.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp:
			return nil, nil, notSimple
		case *syntax.ParamExp:
			if part.Param == nil || part.Repl != nil || part.Slice != nil || part.Index != nil {
				return nil, nil, notSimple
			}
		}
	}
	env = jsonedit.NewObject()
	for _, assignment := range call.Assigns {
		value, err := expand.Literal(config, assignment.Value)
		if err != nil {
			return nil, nil, notSimple
		}
		env.Set(assignment.Name.Value, value)
	}
	if words, err = expand.Fields(config, call.Args...); err != nil || len(words) == 0 {
		return nil, nil, notSimple
	}
	return words, env, nil
}

func quietFlags() *pflag.FlagSet {
	set := pflag.NewFlagSet("add", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	return set
}

// readAddCommand reads the `mcp add` of Claude Code, Codex and Gemini CLI, whose flags do not clash.
func readAddCommand(verb string, args []string) (string, *jsonedit.Object, error) {
	set := quietFlags()
	env, headers := set.StringArrayP("env", "e", nil, ""), set.StringArrayP("header", "H", nil, "")
	set.StringP("scope", "s", "", "")
	set.StringP("transport", "t", "", "")
	fields := map[string]string{
		"transport":            "type",
		"url":                  "url",
		"bearer-token-env-var": "bearer_token_env_var",
		"client-id":            "oauthClientId",
		"description":          "description",
	}
	for _, flag := range []string{"url", "bearer-token-env-var", "client-id", "description"} {
		set.String(flag, "", "")
	}
	name, command, err := entryform.SplitCommand(set, args)
	if err == nil && len(command) > 0 && (verb == "add-json" || pi.ParseURL(command[0]) != nil) {
		err, command = set.Parse(command[1:]), command[:1]
	}
	if err != nil {
		return "", nil, problem.New(problem.BadInput, "That command cannot be read: %v.", err)
	}
	entry := jsonedit.NewObject()
	switch {
	case len(command) == 0:
	case verb == "add-json":
		value, err := jsonedit.ParseValue([]byte(command[0]))
		return name, jsonedit.AsObject(value), err
	case pi.ParseURL(command[0]) != nil:
		entry.Set("url", command[0])
	default:
		entry.Set("command", jsonedit.List(command))
	}
	set.Visit(func(flag *pflag.Flag) {
		if fields[flag.Name] != "" {
			entry.Set(fields[flag.Name], flag.Value.String())
		}
	})
	for i, pair := range slices.Concat(*env, *headers) {
		section, separator := "env", "="
		if i >= len(*env) {
			section, separator = "headers", ":"
		}
		key, value, _ := strings.Cut(pair, separator)
		entry.Set(section, entry.Object(section).Clone().Set(key, strings.TrimSpace(value)))
	}
	return name, entry, nil
}
