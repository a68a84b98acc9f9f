package plans

import (
	"pgregory.net/rapid"

	"patchbay/backend/pi"
	"patchbay/backend/view"
)

// FileTools are named so that the patterns of Adjustment overlap on them in every way.
var FileTools = []pi.Tool{
	{Name: "read_file"},
	{Name: "read_text_file"},
	{Name: "write_file", Destructive: true},
	{Name: "edit_file", Destructive: true},
	{Name: "move_file", Destructive: true},
	{Name: "list_directory"},
	{Name: "create_directory"},
}

var (
	exposures = rapid.SampledFrom([]pi.Exposure{pi.Hidden, pi.Direct, pi.Hidden, pi.Codemode, pi.Deferred})
	patterns  = rapid.SampledFrom([]string{
		"write_*", "*_file", "read_*", "list_*", "*e_*", "*_directory", "read_text_*", "*", "edit_*",
		"read_file", "write_file", "move_file", "list_directory",
	})
)

// Adjustment draws one of the things that a user can do to a server that has some rules.
func Adjustment(t *rapid.T, rules []pi.Rule) view.Adjustment {
	switch kind := rapid.IntRange(0, 11).Draw(t, "kind"); {
	case kind == 11:
		return view.Adjustment{HideDestructive: true}
	case kind == 10:
		return view.Adjustment{Exposure: exposures.Draw(t, "exposure")}
	case kind >= 8 && len(rules) > 1:
		at := rapid.IntRange(1, len(rules)-1).Draw(t, "raised")
		return view.Adjustment{Swap: &view.Swap{Ahead: rules[at].Pattern, Behind: rules[at-1].Pattern}}
	case kind >= 6 && len(rules) > 0:
		return view.Adjustment{Rules: []view.Rule{{Pattern: rapid.SampledFrom(rules).Draw(t, "removed").Pattern}}}
	}
	rule := view.Rule{Pattern: patterns.Draw(t, "pattern"), Exposure: exposures.Draw(t, "exposure")}
	return view.Adjustment{Rules: []view.Rule{rule}}
}
