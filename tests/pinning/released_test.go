package pinning

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/tests/kit"
)

// testdata/released has the files as the first release with pinning left them. Never edit them.
func TestReleasedPinsGiveEveryCommandLineBack(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	h.Trust(true)
	released := func(name string) string { return kit.Read(t, filepath.Join("testdata", "released", name)) }
	pins := strings.Replace(released("mcp-pins.json"), "/home/user/app/.pi/mcp.json", h.ProjectConfig, 1)
	kit.Write(t, pinsFile(h), pins)
	kit.Write(t, h.Config, strings.Replace(released("mcp.json"), `"stable"`, `"prod"`, 1))
	kit.Write(t, h.ProjectConfig, released("project.json"))

	for _, name := range []string{"beta", "prod", "private", "team"} {
		h.Must(h.Patchbay("unpin", name))
	}
	kit.Contains(t, kit.Read(t, h.Config),
		`"beta": {"command": "npx", "args": ["-y", "@acme/notes@next"]}`,
		`"prod": {"command": "npx", "args": ["--yes", "@acme/notes@latest", "docs"]}`,
		`"private": {"command": "npx", "args": ["-y", "--registry", "http://127.0.0.1:44887/", "private"]}`)
	kit.Contains(t, kit.Read(t, h.ProjectConfig), `["-y", "@acme/notes@~1.0"]`)
}

func TestPinningAgainMarksAReleasedInstallThatHadOptions(t *testing.T) {
	h, registry := newHome(t)
	h.Global("notes", kit.Object{"command": installedCommand("1.0.0")})
	kit.Write(t, h.Path(installedCommand("1.0.0")[2:]), "")
	origin := []string{"npx", "--registry", registry.URL, notes}
	kit.Write(t, pinsFile(h), kit.JSON(kit.Object{"origins": kit.Object{notesID: origin}}))
	h.Must(h.Patchbay("pin", "notes"))
	kit.OK(t, os.Remove(pinsFile(h)))
	kit.Contains(t, fails(t, h.Patchbay("unpin", "notes")), "its own registry")
}
