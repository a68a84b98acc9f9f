package model_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
	"patchbay/backend/sample"
	"patchbay/backend/sessions"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

// withHabits returns a user who, for two weeks, has never called the server idle or the direct tool list_issue,
// and has searched for search_issue each time. Both of those tools are of the server a.
func withHabits(t *testing.T) *kit.Home {
	h := kit.NewHome(t)
	rules := kit.Object{"get_*": "direct", "list_*": "direct", "delete_*": "hidden"}
	h.Global(
		"a", kit.With(kit.Stdio(t, "-count", "6"), "exposure", "deferred", "toolExposure", rules),
		"idle", kit.Stdio(t),
		"new", kit.Stdio(t),
	)
	for daysAgo := range 14 {
		s := sample.NewSession(h.Workspace, time.Now().AddDate(0, 0, -daysAgo).Add(-time.Hour), "")
		s.Offer([]string{"a", "idle"}, []string{"mcp__a__get_issue", "mcp__a__list_issue", "mcp__a__delete_issue"})
		s.Call(sample.Call{Server: "a", Tool: "get_issue"})
		s.Search(sample.Call{Server: "a", Tool: "search_issue"})
		s.Call(sample.Call{Server: "a", Tool: "search_issue"})
		kit.Write(t, filepath.Join(sessions.UsualFolder(h.Agent, h.Workspace), s.FileName()), s.String())
	}
	return h
}

func TestTheCommandAppliesSuggestionsAsPiThenReadsThem(t *testing.T) {
	t.Parallel()
	h := withHabits(t)
	listed := gjson.Get(h.Must(h.Patchbay("usage", "--suggest", "--json")), "suggestions")
	kit.Equal(t, listed.Get("#.kind").Raw, `["switch-off","make-codemode","make-direct"]`)
	kit.Equal(t, listed.Get("0.saving.memoryBytes").Int() > 1<<20, true)

	kit.Contains(t, h.Must(h.Patchbay("usage", "--apply")), "Switch off idle, everywhere", "Applied 3 suggestions")
	inPi := gjson.Get(h.Must(h.Pi("mcp", "list", "--json")), "servers")
	kit.Equal(t, inPi.Get("#.state").Raw, `["connected","disabled","connected"]`)
	kit.Equal(t, inPi.Get("0.toolExposure").Value(), any(map[string]any{
		"get_issue":    "direct",
		"list_issue":   "codemode",
		"search_issue": "direct",
		"delete_issue": "hidden",
	}))
	kit.Contains(t, h.Must(h.Patchbay("usage", "--suggest")), "Nothing to suggest")
}

func TestASuggestionIsRefusedOnceAnotherProjectHidesItsTool(t *testing.T) {
	t.Parallel()
	h := withHabits(t)
	other := filepath.Join(filepath.Dir(h.Workspace), "other")
	kit.OK(t, os.Mkdir(other, 0o700))
	kit.Save(t, h.TrustStore, kit.JSON(kit.Object{h.Workspace: true, other: true}))
	w := h.Open()
	w.State("global:a", view.Connected)
	for progress := w.Usage.Next(0); progress.Stamp == 0; {
		progress = w.Usage.Next(progress.Revision)
	}
	makeDirect := func() []view.ChosenSuggestion {
		suggestions, err := w.Usage.Suggestions()
		kit.OK(t, err)
		at := slices.IndexFunc(suggestions.Items, func(s view.Suggestion) bool { return s.Kind == view.MakeDirect })
		return []view.ChosenSuggestion{{ID: suggestions.Items[at].ID, Where: suggestions.Items[at].Where}}
	}
	shown := makeDirect()
	kit.Equal(t, shown[0].Where, view.Everywhere)

	hiding := kit.Servers("a", kit.Object{"exposure": "hidden"})
	kit.Save(t, filepath.Join(other, ".pi", "mcp.json"), hiding)
	global := kit.Read(t, h.Config)
	_, err := w.Usage.Apply(shown)
	kit.Problem(t, err, problem.EditConflict)

	_, err = w.Usage.Apply(makeDirect())
	kit.OK(t, err)
	rules := gjson.Get(kit.Read(t, h.ProjectConfig), "mcpServers.a.toolExposure")
	kit.Equal(t, rules.Get("search_issue").Str+" "+rules.Get(`delete_\*`).Str, "direct hidden")
	kit.Equal(t, kit.Read(t, h.Config), global)
	kit.Equal(t, kit.Read(t, filepath.Join(other, ".pi", "mcp.json")), hiding)
}
