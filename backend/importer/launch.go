package importer

import (
	"path"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
)

// PisType returns Pi's word for another client's "type", or the value as it is if Pi has none or needs none.
func PisType(value any) any {
	text, _ := value.(string)
	switch strings.ToLower(strings.NewReplacer("-", "", "_", "", " ", "").Replace(text)) {
	case "stdio", "local":
		return "stdio"
	case "http", "streamablehttp", "streamable", "httpstream", "remote":
		if text != "streamable-http" {
			return "http"
		}
	}
	return value
}

// transport notes what kind of server it is. Pi needs no "type", so none is written.
func (c *conversion) transport(_ string, value any) {
	if nested := jsonedit.AsObject(value); nested != nil { // some clients keep the launch fields in here
		for key, member := range nested.All() {
			c.field(key, member)
		}
		return
	}
	c.kind = strings.ToLower(scalar(PisType(value)))
}

func (c *conversion) usesWebSocket() bool {
	return c.kind == "ws" || c.kind == "websocket" || strings.HasPrefix(c.Entry.Text("url"), "ws")
}

// mayBeSSE reports whether the URL ends in /sse, and the source lets its client find out the transport.
func (c *conversion) mayBeSSE() bool {
	address, _, _ := strings.Cut(c.Entry.Text("url"), "?")
	saysHTTP := (c.kind != "" && c.Original.Text("type") != "remote") || c.Original.Has("httpUrl")
	return !saysHTTP && strings.HasSuffix(strings.TrimSuffix(address, "/"), "/sse")
}

// command converts a program's name, a list of all the words, or Zed's object of path, args and env.
func (c *conversion) command(key string, value any) {
	if words, ok := value.([]any); ok && len(words) > 0 {
		value = jsonedit.NewObject().Set("path", words[0]).Set("args", words[1:])
	}
	parts := jsonedit.AsObject(value)
	if parts == nil {
		parts = jsonedit.NewObject().Set("path", value)
	}
	c.setLaunchText(key, parts.Get("path"), c.values.resolvedPath)
	c.field("args", parts.Get("args"))
	c.field("env", parts.Get("env"))
}

func (c *conversion) args(key string, value any) {
	items, isList := value.([]any)
	if !isList {
		c.Entry.Set(key, value) // for the check to report
		return
	}
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = scalar(item)
	}
	isBridge := runsBridge(append(words, c.Original.Text("command")))
	args := make([]any, len(words))
	for i, word := range words {
		if isBridge && i > 0 && words[i-1] == "--header" {
			args[i] = c.values.bridgeHeader(word)
		} else {
			args[i] = c.values.resolvedPath(word)
		}
	}
	if len(args) > 0 || c.source.client.isPi {
		c.set(c.Entry, key, args)
	}
}

func (c *conversion) folder(key string, value any) {
	c.setLaunchText(key, value, func(text string) string { return c.values.resolvedPathFrom(".", text) })
}

func (c *conversion) address(key string, value any) {
	isPi := c.source.client.isPi
	switch {
	case key != "url" && isPi && c.Entry.Text("command") != "":
		c.drop(key, "Pi runs the entry's command instead.")
	case key == "url" && !isPi && c.Original.Text("httpUrl") != "": // Gemini CLI prefers httpUrl
	default:
		c.setLaunchText("url", value, c.values.resolvedURL)
	}
}

// setLaunchText sets a field in which Pi expands no variable. Some clients write "" for the fields that do not apply.
func (c *conversion) setLaunchText(key string, value any, resolve func(string) string) {
	text, isText := value.(string)
	switch {
	case !isText:
		c.set(c.Entry, key, value) // for the check to report
	case text != "" || c.source.inPlace:
		c.set(c.Entry, key, resolve(text))
	}
}

// keepOneTransport settles an entry with both a command and a URL as its "type" says. Pi would always take the URL.
func (c *conversion) keepOneTransport() {
	if !c.Entry.Has("command") || !c.Entry.Has("url") {
		return
	}
	if c.kind == "stdio" {
		c.Entry.Delete("url")
		c.drop("url", "The entry is for a command, and Pi would use the URL instead.")
		return
	}
	c.Entry.Delete("command")
	c.Entry.Delete("args")
	c.drop("command", "The entry has a URL too, which is what Pi uses.")
}

// mendCommand converts a command that only a shell, or only Windows, could start.
func (c *conversion) mendCommand() {
	if isWholeLine(c.Entry.Text("command")) {
		if split := c.source.machine.Split(c.Entry); split != nil {
			c.Entry = split
			c.note("The command held its arguments too, and was split, since Pi uses no shell.")
		}
	}
	for _, variable := range []string{"$HOME/", "${HOME}/"} {
		if rest, ok := strings.CutPrefix(c.Entry.Text("command"), variable); ok {
			c.Entry.Set("command", "~/"+rest)
			c.note("%s became ~/, which Pi expands in a command.", variable)
		}
	}
	if c.source.machine.OS != "windows" {
		c.leaveWindows()
	}
}

// isWholeLine reports whether a command is surely more than a path with spaces in it.
func isWholeLine(command string) bool {
	words := strings.Fields(command)
	if len(words) < 2 {
		return false
	}
	startsWithFlag := len(words[1]) > 1 && words[1][0] == '-'
	return startsWithFlag || isRunner(words[0]) || words[0] == "cmd" || strings.Contains(words[0], "=")
}

// leaveWindows takes the Windows wrapping off a command, and warns of what remains. WSL can run an .exe.
func (c *conversion) leaveWindows() {
	program := strings.ToLower(c.Entry.Text("command"))
	if strings.HasSuffix(program, ".exe") && c.source.machine.Getenv("WSL_DISTRO_NAME") != "" {
		return
	}
	args := c.Entry.Texts("args")
	if (program == "cmd" || program == "cmd.exe") && len(args) > 1 && strings.EqualFold(args[0], "/c") {
		setWords(c.Entry, args[1:])
		c.note("cmd /c was taken off, since it is only for Windows.")
		c.mendCommand()
		return
	}
	extension := path.Ext(program)
	hasWindowsName := slices.Contains([]string{".exe", ".cmd", ".bat"}, extension)
	if bare := strings.TrimSuffix(program, extension); hasWindowsName && slices.Contains(runners, bare) {
		c.Entry.Set("command", bare)
		c.note("%s became %s, its name on this system.", program, bare)
	} else if hasWindowsName || windowsPath().MatchString(program) {
		c.warn("Its command is a Windows program, which this system cannot run.")
	}
	if slices.ContainsFunc(append(args, c.Entry.Text("cwd")), windowsPath().MatchString) {
		c.warn("It is given a Windows path, which this system does not have.")
	}
}

// setWords gives an entry the command and the arguments of a whole line.
func setWords(entry *jsonedit.Object, words []string) {
	entry.Set("command", words[0])
	if len(words) > 1 {
		entry.Set("args", jsonedit.List(words[1:]))
	} else {
		entry.Delete("args")
	}
}

// wordsOf returns an entry's command and then its arguments.
func wordsOf(entry *jsonedit.Object) []string {
	return append([]string{entry.Text("command")}, entry.Texts("args")...)
}
