package pinning

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

var beta = kit.Release{
	Name:     notes,
	Version:  "2.0.0-beta.1",
	Tools:    kit.Tools("read"),
	Manifest: kit.Object{"publishConfig": kit.Object{"tag": "next"}},
}

func pinsFile(h *kit.Home) string { return filepath.Join(h.Agent, "mcp-pins.json") }

func TestAServerKeepsItsRegistryWhereverItGoes(t *testing.T) {
	h, registry := newHome(t)
	h.Trust(true)
	h.SetRegistry("http://" + kit.DeadAddress(t) + "/")
	original := kit.NPX("--registry", registry.URL, notes, "docs")
	h.Global("notes", original)
	h.Must(h.Patchbay("pin", "notes"))
	portable := []string{"npx", "-y", "--registry", registry.URL, notes + "@1.0.0", "docs"}

	cursors := h.Path("cursor.json")
	kit.Write(t, cursors, h.Must(h.Patchbay("export", "notes", "--for", "cursor")))
	kit.Equal(t, lineIn(t, cursors, "notes"), portable)
	w := h.Open()
	kit.Contains(t, must(w.Servers.Share(notesID, true)).Text, strings.Join(portable, " "))

	// Another client's entry is the same server, pinned or not, under any name.
	pinned := kit.Read(t, h.Config)
	h.Must(h.Patchbay("import", cursors, "--yes"))
	kit.Write(t, cursors, kit.JSON(kit.Object{"mcpServers": kit.Object{"other": original}}))
	h.Must(h.Patchbay("import", cursors, "--yes"))
	kit.Equal(t, kit.Read(t, h.Config), pinned)

	// A second machine has only mcp.json.
	pins := kit.Read(t, pinsFile(h))
	kit.OK(t, os.Remove(pinsFile(h)))
	w.Feed.Reread()
	moved := must(w.Editor.Open(notesID))
	moved.Scope = plan.Project
	for _, err := range []error{
		errorOf(w.Pins.Unpin([]string{notesID})),
		errorOf(w.Pins.Reinstall(notesID)),
		errorOf(w.Pins.Preview(notesID)),
		errorOf(w.Servers.Share(notesID, false)),
		errorOf(w.Imports.Export("cursor", nil)),
		errorOf(w.Editor.Save(moved, false)),
	} {
		kit.Problem(t, err, problem.OriginUnknown, "its own registry")
	}
	kit.Equal(t, kit.Read(t, h.Config), pinned)

	kit.Write(t, pinsFile(h), pins)
	must(w.Editor.Save(moved, false))
	kit.Equal(t, lineIn(t, h.ProjectConfig, "notes"), portable)
	kit.Equal(t, toolsInPi(h)["notes"], []string{"read", "write", "tidy"})
}

func TestAServerWhoseVariablesNameARegistryGetsNoOtherRegistrysInstall(t *testing.T) {
	h, registry := newHome(t)
	private := kit.With(kit.NPX(notes), "env", kit.Object{"NPM_CONFIG_REGISTRY": registry.URL})
	h.Global("notes", kit.NPX(notes), "private", private)
	h.Must(h.Patchbay("pin", "notes"))
	pinned := kit.Read(t, h.Config)

	kit.Contains(t, h.Patchbay("pin", "private").Stderr, "is installed already", "--registry")
	kit.Equal(t, kit.Read(t, h.Config), pinned)
}

func TestRenamedServersKeepTheirOwnTagsAndGetTheirBytesBack(t *testing.T) {
	h, registry := newHome(t)
	registry.Publish(beta)
	const original = `{
  "mcpServers": {
    "beta": {
      "command": "npx",
      "args": [ "-y",
        "@acme/notes@next", "docs" ]
    },
    "stable": {
      "command": "npx",
      "args": ["-y", "@acme/notes"]
    }
  }
}
`
	kit.Write(t, h.Config, original)
	h.Must(h.Patchbay("pin", "--all"))
	kit.Contains(t, kit.Read(t, h.Config), `"args": [ "docs" ]`)
	byHand := strings.NewReplacer(`"stable"`, `"prod"`, `"beta"`, `"stable"`)
	kit.Write(t, h.Config, byHand.Replace(kit.Read(t, h.Config)))
	pinned := kit.Read(t, h.Config)

	w := h.Open()
	for _, release := range must(w.Pins.Check()) {
		kit.Equal(t, release.Latest, release.Current)
	}
	done := must(w.Pins.Unpin([]string{"global:prod", "global:stable"}))
	kit.Equal(t, done.Message, "Unpinned prod and stable. stable asks npx for version next.")
	kit.Equal(t, kit.Read(t, h.Config), byHand.Replace(original))
	kit.Equal(t, strings.Contains(kit.Read(t, pinsFile(h)), "global:"), false)
	must(w.Servers.Undo(done.UndoID))
	kit.Equal(t, kit.Read(t, h.Config), pinned)
}

func TestADamagedPinsFileIsFoundAndMended(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	h.Global("notes", kit.Object{"command": "npx", "args": []string{notes + "@1.0.0"}, "enabled": false})
	kit.Write(t, pinsFile(h), `{"origins": {"global:a": 1, "global:notes": ["npx", "@acme/notes@next"],}} // mine`)
	kit.Contains(t, fails(t, h.Patchbay("unpin", "notes")), "mcp-pins.json cannot be read", "doctor --fix")
	kit.Contains(t, h.Patchbay("doctor").Stdout, problem.PinsDamaged)
	kit.Contains(t, h.Must(h.Patchbay("doctor", "--fix", "--yes")), "kept a backup", "No problems found.")
	h.Must(h.Patchbay("unpin", "notes"))
	kit.Equal(t, lineIn(t, h.Config, "notes"), []string{"npx", notes + "@next"})
}
