package change

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/pi"
	"patchbay/tests/property"
)

func TestAPreferenceChangesNothingElse(t *testing.T) {
	for _, c := range [][4]string{
		{CodemodeByDefault, "true", `{"a":1}`, `{"a":1,"defaultTools":["+codemode"]}`},
		{CodemodeByDefault, "true", `{"defaultTools":[]}`, `{"defaultTools":["codemode"]}`},
		{CodemodeByDefault, "true", `{"defaultTools":["-bash","-codemode"]}`, `{"defaultTools":["-bash","+codemode"]}`},
		{CodemodeByDefault, "false", `{"a":1,"defaultTools":["+codemode"]}`, `{"a":1}`},
		{CodemodeByDefault, "false", `{"defaultTools":["codemode"]}`, `{"defaultTools":[]}`},
		{CodemodeByDefault, "false", `{"defaultTools":["codemode","+grep"]}`, `{"defaultTools":["grep"]}`},
		{
			LightMode, "true", `{"a":1}`,
			`{"a":1,"extensions":["-builtin:mcp","-builtin:codemode","-builtin:tool-search"]}`,
		},
		{LightMode, "false", `{"extensions":["-builtin:codemode"]}`, `{"extensions":["-builtin:codemode"]}`},
		{LightMode, Reset, `{"extensions":["!builtin:mcp"]}`, `{"extensions":["!builtin:mcp"]}`},
		{
			LightMode, "false", `{"extensions":["!builtin:*"]}`,
			`{"extensions":["!builtin:*","+builtin:mcp","+builtin:codemode","+builtin:tool-search"]}`,
		},
		{
			LightMode, "false", `{"extensions":["!builtin:mcp","-builtin:codemode","-builtin:tool-search"]}`,
			`{"extensions":["!builtin:mcp","+builtin:mcp"]}`,
		},
		{InlineBudget, Reset, `{"codemode":{"inlineBudget":5,"mode":"only"}}`, `{"codemode":{"mode":"only"}}`},
		{CodemodeMode, Reset, `{"a":1,"codemode":{"mode":"only"}}`, `{"a":1}`},
	} {
		if got := prefer(t, c[0], c[1], c[2]); got != c[3] {
			t.Errorf("%s %s on %s: got %s", c[0], c[1], c[2], got)
		}
	}
}

func prefer(t rapid.TB, key, value, content string) string {
	edit, err := Preference(pi.Agent{}, key, value)
	if err != nil {
		t.Fatal(err)
	}
	rewritten, err := edit.Rewrite([]byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return string(rewritten)
}

func TestLightModeOnAndOffLeavesTheUsersEntriesAsTheyWere(t *testing.T) {
	entry := rapid.StringMatching(`x\.ts|[-+!]builtin:(mcp|codemode|tool-search)|!builtin:\*`)
	isLightIn := func(content string) bool {
		_, settings, _ := pi.SettingsFormat.Open([]byte(content))
		return isLight(settings.Texts("extensions"))
	}
	property.Check(t, func(t *rapid.T) {
		entries := rapid.SliceOfN(entry, 1, 5).Draw(t, "entries")
		before := `{"extensions":["` + strings.Join(entries, `","`) + `"]}`
		on := prefer(t, LightMode, "true", before)
		off := prefer(t, LightMode, "false", on)
		if !isLightIn(on) || isLightIn(off) || (!isLightIn(before) && off != before) {
			t.Fatalf("%s became %s, then %s", before, on, off)
		}
	})
}

func TestABadPreferenceIsRefused(t *testing.T) {
	for _, c := range [][2]string{
		{InlineBudget, "-1"}, {InlineBudget, "1.5"}, {CodemodeMode, "off"}, {LightMode, "yes"}, {"colour", "red"},
	} {
		if _, err := Preference(pi.Agent{}, c[0], c[1]); err == nil {
			t.Errorf("%v was accepted", c)
		}
	}
}
