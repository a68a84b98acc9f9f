package importer

import (
	"regexp"
	"strconv"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/plan"
)

// An addFlag is a flag of another client's `mcp add`.
type addFlag struct {
	names   []string
	accepts *regexp.Regexp // its value; nil if it takes none
	several bool           // it takes each following word that it accepts, as Claude Code's -e does
	apply   func(add *addCommand, value string)
}

func setsField(path ...string) func(*addCommand, string) {
	return func(add *addCommand, value string) { putAt(add.entry, value, path...) }
}

func setsNumber(path ...string) func(*addCommand, string) {
	return func(add *addCommand, value string) {
		number, _ := strconv.ParseFloat(value, 64) // the flag accepts only digits
		putAt(add.entry, jsonedit.Number(number), path...)
	}
}

func setsPair(section, separator string) func(*addCommand, string) {
	return func(add *addCommand, pair string) {
		name, value, _ := strings.Cut(pair, separator)
		if section == "headers" {
			value = strings.TrimSpace(value)
		}
		putAt(add.entry, value, section, name)
	}
}

func extendsList(key string) func(*addCommand, string) {
	return func(add *addCommand, names string) {
		listed := strings.FieldsFunc(names, func(char rune) bool { return char == ',' || char == ' ' })
		add.entry.Set(key, jsonedit.List(append(add.entry.Texts(key), listed...)))
	}
}

func setsScope(add *addCommand, scope string) {
	add.scope = plan.Project // Claude Code's "local" is one project too
	if scope == "user" {
		add.scope = plan.Global
	}
}

func asksForSecret(add *addCommand, _ string) { add.asksForSecret = true }

// addFlags returns the table. It is a function to keep its expressions out of the program's start-up.
func addFlags() []addFlag {
	const one, several = false, true
	anything := regexp.MustCompile(`.`)
	digits := regexp.MustCompile(`^\d{1,9}$`)
	noFlag := regexp.MustCompile(`^[^-]`)
	variable := regexp.MustCompile(`^[\w.]+=`)
	header := regexp.MustCompile(`^\w[\w-]*:($|[^/])`)
	scope := regexp.MustCompile(`^(user|project|local)$`)
	transport := regexp.MustCompile(`^(stdio|sse|ws|http|streamable-http)$`)
	return []addFlag{
		{[]string{"-e", "--env"}, variable, several, setsPair("env", "=")},
		{[]string{"-H", "--header"}, header, several, setsPair("headers", ":")},
		{[]string{"-s", "--scope"}, scope, one, setsScope},
		{[]string{"-t", "--transport", "--type"}, transport, one, setsField("type")},
		{[]string{"--client-id", "--oauth-client-id"}, anything, one, setsField("oauth", "clientId")},
		{[]string{"--callback-port"}, digits, one, setsNumber("oauth", "callbackPort")},
		{[]string{"--client-secret"}, nil, one, asksForSecret},
		{[]string{"--url"}, anything, one, setsField("url")},
		{[]string{"--bearer-token-env-var"}, anything, one, setsField("bearer_token_env_var")},
		{[]string{"--description"}, anything, one, setsField("description")},
		{[]string{"--timeout"}, digits, one, setsNumber("timeoutMs")},
		{[]string{"--trust"}, nil, one, setsField("trust")},
		{[]string{"--include-tools"}, noFlag, several, extendsList("includeTools")},
		{[]string{"--exclude-tools"}, noFlag, several, extendsList("excludeTools")},
	}
}

// flagsAmongArguments are the flags that each program takes as its own even after the server's command has begun.
// Codex leaves all that follows the command to the server.
var flagsAmongArguments = map[string][]string{
	"claude": {"--env", "--header", "--scope", "--transport", "--client-id", "--callback-port", "--client-secret"},
	"gemini": {
		"--env", "--header", "--scope", "--transport", "--timeout", "--trust", "--description",
		"--include-tools", "--exclude-tools",
	},
}
