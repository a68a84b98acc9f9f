package pi

import (
	"strings"
	"testing"

	"patchbay/backend/jsonedit"
)

func TestLightModeComesFromTheScopeThatDecidesIt(t *testing.T) {
	layer := func(entries string) Layers {
		list := strings.Fields(strings.NewReplacer("-", "-builtin:", "+", "+builtin:", "_", "-").Replace(entries))
		return Layers{Settings: jsonedit.NewObject().Set("extensions", jsonedit.List(list))}
	}
	const all = "-mcp -codemode -tool_search"
	for _, c := range []struct {
		global, project string
		want            Setting[bool]
	}{
		{"", "", Setting[bool]{false, FromDefault}},
		{"-codemode", "", Setting[bool]{false, FromDefault}},
		{"", "-codemode", Setting[bool]{false, FromDefault}},
		{all, "", Setting[bool]{true, FromGlobal}},
		{all, "-codemode", Setting[bool]{true, FromGlobal}},
		{all, "+mcp", Setting[bool]{false, FromProject}},
		{all, all, Setting[bool]{true, FromProject}},
		{"-mcp -codemode", "-tool_search", Setting[bool]{true, FromProject}},
	} {
		if got := ReadSettings(layer(c.global), layer(c.project), "").LightMode(); got != c.want {
			t.Errorf("global %q and project %q: got %v", c.global, c.project, got)
		}
	}
}
