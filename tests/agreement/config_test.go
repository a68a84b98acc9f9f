package agreement

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/pi"
	"patchbay/tests/kit"
)

const off = `{"command": "x", "enabled": false}`

func TestOrderNamesAndRepeatedKeys(t *testing.T) {
	h := newHome(t)
	h.Global(
		"zeta",
		off,
		"10",
		off,
		"a-b",
		off,
		"2",
		off,
		"a_b",
		off,
		"02",
		off,
		"4294967295",
		off,
		"4294967294",
		off,
		"bad name",
		off,
		"é",
		off,
		"",
		off,
		"zeta",
		`{"command": "first", "command": "last", "enabled": false}`,
		"Zeta",
		off,
		"constructor",
		off,
		"__proto__",
		off,
		"cased",
		`{"Command": "x"}`,
		"x-y",
		`{"args": 7}`,
		"x_y",
		off,
	)
	listing := agree(h)
	kit.Equal(
		t,
		names(listing),
		[]string{"2", "10", "4294967294", "zeta", "a-b", "02", "4294967295", "Zeta", "constructor", "__proto__", "x_y"},
	)
	kit.Equal(t, find(t, listing, "zeta").Transport, "last")
}

func TestWholeFiles(t *testing.T) {
	t.Parallel()
	good := kit.Servers("a", off)
	for name, c := range map[string]struct {
		content         string
		servers, errors int
	}{
		"BOM and CRLF":         {"\ufeff" + strings.ReplaceAll(good, "\n", "\r\n"), 1, 0},
		"no section":           {`{"servers": {"a": {}}}`, 0, 0},
		"repeated section":     {`{"mcpServers": {"b": 1}, "mcpServers": {"a": ` + off + `}}`, 1, 0},
		"wrong codemode value": {`{"autoEnableCodemode": "yes", "mcpServers": {"a": ` + off + `}}`, 1, 1},
		"empty":                {"", 0, 1},
		"comment":              {"// mine\n" + good, 0, 1},
		"trailing comma":       {`{"mcpServers": {"a": ` + off + `,}}`, 0, 1},
		"UTF-16":               {"\xff\xfe{\x00}\x00", 0, 1},
		"array":                {`[]`, 0, 1},
		"null section":         {`{"mcpServers": null}`, 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			kit.Write(t, h.Config, c.content)
			listing := agree(h)
			kit.Equal(t, [2]int{len(listing.Servers), len(listing.Errors)}, [2]int{c.servers, c.errors})
		})
	}
}

func TestProjectEntries(t *testing.T) {
	h := newHome(t)
	files := func(more ...any) object { return kit.With(kit.Stdio(t, "-tools", "read,write,wipe"), more...) }
	h.Global(
		"replaced",
		files(),
		"switched-on",
		files("enabled", false),
		"switched-off",
		files(),
		"ruled",
		files("toolExposure", object{"w*": "hidden"}),
		"emptied",
		files("toolExposure", object{"w*": "hidden"}),
		"bad-replacement",
		files(),
		"wide-override",
		files(),
		"bad-override",
		files(),
		"typed",
		files(),
		"da-sh",
		files(),
		"cla-sh",
		files(),
		"broken",
		`{"args": 7}`,
	)
	h.Project(
		"own",
		files(),
		"7",
		files(),
		"replaced",
		kit.Stdio(t, "-tools", "other"),
		"switched-on",
		`{"enabled": true}`,
		"switched-off",
		`{"enabled": false}`,
		"ruled",
		`{"exposure": "deferred", "toolExposure": {"read": "direct"}}`,
		"emptied",
		`{"toolExposure": {}}`,
		"bad-replacement",
		`{"command": 7}`,
		"wide-override",
		`{"timeout": 5}`,
		"bad-override",
		`{"exposure": "loud"}`,
		"typed",
		`{"type": "stdio"}`,
		"da_sh",
		`{"enabled": false}`,
		"cla_sh",
		files(),
		"broken",
		`{"enabled": true}`,
		"orphan",
		`{}`,
		"provider",
		object{"url": "https://" + kit.DeadAddress(t), "auth": object{"provider": "p"}, "enabled": false},
	)
	h.Trust(true)
	listing := agree(h)
	kit.Equal(t, find(t, listing, "replaced").Tools, []string{"other"})
	kit.Equal(t, find(t, listing, "ruled").ToolExposure, map[string]pi.Exposure{"read": "direct"})
	kit.Equal(t, len(listing.Errors), 10)
}

