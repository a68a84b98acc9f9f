package edit_test

import (
	"slices"
	"strings"
	"testing"

	"patchbay/backend/edit"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/plans"
)

const (
	globalA = "global:a"
	plainA  = `"a": {"command": "x"}`
)

var (
	globalFile = plans.Agent.Config()
	appFile    = pi.ProjectConfig("/app")
	apiFile    = pi.ProjectConfig("/api")
)

func app(servers string) plans.Workspace { return plans.Workspace{Path: "/app", Servers: servers} }
func api(servers string) plans.Workspace { return plans.Workspace{Path: "/api", Servers: servers} }

func expectEntries(t *testing.T, file plan.File, want string) {
	t.Helper()
	if got := jsonedit.Compact(file.Entries()); got != "{"+strings.ReplaceAll(want, " ", "")+"}" {
		t.Errorf("%s holds %s, want %s", file.Path, got, want)
	}
}

func TestWhereAnAdjustmentIsWritten(t *testing.T) {
	off := new(false)
	hide := []view.Rule{{Pattern: "t", Exposure: pi.Hidden}}
	for name, c := range map[string]struct {
		override string
		wanted   view.Adjustment
		files    []string
	}{
		"no override":              {`{}`, view.Adjustment{Enabled: off}, []string{globalFile}},
		"the value is the project": {`{"enabled": true}`, view.Adjustment{Enabled: off}, []string{appFile}},
		"another value is":         {`{"exposure": "direct"}`, view.Adjustment{Enabled: off}, []string{globalFile}},
		"the project has rules":    {`{"toolExposure": {}}`, view.Adjustment{Rules: hide}, []string{appFile}},
		"asked for the project":    {`{}`, view.Adjustment{Where: view.InProject, Enabled: off}, []string{appFile}},
		"global spares a switch": {
			`{"enabled": true}`, view.Adjustment{Where: view.InGlobal, Enabled: off}, []string{globalFile},
		},
		"everywhere does not": {
			`{"enabled": true}`,
			view.Adjustment{Where: view.Everywhere, Enabled: off},
			[]string{globalFile, appFile},
		},
		"global rules always follow": {
			`{"toolExposure": {}}`,
			view.Adjustment{Where: view.InGlobal, Rules: hide},
			[]string{globalFile, appFile},
		},
	} {
		t.Run(name, func(t *testing.T) {
			outcome := plans.Apply(t, plans.New(plainA, nil, app(`"a": `+c.override)), edit.Adjust(globalA, c.wanted))
			if !slices.Equal(outcome.Files, c.files) {
				t.Errorf("wrote %v, want %v", outcome.Files, c.files)
			}
		})
	}
}

func TestFind(t *testing.T) {
	current := plans.New(
		`"both": {"command": "x"}, "user": {"command": "x"}, "faulty": {"command": "x"}`, nil,
		app(`"both": {"command": "y"}, "own": {"command": "y"}, "faulty": {"command": 7}`),
	).Current
	for _, c := range []struct {
		name   string
		lookup edit.Lookup
		want   string
	}{
		{"both", edit.AsLoaded, "project:both"},
		{"faulty", edit.AsLoaded, "global:faulty"},
		{"both", edit.GlobalFirst, "global:both"},
		{"own", edit.GlobalFirst, "project:own"},
		{"own", edit.OnlyGlobal, "add -l"},
		{"user", edit.OnlyProject, "leave out -l"},
		{"none", edit.AsLoaded, "There is no server"},
	} {
		got, err := edit.Find(current, c.name, c.lookup)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s by lookup %d gave %q, want %q", c.name, c.lookup, got, c.want)
		}
	}
}

func TestAnUntrustedFileIsCreatedButNeverChanged(t *testing.T) {
	add := edit.Add(plan.Project, "b", jsonedit.NewObject().Set("command", "x"), false)
	if _, err := add(plans.New("", nil, plans.Workspace{Path: "/app", Untrusted: true})); err != nil {
		t.Errorf("creating it: %v", err)
	}
	_, err := add(plans.New("", nil, plans.Workspace{Path: "/app", Servers: plainA, Untrusted: true}))
	if !problem.Is(err, problem.Untrusted) {
		t.Errorf("changing it gave %v", err)
	}
}

