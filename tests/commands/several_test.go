package commands

import (
	"strings"
	"testing"

	"patchbay/tests/kit"
)

func TestSetAndRemoveTakeSeveralNames(t *testing.T) {
	h := newHome(t)
	h.Global("a", `{"command": "x"}`, "b", `{"command": "x"}`, "c", `{"command": "x"}`)
	h.Must(h.Patchbay("trust"))
	before := kit.Read(t, h.Config)
	for line, says := range map[string]string{
		"set a b nobody --enabled=false": `no server named "nobody"`,
		"remove a nobody b":              `no server named "nobody"`,
		"set a b --exposure loud":        "not an exposure",
		"set a b --enabled false":        "equals sign",
		"set --enabled false a":          "equals sign",
		"remove":                         "at least 1",
	} {
		result := h.Patchbay(strings.Fields(line)...)
		kit.Contains(t, result.Stderr, says)
		kit.Equal(t, []any{line, result.Status, kit.Read(t, h.Config)}, []any{line, 1, before})
	}

	said := h.Must(h.Patchbay("set", "a", "b", "a", "--enabled=false"))
	kit.Contains(t, said, "Disabled a and b.")
	kit.Equal(t, strings.Count(said, "wrote"), 1)
	kit.Equal(t, strings.Count(kit.Read(t, h.Config), `"enabled": false`), 2)

	kit.Contains(t, h.Must(h.Patchbay("set", "-l", "a", "b", "--enabled")), "Enabled a and b in this project.")
	kit.Equal(t, strings.Count(kit.Read(t, h.ProjectConfig), `"enabled": true`), 2)
	kit.Contains(t, h.Must(h.Patchbay("__complete", "remove", "a", "c", "")), "b\n:")

	kit.Contains(t, h.Must(h.Patchbay("remove", "a", "b")), "Removed a and b.", h.Config, h.ProjectConfig)
	kit.Equal(t, strings.Count(kit.Read(t, h.Config), `"command"`), 1)
	kit.Equal(t, strings.Contains(kit.Read(t, h.ProjectConfig), "enabled"), false)
}

func TestRemoveTakesGlobalAndProjectServersTogether(t *testing.T) {
	h := newHome(t)
	h.Global("zebra", `{"command": "x"}`, "both", `{"command": "global"}`)
	h.Project("notes", `{"command": "x"}`, "both", `{"command": "own"}`)
	kit.Contains(t, h.Patchbay("remove", "zebra", "notes").Stderr, "not trusted")
	h.Must(h.Patchbay("trust"))
	kit.Contains(t, h.Patchbay("remove", "notes").Stderr, "add -l")
	kit.Contains(t, h.Patchbay("remove", "notes", "notes").Stderr, "add -l")
	kit.Contains(t, h.Patchbay("remove", "-l", "zebra", "notes").Stderr, "leave out -l")

	said := h.Must(h.Patchbay("remove", "zebra", "notes", "both"))
	kit.Contains(t, said, "Removed zebra, notes and both.", h.Config, h.ProjectConfig)
	kit.Lacks(t, kit.Read(t, h.Config)+kit.Read(t, h.ProjectConfig), "zebra", "notes", "global")
	kit.Contains(t, kit.Read(t, h.ProjectConfig), `"own"`)
}