// No tool is named "constructor" or the like: Pi finds such a name on Object.prototype, and gives it
// no exposure at all.
func TestExposureRules(t *testing.T) {
	h := newHome(t)
	tools := kit.Stdio(t, "-tools", "get_a,get_b,set_a,a.b,axb,a*b,1,two\nlines,ünï")
	var entries []any
	for i, policy := range []string{
		`"toolExposure": {"*": "hidden", "get_*": "direct", "get_a": "deferred"}`,
		`"exposure": "hidden", "toolExposure": {"get_*": "direct", "*_a": "deferred"}`,
		`"exposure": "codemode-deferred", ` +
			`"toolExposure": {"a.b": "direct", "a?b": "hidden", "[gs]et_a": "hidden", "GET_B": "hidden"}`,
		`"exposure": "direct", ` +
			`"toolExposure": {"a*b": "codemode-deferred", "**n*": "hidden", "1": "deferred", "": "hidden"}`,
	} {
		entries = append(entries, string(rune('a'+i)), "{"+policy+","+kit.JSON(tools)[1:])
	}
	h.Global(entries...)
	expectStates(t, agree(h))
}

func TestValuesAndProcesses(t *testing.T) {
	h := newHome(t)
	h.Env = h.Env.With("SET=one", "EMPTY=")
	value := func(text string) object { return kit.With(kit.Stdio(t, "-reveal", "V,SET"), "env", object{"V": text}) }
	kit.Script(t, h.Path("tools/own-server"), "#!/bin/sh\nexec "+kit.FakeServer(t)+" -reveal cwd,args -- \"$@\"\n")
	kit.Script(t, filepath.Join(h.Workspace, "sub", "no-first-line"), "exec "+kit.FakeServer(t)+" -reveal cwd\n")
	kit.Write(t, h.Path("plain"), "")
	guarded := kit.ServeHTTP(t, "-require", "Authorization: Bearer one").URL
	h.Global(
		"bare",
		value("a-$SET-b"),
		"braced",
		value("${SET}${SET}x"),
		"escapes",
		value("$$SET $!x $ $1 ${"),
		"default",
		value("${NOPE:-b}"),
		"blank",
		value(""),
		"command",
		value("!printf ' %s \\n' \"$SET\""),
		"command-folder",
		value("!pwd -P"),
		"later-bang",
		value("a!b"),
		"tilde",
		value("~/x"),
		"shadow",
		kit.With(kit.Stdio(t, "-reveal", "V,SET"), "env", object{"SET": "two", "V": "$SET"}),
		"failed-unset",
		value("$NOPE"),
		"failed-empty",
		value("${EMPTY}"),
		"failed-status",
		value("!echo x; exit 1"),
		"failed-silent",
		value("!true"),
		"home",
		object{"command": "~/tools/own-server", "args": []string{"~", "~/a", "~b", "a~", "$SET", "", " x"}, "cwd": "~"},
		"own-path",
		object{"command": "own-server", "env": object{"PATH": h.Path("tools")}},
		"relative",
		object{"command": "./no-first-line", "cwd": "sub"},
		"blank-cwd",
		object{"command": "~/tools/own-server", "cwd": ""},
		"failed-path",
		object{"command": "own-server"},
		"failed-cwd",
		kit.With(kit.Stdio(t), "cwd", "nope"),
		"failed-mode",
		object{"command": "~/plain"},
		"failed-words",
		object{"command": kit.FakeServer(t) + " -resources"},
		"failed-blank",
		object{"command": ""},
		"header",
		object{"url": guarded, "headers": object{"Authorization": "Bearer ${SET}"}},
		"header-command",
		object{"url": guarded, "headers": object{"authorization": "!echo Bearer one"}},
		"failed-header",
		object{"url": guarded, "headers": object{"Authorization": "Bearer two"}},
		"needs-auth",
		object{"url": guarded},
		"url-wins",
		kit.With(kit.Stdio(t, "-tools", "stdio"), "url", kit.ServeHTTP(t, "-tools", "http").URL),
		"ignored-fields",
		kit.With(kit.Stdio(t), "disabled", true, "excludeTools", []string{"echo"}),
	)
	listing := agree(h)
	expectStates(t, listing)
	kit.Equal(t, find(t, listing, "bare").Tools, []string{"V=a-one-b", "SET=one"})
}

func TestSavedTrust(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		own, parent any
		trusted     bool
	}{
		"undecided":                {nil, nil, false},
		"denied in a trusted":      {false, true, false},
		"trusted in a denied":      {true, false, true},
		"null is skipped, by link": {nil, true, true},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.Project("own", off)
			kit.Write(
				t,
				h.TrustStore,
				kit.JSON(
					object{
						h.Workspace:                      c.own,
						filepath.Dir(h.Workspace):        c.parent,
						h.Workspace[:len(h.Workspace)-1]: true,
					},
				),
			)
			if strings.HasSuffix(name, "by link") {
				kit.OK(t, os.Symlink(h.Workspace, h.Path("link")))
				h.Workspace = h.Path("link")
			}
			listing := agree(h)
			kit.Equal(t, [2]bool{len(listing.Servers) == 1, listing.Note == ""}, [2]bool{c.trusted, c.trusted})
		})
	}
}

func TestMovedAgentFolder(t *testing.T) {
	h := newHome(t)
	h.Global("usual", off)
	kit.Write(t, h.Path("moved/mcp.json"), kit.Servers("moved", off))
	h.Env = h.Env.With("PI_CODING_AGENT_DIR=~/moved")
	kit.Equal(t, names(agree(h)), []string{"moved"})
}