func TestDuplicateRenameAndRemoveKeepOverridesInStep(t *testing.T) {
	before := plans.New(plainA, nil, app(`"a": {"enabled": false}`), api(`"a": {"command": "own"}`))
	copied := plans.Apply(t, before, edit.Duplicate(globalA)).After
	expectEntries(t, copied.Global.Config, plainA+`, "a-copy": {"command": "x"}`)

	renamed := plans.Apply(t, before, edit.Rename(globalA, "b")).After
	expectEntries(t, renamed.Known[0].ProjectConfig, `"b": {"enabled": false}`)
	expectEntries(t, renamed.Known[1].ProjectConfig, `"a": {"command": "own"}`)

	removed := plans.Apply(t, before, edit.Remove(globalA, false))
	expectEntries(t, removed.After.Known[0].ProjectConfig, "")
	if len(removed.Servers) != 2 || removed.Servers[1].Workspace != "/app" || removed.Servers[1].After != nil {
		t.Errorf("api has its own, so the effects are outside any project and in app; got %+v", removed.Servers)
	}
}

func TestAValueThatComesBackToTheGlobalOneFollowsItAgain(t *testing.T) {
	now := plans.New(plainA, nil, app(""))
	rule := func(exposure pi.Exposure) []view.Rule { return []view.Rule{{Pattern: "t", Exposure: exposure}} }
	for _, wanted := range []view.Adjustment{
		{Enabled: new(false), Exposure: pi.Direct, Rules: rule(pi.Hidden)},
		{Enabled: new(true), Exposure: pi.Codemode, Rules: rule("")},
	} {
		now = plans.Apply(t, now, edit.AdjustIn("/app", "a", wanted)).After
	}
	expectEntries(t, now.Current.ProjectConfig, "")
}

func TestResetKeepsRulesThatHide(t *testing.T) {
	before := plans.New(plainA, nil,
		app(`"a": {"enabled": false, "exposure": "direct", "toolExposure": {"w*": "hidden"}}`),
		api(`"a": {"enabled": false, "toolExposure": {"w*": "direct"}}`))
	after := plans.Apply(t, before, edit.Together("", edit.ResetIn("/app", "a"), edit.ResetIn("/api", "a"))).After
	expectEntries(t, after.Known[0].ProjectConfig, `"a": {"toolExposure": {"w*": "hidden"}}`)
	expectEntries(t, after.Known[1].ProjectConfig, "")
}

func TestRulesKeepTheirSpellingAndBadOnesAreNotDropped(t *testing.T) {
	hide := edit.Adjust(globalA, view.Adjustment{Rules: []view.Rule{{Pattern: "t", Exposure: pi.Hidden}}})
	aliased := plans.New(`"a": {"command": "x", "toolExposure": {"u": "codemode-deferred"}}`, nil)
	expectEntries(t, plans.Apply(t, aliased, hide).After.Global.Config,
		`"a": {"command": "x", "toolExposure": {"u": "codemode-deferred", "t": "hidden"}}`)
	_, err := plans.Try(plans.New(`"a": {"command": "x", "toolExposure": {"u": false}}`, nil), hide)
	if !problem.Is(err, problem.EntryInvalid) {
		t.Errorf("a rule that is no text gave %v", err)
	}
}

func TestTogetherWritesEachFileOnce(t *testing.T) {
	off := view.Adjustment{Where: view.Everywhere, Enabled: new(false)}
	before := plans.New(plainA+`, "b": {"command": "x"}`, nil, app(""), api(`"a": {"enabled": true}`))
	outcome := plans.Apply(t, before, edit.Together("", edit.Adjust(globalA, off), edit.Adjust("global:b", off)))
	if !slices.Equal(outcome.Files, []string{globalFile, apiFile}) || len(outcome.Servers) != 6 {
		t.Errorf("wrote %v with %d effects", outcome.Files, len(outcome.Servers))
	}
}
