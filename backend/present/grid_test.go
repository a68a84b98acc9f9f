package present_test

import (
	"slices"
	"strings"
	"testing"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/redact"
	"patchbay/backend/view"
	"patchbay/tests/plans"
)

func TestTheGridTellsWhatDiffers(t *testing.T) {
	grid := present.Mask{Secrets: &redact.Redactor{}}.Grid(plans.New(
		`"a": {"command": "x", "exposure": "direct", "toolExposure": {"w*": "hidden", "r": "direct"}},
		 "b": {"command": "x"}`, nil,
		app(`"a": {"enabled": false, "exposure": "direct", "toolExposure": {"r": "direct", "s": "hidden"}},
			"own": {"command": "y"}`),
		api(`"own": {"command": 1}`),
	))
	a, b, own := grid.Rows[0], grid.Rows[1], grid.Rows[2]
	inApp, inAPI := a.Cells[0], a.Cells[1]
	wantRules := []view.Rule{{Pattern: "s", Exposure: pi.Hidden}, {Pattern: "w*"}}
	if !a.Differs || !inApp.EnabledDiffers || inApp.ExposureDiffers || !slices.Equal(inApp.Rules, wantRules) {
		t.Errorf("the override: %+v", inApp)
	}
	if b.Differs || inAPI.EnabledDiffers || inAPI.ExposureDiffers || inAPI.RulesDiffer || a.User.Exposure != pi.Direct {
		t.Errorf("what follows the user: %+v", grid.Rows[:2])
	}
	if own.User.Source != view.NotThere || own.Cells[0].Source != view.FromProject || own.Cells[1].Fault == "" {
		t.Errorf("a project's own: %+v", own)
	}
}

func TestWhatACopySays(t *testing.T) {
	const (
		key     = "ghp_aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5"
		copied  = "Copied s from app to api."
		refused = " holds a secret, and a project's mcp.json is often committed."
		inEnv   = `{"command": "x", "env": {"API_KEY": "` + key + `"}}`
		inArgs  = `{"command": "x", "args": ["--token", "` + key + `"]}`
	)
	untrusted := plans.Workspace{Path: "/code/api", Untrusted: true}
	for name, c := range map[string]struct {
		entry  string
		target plans.Workspace
		how    view.Copy
		want   string
	}{
		"plain": {`{"command": "npx", "args": ["@a/b"]}`, api(""), view.Copy{}, copied},
		"switched off": {
			`{"command": "x", "enabled": false}`, api(""), view.Copy{},
			copied + " It is switched off there, as in app.",
		},
		"relative": {
			`{"command": "node", "args": ["./mcp.js"]}`, api(""), view.Copy{},
			copied + " Its relative paths now lead into api; no other file was copied.",
		},
		"absolute": {
			`{"command": "x", "args": ["--db=/code/app/a.db", "/code/apple"]}`, api(""), view.Copy{},
			copied + " It still names a path in app.",
		},
		"a secret, unasked": {inEnv, api(""), view.Copy{}, "error: API_KEY" + refused},
		"as a variable": {
			inEnv, api(""), view.Copy{UseVariables: true},
			copied + " Set API_KEY in your shell to the value that API_KEY had.",
		},
		"where no variable can stand": {
			inArgs, api(""), view.Copy{UseVariables: true},
			"error: args" + refused,
		},
		"allowed": {
			inArgs, api(""), view.Copy{AllowSecrets: true},
			copied + " api's file now holds its secret: keep that out of commits.",
		},
		"over an entry": {
			`{"command": "x"}`, api(`"s": 1`), view.Copy{},
			`error: There is already a server named "s". Choose another name.`,
		},
		"not trusted": {
			`{"command": "x"}`, untrusted, view.Copy{},
			"error: /code/api/.pi/mcp.json is in a workspace that is not trusted, so it is left alone. " +
				"Trust the workspace first.",
		},
	} {
		wanted := c.how
		wanted.Name = "s"
		wanted.From, wanted.To = "/code/app", "/code/api"
		outcome, err := plans.Try(plans.New("", nil, app(`"s": `+c.entry), c.target), edit.Copy(wanted))
		if got := said(present.Copied(wanted, outcome, err)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
		if err != nil {
			continue
		}
		there := outcome.After.Known[1]
		_, isThere := there.Server(plan.ID(plan.Project, "s"))
		if !isThere || strings.Contains(string(there.ProjectConfig.Content), key) != wanted.AllowSecrets {
			t.Errorf("%s wrote %s", name, there.ProjectConfig.Content)
		}
	}
}
