package present_test

import (
	"fmt"
	"strings"
	"testing"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/present"
	"patchbay/backend/view"
	"patchbay/tests/kit"
	"patchbay/tests/plans"
)

// said returns a message and its notes as one text.
func said(done view.Done, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	sentences := []string{done.Message}
	for _, note := range done.Notes {
		sentences = append(sentences, note.Text)
	}
	return strings.Join(sentences, " ")
}

func TestWhatAChangeToSeveralSays(t *testing.T) {
	const global = `"a": {"command": "x"}, "b": {"command": "x", "toolExposure": {"read": "direct"}},
		"off": {"command": "x", "enabled": false}, "bad": {"command": "x", "args": 1}`
	ab := []string{"global:a", "global:b"}
	disable := view.Adjustment{Enabled: new(false)}
	disableGlobally := view.Adjustment{Where: view.InGlobal, Enabled: new(false)}
	for name, c := range map[string]struct {
		project string
		request edit.Request
		want    string
	}{
		"all are named":   {"", edit.AdjustAll(ab, disable), "Disabled a and b."},
		"one given twice": {"", edit.AdjustAll([]string{"global:a", "global:a"}, disable), "Disabled a."},
		"none needs it": {
			"", edit.AdjustAll(ab, view.Adjustment{Enabled: new(true)}), "Nothing needed changing.",
		},
		"none is given": {"", edit.RemoveAll(nil, false), "error: No server is selected."},
		"one is gone": {
			"", edit.RemoveAll([]string{"global:a", "global:z"}, false), "error: That server is no longer configured.",
		},
		"one is already so": {
			"", edit.AdjustAll([]string{"global:a", "global:off"}, disable),
			"Disabled a. Already set that way: off.",
		},
		"an exception for one that has not changed stays out of the message": {
			`"off": {"enabled": true}`,
			edit.AdjustAll([]string{"global:a", "global:off"}, disableGlobally),
			"Disabled a. Already set that way: off. This project sets its own value for off, which wins here.",
		},
		"one that Pi skips is changed all the same": {
			"", edit.AdjustAll([]string{"global:a", "global:bad"}, disable), "Disabled a and bad.",
		},
		"each goes where its value comes from": {
			`"b": {"enabled": true}`, edit.AdjustAll(ab, disable), "Disabled a, and b in this project only.",
		},
		"the one that a project overrules is named": {
			`"b": {"enabled": true}`, edit.AdjustAll(ab, disableGlobally),
			"Disabled a and b, except in this project. This project sets its own value for b, which wins here.",
		},
		"notes say which server they are about": {
			"", edit.AdjustAll(ab, view.Adjustment{Exposure: pi.Hidden}),
			"Hid a and b. b: Its rules still expose read. Now hidden: a's read, a's wipe, b's wipe.",
		},
		"a rule for each": {
			"", edit.AdjustAll(ab, view.Adjustment{Rules: []view.Rule{{Pattern: "wipe", Exposure: pi.Hidden}}}),
			"Set wipe of a and b to hidden.",
		},
		"a server and its own invalid override": {
			`"a": {"exposure": "loud"}`, edit.RemoveAll([]string{"global:a", "project:a", "global:b"}, false),
			"Removed a and b.",
		},
		"a removal uncovers a global server": {
			`"a": {"command": "y"}`, edit.RemoveAll([]string{"project:a", "global:b"}, false),
			"Removed a and b. Your global a now applies in this project.",
		},
	} {
		before := plans.New(global, []pi.Tool{{Name: "read"}, {Name: "wipe"}}, app(c.project))
		if got := said(present.Done(plans.Try(before, c.request))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestManyServersAreCountedIfTheyHaveChanged(t *testing.T) {
	entries := []string{`"already": {"command": "x", "exposure": "hidden"}`}
	ids := []string{"global:already"}
	for i := range 13 {
		entries = append(entries, fmt.Sprintf(`"server-%d": {"command": "x"}`, i))
		ids = append(ids, fmt.Sprint("global:server-", i))
	}
	before := plans.New(strings.Join(entries, ","), nil, app(`"server-7": {"exposure": "direct"}`))
	hide := view.Adjustment{Where: view.InGlobal, Exposure: pi.Hidden}
	done, err := present.Done(plans.Try(before, edit.AdjustAll(ids, hide)))
	kit.OK(t, err)
	kit.Equal(t, done.Message, "Hid 13 servers, except in this project.")
	done, err = present.Done(plans.Try(before, edit.RemoveAll(ids, false)))
	kit.OK(t, err)
	kit.Equal(t, done.Message, "Removed 14 servers.")
}
