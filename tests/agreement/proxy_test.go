package agreement

import (
	"net"
	"strings"
	"testing"

	"patchbay/tests/kit"
)

// The server's URL leads nowhere, so it connects exactly when the proxy is used.
func TestProxies(t *testing.T) {
	t.Parallel()
	server := kit.ServeHTTP(t)
	_, port, _ := net.SplitHostPort(kit.DeadAddress(t))
	fill := strings.NewReplacer(
		"OPEN", kit.Proxy(t, server.Port, ""),
		"GUARDED", kit.Proxy(t, server.Port, "Basic bWU6cEBzcy13b3JkLTE="), // me:p@ss-word-1
		"DEAD", kit.DeadAddress(t),
		"PORT", port,
	).Replace
	for name, c := range map[string]struct{ setting, variable string }{
		"setting":                 {" http://OPEN ", ""},
		"variable":                {"", "HTTP_PROXY=http://OPEN"},
		"variable-wins":           {"http://DEAD", "http_proxy=http://OPEN"},
		"password":                {"http://me:p%40ss-word-1@GUARDED", ""},
		"exception-other-port":    {"http://OPEN", "NO_PROXY=localhost:1"},
		"exception-only-below":    {"http://OPEN", "NO_PROXY=*.localhost"},
		"failed-exception":        {"http://OPEN", "NO_PROXY=a.example .LOCALHOST:PORT"},
		"failed-empty-variable":   {"http://OPEN", "HTTP_PROXY="},
		"failed-only-for-https":   {"", "HTTPS_PROXY=http://OPEN"},
		"failed-needs-a-password": {"http://GUARDED", ""},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.Env = h.Env.With(fill(c.variable))
			kit.Save(t, h.Settings, kit.JSON(object{"httpProxy": fill(c.setting)}))
			h.Global(name, object{"url": fill("http://localhost:PORT/mcp")})
			expectStates(t, agree(h))
		})
	}
}

func TestTheProxySettingReachesProgramsButOnlyFromTheGlobalFile(t *testing.T) {
	h := newHome(t)
	h.Trust(true)
	kit.Save(t, h.Settings, `{"httpProxy": "http://127.0.0.1:1"}`)
	kit.Save(t, h.Workspace+"/.pi/settings.json", `{"httpProxy": "http://127.0.0.1:2"}`)
	env := object{"A": "$HTTP_PROXY", "B": "!printenv HTTP_PROXY"}
	h.Global("a", kit.With(kit.Stdio(t, "-reveal", "HTTPS_PROXY,A,B"), "env", env))
	want := []string{"HTTPS_PROXY=http://127.0.0.1:1", "A=http://127.0.0.1:1", "B=http://127.0.0.1:1"}
	kit.Equal(t, find(t, agree(h), "a").Tools, want)
}
