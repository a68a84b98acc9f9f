//go:build linux && wine

package windows

import (
	"strings"
	"testing"

	"patchbay/tests/kit"
)

func TestAKeyMovesToTheCredentialManagerAndIsReadThroughCmd(t *testing.T) {
	const key, name = "fake_Token_123456", "WINE_API_KEY"
	m := newMachine(t)
	const installed = "My Tools (x86)/patchbay-cli.exe"
	m.install(cli, installed)
	patchbay := func(args ...string) string {
		return m.run(standIn, append(m.withVariables(winPath(m.Path(installed))), args...)...)
	}
	patchbay("secret", "remove", name, "--force") // the prefix keeps credentials, even those of an interrupted run
	m.Global("wine", kit.Object{
		"command": winPath(fakeServer),
		"args":    []string{"-reveal", "API_KEY"},
		"env":     kit.Object{"API_KEY": key},
	})
	kit.Contains(t, patchbay("secret", "move", "wine"), "Your keychain holds "+name)
	kit.Contains(t, kit.Read(t, m.Config), `"!\"Z:`+m.Path(installed)+`\" secret get `+name+`"`)
	kit.Equal(t, strings.TrimSpace(patchbay("secret", "get", name)), key)
	kit.Contains(t, patchbay("secret", "list"), name+"  used by wine")
	kit.Contains(t, patchbay("list", "--json"), "API_KEY="+key)

	kit.Contains(t, patchbay("secret", "remove", name, "--force"), "Deleted")
	kit.Contains(t, patchbay("doctor"), "[key-missing]")
}
