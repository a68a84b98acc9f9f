package origins_test

import (
	"fmt"
	"strings"
	"testing"

	"patchbay/backend/edit"
	"patchbay/backend/launcher"
	"patchbay/backend/origins"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/view"
	"patchbay/tests/kit"
	"patchbay/tests/plans"
)

const pinsPath = "/home/agent/mcp-pins.json"

// installs returns entries that start an install of notes, given as NAME=VERSION.
func installs(servers string) string {
	var entries []string
	for server := range strings.FieldsSeq(servers) {
		name, version, _ := strings.Cut(server, "=")
		const entry = `%q: {"command": "/mcp-packages/notes@%s/node_modules/.bin/notes"}`
		entries = append(entries, fmt.Sprintf(entry, name, version))
	}
	return strings.Join(entries, ", ")
}

// pinsOf returns an mcp-pins.json in which beta follows the tag next, and stable the tag lts.
func pinsOf(betaVersion, stableVersion string) string {
	return fmt.Sprintf(`{
		"origins": {"global:beta": ["npx", "notes@next"], "global:stable": ["npx", "notes@lts"]},
		"details": {"global:beta": {"version": %q}, "global:stable": {"version": %q}}
	}`, betaVersion, stableVersion)
}

func withPins(all edit.Plans, content []byte) edit.Plans {
	_, root, _ := pi.ConfigFormat.Open(content)
	for _, each := range append([]*plan.Plan{all.Global, all.Current}, all.Known...) {
		each.Pins = plan.File{Path: pinsPath, Content: content, Root: root}
	}
	return all
}

// tagsIn returns NAME=TAG for each server of a plan.
func tagsIn(t *testing.T, current *plan.Plan) string {
	var tags []string
	for _, server := range current.Servers {
		pinned, _ := launcher.Read(server.Launch)
		origin, err := origins.Of(current).Find(server, pinned)
		kit.OK(t, err)
		tags = append(tags, server.Name+"="+origin.Wanted)
	}
	return strings.Join(tags, " ")
}

func TestAnOriginFollowsEditsByHand(t *testing.T) {
	apart, alike, unversioned := pinsOf("2.0.0", "1.0.0"), pinsOf("1.0.0", "1.0.0"), pinsOf("", "")
	for _, c := range []struct{ pins, servers, tags string }{
		{apart, "beta=2.0.0 prod=1.0.0", "beta=next prod=lts"},
		{apart, "a=2.0.0 b=1.0.0", "a=next b=lts"},
		{apart, "stable=2.0.0 beta=1.0.0", "stable=next beta=lts"},
		{apart, "beta=2.0.0 stable=1.0.0 copy=1.0.0", "beta=next stable=lts copy=lts"},
		{apart, "beta=1.0.0 stable=1.0.0", "beta=next stable=lts"},
		{apart, "stable=1.0.0 other=3.0.0", "stable=lts other="},
		{alike, "beta=1.0.0 prod=1.0.0", "beta=next prod=lts"},
		{alike, "a=1.0.0 b=1.0.0", "a= b="},
		{unversioned, "beta=2.0.0 prod=1.0.0", "beta=next prod=lts"},
		{unversioned, "beta=2.0.0 stable=1.0.0 copy=1.0.0", "beta=next stable=lts copy=lts"},
	} {
		current := withPins(plans.New(installs(c.servers), nil), []byte(c.pins)).Current
		if got := tagsIn(t, current); got != c.tags {
			t.Errorf("%s: got %s, want %s", c.servers, got, c.tags)
		}
	}
}

func TestAnOriginFollowsPatchbaysEdits(t *testing.T) {
	app, site := plans.Workspace{Path: "/app"}, plans.Workspace{Path: "/site"}
	now := plans.New(installs("beta=1.0.0 stable=1.0.0"), nil, app, site)
	now = withPins(now, []byte(pinsOf("1.0.0", "1.0.0")))
	apply := func(request edit.Request) {
		outcome := plans.Apply(t, now, request)
		last := outcome.Edits[len(outcome.Edits)-1]
		kit.Equal(t, last.Path, pinsPath)
		content, err := last.Rewrite(now.Current.Pins.Content)
		kit.OK(t, err)
		now = withPins(outcome.After, content)
	}

	apply(edit.Duplicate("global:stable"))
	apply(edit.Rename("global:beta", "edge"))
	apply(edit.Rename("global:stable", "beta"))
	kit.Equal(t, tagsIn(t, now.Current), "edge=next beta=lts stable-copy=lts")
	apply(edit.Remove("global:beta", false))
	edge, _ := now.Current.Server("global:edge")
	apply(edit.Revise(edge.ID(), edit.Revision{Name: "team", Scope: plan.Project, Entry: edge.Entry}))
	apply(edit.Copy(view.Copy{Name: "team", From: app.Path, To: site.Path}))
	kit.Equal(t, tagsIn(t, now.Known[1]), "stable-copy=lts team=next")
	keys := []string{"global:stable-copy", "/app/.pi/mcp.json:team", "/site/.pi/mcp.json:team"}
	kit.Equal(t, now.Current.Pins.Root.Object("origins").Keys(), keys)
}

func TestMendingKeepsEveryOriginThatIsWhole(t *testing.T) {
	whole := pinsOf("2.0.0", "1.0.0")
	cutShort, _, _ := strings.Cut(whole, `"notes@lts"`)
	for damaged, tags := range map[string]string{
		"// mine\n" + whole:           "beta=next stable=lts",
		"```json\n" + whole + "\n```": "beta=next stable=lts",
		cutShort:                      "beta=next stable=",
		strings.Replace(whole, `"notes@next"`, "1", 1): "beta= stable=lts",
		`{"origins": [1]}`: "beta= stable=",
		"":                 "beta= stable=",
	} {
		all := withPins(plans.New(installs("beta=2.0.0 stable=1.0.0"), nil), []byte(damaged))
		mended, err := origins.Of(all.Current).Mend().Rewrite([]byte(damaged))
		kit.OK(t, err)
		if got := tagsIn(t, withPins(all, mended).Current); got != tags {
			t.Errorf("%q: got %s", damaged, got)
		}
	}
}
