package plan

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/pi"
)

func config(path, servers string) File {
	return File{Path: path}.holding([]byte(`{"mcpServers": {`+servers+`}}`), pi.ConfigFormat)
}

func summary(servers []Server) string {
	var parts []string
	for _, server := range servers {
		part := server.ID()
		switch {
		case server.Fault != nil:
			part += "!" + server.Fault.Code
		case server.Replaces:
			part += "(replaces)"
		case server.Override != nil:
			part += fmt.Sprint(server.Enabled, server.Rules)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestMerge(t *testing.T) {
	const a, b = `"a": {"command": "x", "toolExposure": {"t": "hidden"}}`, `"b": {"command": "x"}`
	for name, c := range map[string]struct{ global, project, want string }{
		"global comes first":             {b, a, "global:b project:a"},
		"integer-like names lead":        {b + `, "7": {"command": "x"}`, "", "global:7 global:b"},
		"a replacement keeps the place":  {a + "," + b, `"a": {"command": "y"}`, "project:a(replaces) global:b"},
		"an invalid one replaces none":   {a, `"a": {"command": 7}`, "global:a project:a!entry-invalid"},
		"an override keeps the rest":     {a, `"a": {"enabled": false}`, "global:afalse [{t hidden}]"},
		"its rules replace all":          {a, `"a": {"toolExposure": {}}`, "global:atrue []"},
		"it needs a global server":       {b, `"a": {"enabled": false}`, "global:b project:a!override-invalid"},
		"it may not set the environment": {a, `"a": {"env": {}}`, "global:a project:a!override-invalid"},
		"- and _ clash": {
			`"a-b": {"command": "x"}`, `"a_b": {"command": "x"}`, "global:a-b project:a_b!name-taken",
		},
	} {
		if got := summary(Merge(config("global", c.global), config("project", c.project))); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestTrustIn(t *testing.T) {
	app := filepath.FromSlash("/code/app")
	decisions := func(text string) File {
		text = strings.ReplaceAll(text, "/", strings.Trim(fmt.Sprintf("%q", string(filepath.Separator)), `"`))
		return File{}.holding([]byte(text), pi.TrustFormat)
	}
	always := File{}.holding([]byte(`{"defaultProjectTrust": "always"}`), pi.SettingsFormat)
	for name, c := range map[string]struct {
		plan    Plan
		window  map[string]bool
		trusted bool
		basis   Basis
	}{
		"nothing":           {Plan{}, nil, false, Undecided},
		"a parent":          {Plan{TrustStore: decisions(`{"/code": true, "/code/app": null}`)}, nil, true, Saved},
		"the nearest":       {Plan{TrustStore: decisions(`{"/code": true, "/code/app": false}`)}, nil, false, Saved},
		"the default":       {Plan{Settings: always}, nil, true, ByDefault},
		"an unreadable one": {Plan{TrustStore: decisions(`{`), Settings: always}, nil, false, Unreadable},
		"this window's": {
			Plan{TrustStore: decisions(`{"/code": true}`)}, map[string]bool{app: false}, false, ThisWindow,
		},
	} {
		if got := c.plan.TrustIn(app, c.window); got.Trusted != c.trusted || got.Basis != c.basis {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestABrokenFileKeepsItsLastGoodServersAndAnUntrustedOneIsNotRead(t *testing.T) {
	agent, workspace := pi.Agent{Dir: t.TempDir()}, t.TempDir()
	write := func(path, content string) {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(agent.Config(), `{"mcpServers": {"a": {"command": "x"}}}`)
	write(pi.ProjectConfig(workspace), `{"mcpServers": {"b": {"command": "x"}}}`)
	good := Load(agent, workspace, nil, &Plan{})
	if summary(good.Servers) != "global:a" || !good.IgnoresProjectConfig() || good.ProjectConfig.Content != nil {
		t.Errorf("untrusted: %+v", good)
	}
	if got := summary(good.In(workspace, map[string]bool{workspace: true}).Servers); got != "global:a project:b" {
		t.Errorf("trusted: %s", got)
	}
	write(agent.Config(), `{"mcpServers": {"a":`)
	broken := Load(agent, workspace, nil, good)
	if summary(broken.Servers) != "global:a" || broken.Servers[0].IsLoaded() || broken.Config.Loaded() != nil {
		t.Errorf("broken: %+v", broken)
	}
}
