package present_test

import (
	"strings"
	"testing"

	"patchbay/backend/edit"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/view"
	"patchbay/tests/plans"
)

const (
	reload = "A running Pi sees this after /reload."
	anew   = "A running Pi sees all of this only after /new."
)

func files(fields string) string { return `"files": {"command": "x"` + fields + `}` }

func app(override string) plans.Workspace {
	return plans.Workspace{Path: "/code/app", Servers: override}
}
func api(override string) plans.Workspace {
	return plans.Workspace{Path: "/code/api", Servers: override}
}

func everywhere(pattern string, exposure pi.Exposure) edit.Request {
	rules := []view.Rule{{Pattern: pattern, Exposure: exposure}}
	return edit.Adjust("global:files", view.Adjustment{Where: view.Everywhere, Rules: rules})
}

func globally(wanted view.Adjustment) edit.Request {
	wanted.Where = view.InGlobal
	return edit.Adjust("global:files", wanted)
}

func TestWhatAChangeSays(t *testing.T) {
	entry := jsonedit.NewObject().Set("command", "y")
	for name, c := range map[string]struct {
		global     string
		workspaces []plans.Workspace
		request    edit.Request
		want       []string // the message, each note, and when it applies
	}{
		"a pattern names what it hides": {
			files(`, "toolExposure": {"*_file": "direct", "read_file": "direct"}`), nil,
			everywhere("read_*", pi.Hidden),
			[]string{
				"Set files's read_* to hidden.",
				"Other rules still decide read_file.",
				"Now hidden: read_text_file.",
				reload,
			},
		},
		"or that it matches nothing": {
			files(""), nil, everywhere("zap_*", pi.Hidden),
			[]string{"Set files's zap_* to hidden.", "zap_* matches none of its tools.", reload},
		},
		"removing a rule names what it reveals": {
			files(`, "toolExposure": {"move_file": "hidden"}`), nil, everywhere("move_file", ""),
			[]string{"Removed files's rule for move_file.", "Now reachable: move_file.", reload},
		},
		"workspaces out of reach are named": {
			files(""),
			[]plans.Workspace{
				app(""),
				api(files("")),
				{Path: "/code/cloned", Servers: files(""), Untrusted: true},
				{Path: "/code/empty", Untrusted: true},
				{Path: "/code/typo", Servers: `"files": {"exposure": "drect"}`},
			},
			everywhere("move_file", pi.Hidden),
			[]string{
				"Set files's move_file to hidden, except in api.",
				"In api, the project's own entry named files applies instead.",
				"In cloned, the project's file was not checked, as it is not trusted; " +
					"once it is, its own settings may win.",
				"In typo, Pi skips the project's settings for files; once they are mended, they may win.",
				reload,
			},
		},
		"a project's own hiding is an exception": {
			files(""),
			[]plans.Workspace{app(`"files": {"toolExposure": {"move_file": "hidden"}}`)},
			everywhere("move_file", pi.Direct),
			[]string{
				"Set files's move_file to direct, except in this project.",
				"In this project, the project's own settings still decide move_file.",
				reload,
			},
		},
		"so is its own switch": {
			files(`, "exposure": "direct"`),
			[]plans.Workspace{app(`"files": {"enabled": true}`), api(`"files": {"enabled": true}`)},
			globally(view.Adjustment{Enabled: new(false)}),
			[]string{
				"Disabled files, except in this project and api.",
				"This project sets its own value, which wins here.",
				"In api, the project's own value for files wins.",
				reload,
			},
		},
		"a hidden server's rules still expose": {
			files(`, "exposure": "direct", "toolExposure": {"*_*": "direct"}`), nil,
			globally(view.Adjustment{Exposure: pi.Hidden}),
			[]string{"Hid files.", "Its rules still expose *_*.", reload},
		},
		"lowering needs a new session": {
			files(`, "exposure": "direct"`), nil, everywhere("read_file", pi.Deferred),
			[]string{"Set files's read_file to deferred.", anew},
		},
		"and so does losing codemode": {
			files(""), nil, edit.SetPreference("auto-enable-codemode", "false"),
			[]string{"Set auto-enable-codemode to false.", anew},
		},
		"a server goes at once, and the tool that only it needed later": {
			files(""), nil, globally(view.Adjustment{Enabled: new(false)}),
			[]string{
				"Disabled files.",
				"A running Pi sees this after /reload, but keeps codemode and tool search until /new.",
			},
		},
		"no change says so": {
			files(""), nil, globally(view.Adjustment{Enabled: new(true)}),
			[]string{"Nothing needed changing.", ""},
		},
		"a reset says what it kept": {
			files(""),
			[]plans.Workspace{app(`"files": {"enabled": false, "toolExposure": {"move_file": "hidden"}}`)},
			edit.ResetIn("/code/app", "files"),
			[]string{
				"Reset files in app to your global settings.",
				"Its tool rules there are kept, since they hide tools that your global ones do not.",
				reload,
			},
		},
		"an untrusted file never applies": {
			"", []plans.Workspace{{Path: "/code/app", Untrusted: true}}, edit.Add(plan.Project, "b", entry, false),
			[]string{"Added b.", "Pi ignores that file until the project is trusted.", ""},
		},
		"adding under a name that the project has": {
			"", []plans.Workspace{app(files(""))}, edit.Add(plan.Global, "files", entry, false),
			[]string{"Added files.", "This project has its own entry named files, which Pi runs here instead.", reload},
		},
		"renaming onto one": {
			`"old": {"command": "x"}`, []plans.Workspace{app(files(""))}, edit.Rename("global:old", "files"),
			[]string{
				"Renamed old to files.",
				"This project has its own entry named files, which Pi runs here instead.",
				reload,
			},
		},
		"replacing a global server": {
			files(""), []plans.Workspace{app("")}, edit.Add(plan.Project, "files", entry, false),
			[]string{"Added files.", "In this project it replaces your global files.", reload},
		},
	} {
		t.Run(name, func(t *testing.T) {
			done, err := present.Done(plans.Try(plans.New(c.global, plans.FileTools, c.workspaces...), c.request))
			if err != nil {
				t.Fatal(err)
			}
			said := []string{done.Message}
			for _, note := range done.Notes {
				said = append(said, note.Text)
			}
			if got, want := strings.Join(append(said, done.Applies), "\n"), strings.Join(c.want, "\n"); got != want {
				t.Errorf("it says:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}
