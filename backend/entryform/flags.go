package entryform

import (
	"strings"

	"github.com/spf13/pflag"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// AddFlags are the flags of `pi mcp add`.
type AddFlags struct {
	Local        bool
	env, headers []string
}

var textFlags = []struct{ flag, field, usage string }{
	{"url", "url", "Streamable HTTP `URL`, instead of a command"},
	{"cwd", "cwd", "working `folder` of a stdio server"},
	{"bearer-token-env-var", "bearerVar", "send \"Authorization: Bearer ${`NAME`}\""},
	{"oauth-client-id", "oauth.clientId", "pre-registered OAuth client `ID`"},
	{"oauth-client-secret", "oauth.clientSecret", "its `secret`, which may be ${NAME} or !command"},
	{"oauth-callback-port", "oauth.callbackPort", "fixed OAuth callback `port`"},
	{"oauth-client-name", "oauth.clientName", "`name` to register with"},
	{"oauth-client-registration", "oauth.clientRegistration", "`mode`: auto, cimd or dcr"},
	{"exposure", "exposure", "`mode`: codemode, deferred, direct or hidden"},
	{"description", "description", "`text` that says what the server offers"},
}

// Define adds the flags to a set.
func (a *AddFlags) Define(set *pflag.FlagSet) {
	set.BoolVarP(&a.Local, "local", "l", false, "use the project's .pi/mcp.json")
	set.StringArrayVar(&a.env, "env", nil, "`KEY=VALUE` for a stdio server (repeatable)")
	set.StringArrayVar(&a.headers, "header", nil, "`KEY=VALUE` HTTP header (repeatable)")
	for _, f := range textFlags {
		set.String(f.flag, "", f.usage)
	}
}

// SplitCommand parses the flags on both sides of a server's name. What follows them is the command, whose own flags are
// left alone.
func SplitCommand(set *pflag.FlagSet, args []string) (name string, command []string, err error) {
	set.SetInterspersed(false)
	if err := set.Parse(args); err != nil || set.NArg() == 0 {
		return "", nil, err
	}
	name = set.Arg(0)
	rest := set.Args()[1:]
	if set.ArgsLenAtDash() >= 0 { // a -- before the name has ended the flags
		return name, rest, nil
	}
	err = set.Parse(rest)
	return name, set.Args(), err
}

// Parse returns the server that the arguments describe.
func (a *AddFlags) Parse(set *pflag.FlagSet, args []string) (string, *jsonedit.Object, error) {
	name, command, err := SplitCommand(set, args)
	if err != nil {
		return "", nil, err
	}
	if name == "" || set.Changed("url") == (len(command) > 0) {
		return "", nil, problem.New(problem.BadInput, "Give a name, and then either --url URL or a command.")
	}
	entry, err := a.launch(set, command)
	if err != nil {
		return "", nil, err
	}
	texts := Read(entry)
	if flag := misplacedFlag(set); flag != "" {
		return "", nil, problem.New(problem.BadInput, "--%s does not apply to a %s server.", flag, texts["transport"])
	}
	for _, f := range textFlags {
		if set.Changed(f.flag) {
			texts[f.field] = set.Lookup(f.flag).Value.String()
		}
	}
	if exposure, ok := pi.ParseExposure(texts["exposure"]); ok {
		texts["exposure"] = string(exposure) // Pi writes no alias
	}
	entry, faults := Write(entry, texts)
	return name, entry, FirstFault(faults)
}

// launch returns an entry with the URL and its headers, or the command and its variables.
func (a *AddFlags) launch(set *pflag.FlagSet, command []string) (*jsonedit.Object, error) {
	entry := jsonedit.NewObject()
	if set.Changed("url") {
		entry.Set("url", set.Lookup("url").Value.String())
		return entry, setPairs(entry, "headers", a.headers)
	}
	entry.Set("command", command[0])
	if len(command) > 1 {
		entry.Set("args", jsonedit.List(command[1:]))
	}
	return entry, setPairs(entry, "env", a.env)
}

// setPairs puts KEY=VALUE words into a section of an entry.
func setPairs(entry *jsonedit.Object, section string, pairs []string) error {
	values := jsonedit.NewObject()
	for _, pair := range pairs {
		key, value, ok := strings.Cut(pair, "=")
		if !ok || key == "" || (section == "headers" && pi.CheckHeader(key, "") != nil) {
			return problem.New(problem.BadInput, "--env and --header take KEY=VALUE.")
		}
		entry.Set(section, values.Set(key, value))
	}
	return nil
}

// misplacedFlag returns a flag that was given and belongs to the other transport, or "".
func misplacedFlag(set *pflag.FlagSet) (misplaced string) {
	set.Visit(func(flag *pflag.Flag) {
		onlyHTTP := flag.Name == "header" || flag.Name == "bearer-token-env-var" ||
			strings.HasPrefix(flag.Name, "oauth")
		onlyStdio := flag.Name == "env" || flag.Name == "cwd"
		if (onlyHTTP && !set.Changed("url")) || (onlyStdio && set.Changed("url")) {
			misplaced = flag.Name
		}
	})
	return misplaced
}
