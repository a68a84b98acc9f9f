package agreement

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/pi"
	"patchbay/backend/view"
	"patchbay/tests/kit"
	"patchbay/tests/plans"
)

const files = "global:files"

// projects is a user with two trusted workspaces, app and api, and a window on app.
type projects struct {
	*kit.Window
	t        *testing.T
	app, api *kit.Home
}

func openProjects(t *testing.T, entry object) projects {
	app := newHome(t)
	api := new(*app)
	api.Workspace = filepath.Join(filepath.Dir(app.Workspace), "api")
	api.ProjectConfig = pi.ProjectConfig(api.Workspace)
	kit.OK(t, os.MkdirAll(api.Workspace, 0o700))
	kit.Write(t, app.TrustStore, kit.JSON(object{app.Workspace: true, api.Workspace: true}))
	app.Global("files", entry)
	p := projects{app.Open(), t, app, api}
	p.State(files, view.Connected)
	return p
}

func openFilesystem(t *testing.T) projects {
	return openProjects(t, kit.Reference(t, "filesystem", kit.Dir(t)))
}

func (p projects) adjust(where view.Where, wanted view.Adjustment) view.Done {
	p.t.Helper()
	wanted.Where = where
	done, err := p.Servers.Adjust(files, wanted)
	kit.OK(p.t, err)
	return done
}

func rule(pattern string, exposure pi.Exposure) view.Adjustment {
	return view.Adjustment{Rules: []view.Rule{{Pattern: pattern, Exposure: exposure}}}
}

// inPi returns each tool's exposure in a workspace, as the real Pi has it.
func inPi(h *kit.Home) map[string]pi.Exposure {
	server := parse(h.T, h.Pi("mcp", "list", "--json")).Servers[0]
	exposures := map[string]pi.Exposure{}
	for _, tool := range server.Tools {
		exposures[tool] = cmp.Or(server.ToolExposure[tool], server.Exposure)
	}
	return exposures
}

// agreeOnTabs checks the Tools tab under both scopes against Pi in app, and returns what Pi has there.
func (p projects) agreeOnTabs() map[string]pi.Exposure {
	p.t.Helper()
	want := inPi(p.app)
	for _, where := range []view.Where{view.InProject, view.Everywhere} {
		details, err := p.Servers.Details(files, where)
		kit.OK(p.t, err)
		shown := map[string]pi.Exposure{}
		for _, tool := range details.Tools {
			shown[tool.Name] = cmp.Or(tool.Here, tool.Exposure)
		}
		kit.Equal(p.t, shown, want)
	}
	return want
}

func TestHidingEverywhereHoldsThroughAProjectsRulesAndAReorder(t *testing.T) {
	p := openFilesystem(t)
	p.adjust(view.Everywhere, rule("write_*", pi.Hidden))
	p.adjust(view.InProject, rule("*_file", pi.Direct))
	p.adjust(view.Everywhere, rule("list_*", pi.Deferred))
	before := kit.Read(t, p.app.ProjectConfig)
	p.adjust(view.Everywhere, view.Adjustment{Swap: &view.Swap{Ahead: "list_*", Behind: "write_*"}})
	kit.Equal(t, kit.Read(t, p.app.ProjectConfig), before)
	done := p.adjust(view.Everywhere, rule("edit_*", pi.Hidden))
	kit.Equal(t, done.Notes, []view.Note{{Kind: view.PlainNote, Text: "Now hidden: edit_file."}})

	app := p.agreeOnTabs()
	got := []pi.Exposure{app["write_file"], app["edit_file"], app["move_file"], app["list_directory"]}
	kit.Equal(t, got, []pi.Exposure{pi.Hidden, pi.Hidden, pi.Direct, pi.Deferred})
}

func TestAProjectsOwnHidingOutlastsGlobalEditsAndAReset(t *testing.T) {
	p := openFilesystem(t)
	p.adjust(view.Everywhere, rule("move_file", pi.Direct))
	p.adjust(view.InProject, rule("move_file", pi.Hidden))
	p.adjust(view.Everywhere, rule("move_file", ""))
	p.adjust(view.InProject, view.Adjustment{Exposure: pi.Deferred})
	done, err := p.Projects.Reset(p.app.Workspace, "files")
	kit.OK(t, err)
	kit.Contains(t, kit.JSON(done.Notes), "tool rules there are kept")
	app := p.agreeOnTabs()
	kit.Equal(t, []pi.Exposure{app["move_file"], app["read_file"]}, []pi.Exposure{pi.Hidden, pi.Codemode})

	p.adjust(view.Everywhere, view.Adjustment{HideDestructive: true})
	api := inPi(p.api)
	kit.Equal(t, []pi.Exposure{api["move_file"], api["read_file"]}, []pi.Exposure{pi.Hidden, pi.Codemode})
}

func TestAPreviewSaysWhatPiThenHas(t *testing.T) {
	p := openFilesystem(t)
	p.adjust(view.Everywhere, rule("*_file", pi.Direct))
	for _, c := range []struct {
		rule view.Rule
		want view.RulePreview
	}{
		{view.Rule{Pattern: "write_*", Exposure: pi.Hidden}, view.RulePreview{Tools: []string{"write_file"}}},
		{view.Rule{Pattern: "move_*", Exposure: pi.Deferred}, view.RulePreview{Exceptions: []string{"move_file"}}},
	} {
		preview, err := p.Servers.PreviewRule(files, view.Everywhere, c.rule)
		kit.OK(t, err)
		kit.Equal(t, preview, c.want)
		p.adjust(view.Everywhere, rule(c.rule.Pattern, c.rule.Exposure))
	}
	app := inPi(p.app)
	kit.Equal(t, []pi.Exposure{app["write_file"], app["move_file"]}, []pi.Exposure{pi.Hidden, pi.Direct})
}

