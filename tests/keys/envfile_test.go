//go:build linux

package keys

import (
	"testing"

	"patchbay/tests/kit"
)

func TestAnEnvFilesKeyGoesToTheKeychainAndIsThenAlreadyThere(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	source := u.Path("source.json")
	kit.Write(t, u.Path("keys.env"), "API_KEY="+token+"\nLEVEL=info\n")
	kit.Write(t, source, kit.Servers("a", kit.With(kit.Stdio(t, "-reveal", "API_KEY"), "envFile", "~/keys.env")))
	kit.Lacks(t, u.must("import", source, "--offer", "a=env-file", "--keychain", "--yes"), token)
	kit.Lacks(t, kit.Read(t, u.Config), token)
	kit.Contains(t, kit.Read(t, u.Config), `"LEVEL": "info"`)
	kit.Contains(t, u.Must(u.Pi("mcp", "list", "--json")), "API_KEY="+token)
	kit.Contains(t, u.must("import", source), "already there")
}
