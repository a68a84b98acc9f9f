//go:build linux

package keys

import (
	"path/filepath"
	"strings"
	"testing"

	"patchbay/tests/kit"
)

func inCheckout(h *kit.Home) {
	h.Must(h.Run("git", "init"))
	h.Trust(true)
}

// teammate returns another user, in another folder, with the same project file.
func teammate(h *kit.Home) *kit.Home {
	other := kit.NewHome(h.T)
	inCheckout(other)
	kit.Write(h.T, other.ProjectConfig, kit.Read(h.T, h.ProjectConfig))
	return other
}

func TestAnOverrideInTheTeamsFileIsReportedUntilGitIgnoresIt(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	inCheckout(h)
	h.Global("mine", kit.Stdio(t))
	kit.Contains(t, h.Must(h.Patchbay("set", "mine", "-l", "--enabled=false")), "Git does not ignore", "teammate")
	kit.Lacks(t, h.Must(h.Patchbay("set", "mine", "-l", "--exposure", "direct")), "teammate") // it was said once
	kit.Equal(t, teammate(h).Pi("mcp", "list").Status, 1)
	report := h.Patchbay("doctor")
	kit.Contains(t, report.Stdout, "[team-override]", ".git/info/exclude")
	kit.Equal(t, report.Status, 1)

	kit.Write(t, filepath.Join(h.Workspace, ".git/info/exclude"), ".pi/mcp.json\n")
	h.Must(h.Patchbay("doctor"))
}

func TestMendedPathsWorkForATeammate(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	inCheckout(h)
	install := func(h *kit.Home) {
		kit.Script(t, filepath.Join(h.Workspace, "tools/serve"), "#!/bin/sh\n"+`test -f "$1" && test -f "$2" && `+
			`test -f "$NOTES" && exec `+kit.FakeServer(t))
		kit.Write(t, filepath.Join(h.Workspace, "data.db"), "")
		kit.Write(t, h.Path("notes"), "")
	}
	install(h)
	kit.Contains(t, h.Must(h.Patchbay("add", "a", "-l", "--env", "NOTES="+h.Path("notes"), "--",
		filepath.Join(h.Workspace, "tools/serve"), filepath.Join(h.Workspace, "data.db"), h.Path("notes"))),
		"exists only on this machine")
	h.Must(h.Patchbay("doctor", "--offline", "--fix", "--yes"))
	kit.Lacks(t, kit.Read(t, h.ProjectConfig), h.Dir, h.Workspace)
	other := teammate(h)
	install(other)
	other.Must(other.Pi("mcp", "list"))
}

func TestAKeychainCommandInTheTeamsFileIsReported(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	inCheckout(u.Home)
	u.Project("a", showing(t, token))
	u.Must(u.Run("git", "add", "."))
	kit.Contains(t, u.must("secret", "move", "a", "-l"), "Git tracks", "each teammate's machine")
	report := u.fails("doctor")
	kit.Contains(t, report, "[team-keychain]", "${NAME}")
	kit.Equal(t, strings.Count(report, "warning:"), 1)
}

func TestOfflineChecksAnUntrustedCheckoutAndRunsNothing(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	h.Must(h.Run("git", "init"))
	ran := h.Path("ran")
	kit.Script(t, filepath.Join(h.Bin, "pi"), "#!/bin/sh\n: > "+ran)
	kit.Script(t, filepath.Join(h.Bin, "serve"), "#!/bin/sh\n: > "+ran)
	h.Global("mine", object{"command": "serve", "env": object{"A": "!serve"}})
	sound := object{"command": "serve", "env": object{"A": "!serve", "API_KEY": "${SHOP_KEY}"}}
	h.Project("a", sound)
	// A CI job has none of the variables, and must still pass.
	kit.Contains(t, h.Must(h.Patchbay("doctor", "--offline")), "advice: a:", "SHOP_KEY", "[variable-unset]")

	h.Project("a", sound, "b", showing(t, token), "gone", object{"enabled": false})
	report := h.Patchbay("doctor", "--offline", "--json")
	kit.Equal(t, report.Status, 1)
	kit.Contains(t, report.Stdout, `"secret-in-project"`, `"override-invalid"`)
	kit.Lacks(t, report.Stdout, token)

	h.Project("a", kit.With(sound, "timeout", 30000))
	file := kit.Read(t, h.ProjectConfig)
	h.Patchbay("doctor", "--offline", "--fix", "--yes")
	kit.Equal(t, kit.Read(t, h.ProjectConfig), file) // an untrusted file is never changed
	kit.Equal(t, kit.Exists(ran), false)
	kit.Equal(t, kit.Exists(h.TrustStore), false)
}