func TestAServerSwitchedOffAndOnInAProjectFollowsALaterGlobalSwitch(t *testing.T) {
	p := openProjects(t, kit.Stdio(t))
	for _, enabled := range []bool{false, true} {
		_, err := p.Projects.Adjust(p.api.Workspace, "files", view.Adjustment{Enabled: &enabled})
		kit.OK(t, err)
	}
	kit.Equal(t, p.adjust(view.AtSource, view.Adjustment{Enabled: new(false)}).Message, "Disabled files.")
	kit.Equal(t, find(t, agree(p.api), "files").State, view.Disabled)
}

func offer(t *testing.T, path string, tools ...pi.Tool) {
	var listed []object
	for _, tool := range tools {
		hints := object{"destructiveHint": tool.Destructive}
		listed = append(
			listed,
			object{"name": tool.Name, "annotations": hints, "inputSchema": object{"type": "object"}},
		)
	}
	kit.Save(t, path, kit.JSON(listed))
}

func TestAToolThatComesAfterHidingTheDestructiveOnesWaitsToBeAllowed(t *testing.T) {
	list := filepath.Join(kit.Dir(t), "tools.json")
	read, wipe := pi.Tool{Name: "read"}, pi.Tool{Name: "wipe", Destructive: true}
	offer(t, list, read, wipe)
	p := openProjects(t, kit.Stdio(t, "-tools-file", list))
	p.api.Project("files", `{"exposure": "hidden"}`)
	p.adjust(view.Everywhere, view.Adjustment{HideDestructive: true})
	offer(t, list, read, wipe, pi.Tool{Name: "run_code_unsafe"})
	p.Card(files, "offering three tools", func(card view.Card) bool { return card.ToolCount == 3 })
	p.adjust(view.AtSource, view.Adjustment{Exposure: pi.Direct})
	kit.Equal(
		t,
		p.agreeOnTabs(),
		map[string]pi.Exposure{"read": "direct", "wipe": "hidden", "run_code_unsafe": "hidden"},
	)

	details, err := p.Servers.Details(files, view.Everywhere)
	kit.OK(t, err)
	kit.Equal(t, []pi.Exposure{details.Tools[1].AllowAs, details.Tools[2].AllowAs}, []pi.Exposure{"", pi.Direct})
	p.adjust(view.Everywhere, rule("run_code_unsafe", details.Tools[2].AllowAs))
	kit.Equal(t, inPi(p.app)["run_code_unsafe"], pi.Direct)
	kit.Equal(t, inPi(p.api), map[string]pi.Exposure{"read": "hidden", "wipe": "hidden", "run_code_unsafe": "hidden"})
}

func TestHidingReachesATrustedFolderThatIsKnownOnlyFromPisSessions(t *testing.T) {
	h := newHome(t)
	there := new(*h)
	there.Workspace = filepath.Join(filepath.Dir(h.Workspace), "api")
	kit.Write(t, pi.ProjectConfig(there.Workspace), kit.Servers("files", `{"toolExposure": {"*": "direct"}}`))
	kit.Write(t, h.TrustStore, kit.JSON(object{filepath.Dir(h.Workspace): true}))
	header := object{"type": "session", "version": 3, "id": "1", "cwd": there.Workspace}
	kit.Write(t, filepath.Join(h.Agent, "sessions", "--api--", "1.jsonl"), kit.JSON(header)+"\n")
	h.Global("files", kit.Stdio(t, "-tools", "read,wipe"))
	kit.Contains(t, h.Must(h.Patchbay("set", "files", "--tool", "w*=hidden")), pi.ProjectConfig(there.Workspace))
	kit.Equal(t, inPi(there), map[string]pi.Exposure{"read": "direct", "wipe": "hidden"})
}

// The pure property test in backend/edit checks far more sequences; these show that it and Pi mean the same.
func TestPiAgreesAfterRandomEdits(t *testing.T) {
	t.Parallel()
	for seed := range 3 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			list := filepath.Join(kit.Dir(t), "tools.json")
			offer(t, list, plans.FileTools...)
			p := openProjects(t, kit.Stdio(t, "-tools-file", list))
			for step := range 12 {
				where := []view.Where{view.InProject, view.Everywhere}[step%2]
				server, _ := p.Plan().Server(files)
				if where == view.Everywhere {
					server.Server = server.Defined()
				}
				draw := rapid.Custom(func(t *rapid.T) view.Adjustment { return plans.Adjustment(t, server.Rules) })
				p.adjust(where, draw.Example(100*seed+step))
			}
			p.adjust(view.Everywhere, rule("*e_file", pi.Hidden))
			app := p.agreeOnTabs()
			for tool, exposure := range inPi(p.api) {
				if exposure == pi.Hidden && (tool == "write_file" || tool == "move_file") {
					kit.Equal(t, app[tool], pi.Hidden)
				}
			}
		})
	}
}
