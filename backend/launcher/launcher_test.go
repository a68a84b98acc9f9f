package launcher

import (
	"slices"
	"strings"
	"testing"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/view"
)

func read(t *testing.T, line string) Package {
	t.Helper()
	pkg, fault := ReadLine(strings.Fields(line))
	if fault != nil {
		t.Fatalf("%s: %v", line, fault)
	}
	return pkg
}

func TestAVersionGoesWhereTheRunnerReadsIt(t *testing.T) {
	for _, c := range []struct{ line, name, pinned, options string }{
		{"npx pkg", "pkg", "npx pkg@1.2.3", ""},
		{"npx -y @a/b@latest -y --registry x", "@a/b", "npx -y @a/b@1.2.3 -y --registry x", ""},
		{"/opt/bin/npx --yes=true -- pkg@^1 a", "pkg", "/opt/bin/npx --yes=true -- pkg@1.2.3 a", ""},
		{`C:\node\NPX.CMD -q pkg@1.2`, "pkg", `C:\node\NPX.CMD -q pkg@1.2.3`, ""},
		{"cmd /c npx -y pkg", "pkg", "cmd /c npx -y pkg@1.2.3", ""},
		{"npx -p @a/b serve", "@a/b", "npx -p @a/b@1.2.3 serve", ""},
		{"npx --package=pkg@next serve", "pkg", "npx --package=pkg@1.2.3 serve", ""},
		{"npx --registry R --@a:registry=S pkg", "pkg", "npx --registry R --@a:registry=S pkg@1.2.3",
			"--registry R --@a:registry=S"},
		{"uvx a.b-c@latest x", "a.b-c", "uvx a.b-c@1.2.3 x", ""},
		{"uvx --with extra -p 3.12 pkg[cli]", "pkg", "uvx --with extra -p 3.12 pkg[cli]@1.2.3", "-p 3.12"},
		{"uvx --from pkg>=1 serve", "pkg", "uvx --from pkg==1.2.3 serve", ""},
		{"uv tool run -i I --from=pkg==1.* serve", "pkg", "uv tool run -i I --from=pkg==1.2.3 serve", "-i I"},
	} {
		pkg := read(t, c.line)
		got := []string{pkg.Name, strings.Join(pkg.At("1.2.3"), " "), strings.Join(pkg.Options, " "), pkg.Version()}
		if want := []string{c.name, c.pinned, c.options, ""}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", c.line, got, want)
		}
		pinned := read(t, c.pinned)
		if back := strings.Join(pinned.Like(pkg), " "); pinned.Version() != "1.2.3" || back != c.line {
			t.Errorf("%s has the version %q, and goes back to %s", c.pinned, pinned.Version(), back)
		}
	}
}

func TestWhatCannotBePinnedSaysWhy(t *testing.T) {
	for line, why := range map[string]string{
		"node server.js":                   "not started through npx or uvx",
		"uv run server.py":                 "not started through npx or uvx",
		"docker run image":                 "container",
		"npx -y":                           "no program",
		"uvx --from":                       "no program",
		"npx -c serve":                     "the option -c",
		"npx --node-options=--inspect pkg": "the option --node-options,",
		"npx -p a -p b serve":              "several packages",
		"npx ./folder":                     "not from a registry",
		"npx owner/repository":             "not from a registry",
		"npx github:owner/repository":      "not from a registry",
		"npx pkg.tgz":                      "not from a registry",
		"npx alias@npm:pkg":                "not from a registry",
		"npx @scope":                       "not from a registry",
		"uvx --from git+https://h/r serve": "not from an index",
		"uvx --from . serve":               "not from an index",
		"uvx python@3.12 server.py":        "Python itself",
	} {
		if _, fault := ReadLine(strings.Fields(line)); fault == nil || !strings.Contains(fault.Cause, why) {
			t.Errorf("%s: got %v, want %q", line, fault, why)
		}
	}
}

func TestAnInstallIsKnownByItsCommandOnAnyMachine(t *testing.T) {
	agent := pi.Agent{Home: "/home/u", Dir: "/home/u/.pi/agent"}
	elsewhere := pi.Agent{Home: "/home/u", Dir: "/home/user/pi"}
	pkg := read(t, "npx @a/b")
	for command, start := range map[string]string{
		Command(agent, Folder(agent, pkg, "1.0.0-rc.1+x"), "serve"):         "~/.pi/agent/mcp-packages/",
		Command(elsewhere, Folder(elsewhere, pkg, "1.0.0-rc.1+x"), "serve"): "/home/user/pi/mcp-packages/",
		`D:\pi\mcp-packages\@a+b@1.0.0-rc.1+x\node_modules\.bin\serve.cmd`:  "D:",
	} {
		if pkg := read(t, command); pkg.Pinning != view.Installed || !strings.HasPrefix(command, start) {
			t.Errorf("%s: got %+v", command, pkg)
		}
		portable := jsonedit.Compact(WithoutInstall(Line{command, "x"}.InEntry(jsonedit.NewObject()), nil))
		if portable != `{"command":"npx","args":["-y","--package","@a/b@1.0.0-rc.1+x","serve","x"]}` {
			t.Errorf("%s: got %s", command, portable)
		}
	}
	for _, folder := range []string{"..@1.0.0", "a@1", "a@1.0.0_", "a@1.0.0_0a1b2c3d.aside"} {
		other := "/mcp-packages/" + folder + "/node_modules/.bin/a"
		if _, fault := ReadLine(Line{other}); fault == nil {
			t.Errorf("%s was taken for an install", other)
		}
	}
}

func TestUpdatesFollowATagAndNeverGoBack(t *testing.T) {
	for spec, channel := range map[string]string{"a": "latest", "a@next": "next", "a@1.x": "latest", "a@v2": "latest"} {
		if got := read(t, "npx "+spec).Channel(); got != channel {
			t.Errorf("%s: got %s", spec, got)
		}
	}
	if !IsNewer("1.10.0", "1.9.0") || !IsNewer("2.0.0", "2.0.0-rc.1") || IsNewer("1.9.0", "2.0.0-rc.1") {
		t.Error("the versions are out of order")
	}
}

func TestOnlyARangeIsLeftByAnUpdate(t *testing.T) {
	for line, want := range map[string]string{
		"npx a":                   "",
		"npx a@latest":            "",
		"npx a@next":              "",
		"npx a@1.0.0":             "",
		"uvx a@latest":            "",
		"npx a@1.x b":             "npx a@^2.0.0 b",
		"npx -p a@~1.2 serve":     "npx -p a@^2.0.0 serve",
		"uvx --from a[x]<2 serve": "uvx --from a[x]>=2.0.0 serve",
	} {
		got := ""
		if pkg := read(t, line); pkg.Range() != "" {
			got = strings.Join(pkg.From("2.0.0"), " ")
		}
		if got != want {
			t.Errorf("%s: got %q", line, got)
		}
	}
}
