package imports

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/importer"
	"patchbay/backend/keychain"
	"patchbay/backend/keys"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// A desk is the feature over a scratch home, whose workspace is app/.
type desk struct {
	*Imports
	t       *testing.T
	home    string
	trusted bool
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, home: t.TempDir(), trusted: true}
	workspace := filepath.Join(d.home, "app")
	env := proc.Env{"HOME=" + d.home, "PATCHBAY_SYSTEM_DIR=" + d.home}
	load := func() *plan.Plan {
		agent := pi.Agent{Home: d.home, Dir: filepath.Join(d.home, "agent")}
		return plan.Load(agent, workspace, map[string]bool{workspace: d.trusted}, &plan.Plan{})
	}
	snapshot := func() status.Snapshot { return status.Snapshot{Plan: load()} }
	mask := present.Mask{Secrets: &redact.Redactor{}}
	vault := keys.NewVault(keys.Needs{
		Store:    keychain.None{Why: "this is a test"},
		Env:      func() proc.Env { return env },
		Snapshot: snapshot,
		Mask:     mask,
		Apply: func(request edit.Request) (edit.Outcome, error) {
			wanted, err := request(edit.Plans{Current: load()})
			if err == nil {
				_, err = change.Preview(wanted.Edits...)
			}
			return edit.Outcome{}, err
		},
	})
	d.Imports = New(Needs{
		Snapshot:      snapshot,
		Reread:        load,
		Env:           func() proc.Env { return env },
		Machine:       func(current *plan.Plan) importer.Machine { return MachineOf(current, env, "") },
		AskExtensions: func() {},
		Mask:          mask,
		Vault:         vault,
	})
	return d
}

func (d *desk) write(name, servers string) string {
	path := filepath.Join(d.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		d.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(`{"mcpServers": `+servers+`}`), 0o600); err != nil {
		d.t.Fatal(err)
	}
	return path
}

func (d *desk) preview(request view.ImportRequest) view.ImportPreview {
	preview, err := d.Preview(request)
	if err != nil {
		d.t.Fatal(err)
	}
	return preview
}

func TestAProjectsFileIsBoundForThatProject(t *testing.T) {
	d := newDesk(t)
	const servers = `{"a": {"command": "x"}}`
	for name, want := range map[string]plan.Scope{
		"app/.mcp.json":      plan.Project,
		"app/docs/some.json": plan.Project,
		".cursor/mcp.json":   plan.Global,
		"other/.mcp.json":    plan.Global,
	} {
		if got := d.preview(
			view.ImportRequest{Path: d.write(name, servers)},
		); got.Scope != want ||
			got.Warnings != nil {
			t.Errorf("%s goes to %s, with %v", name, got.Scope, got.Warnings)
		}
	}
	shared := d.write("app/.mcp.json", servers)
	if got := d.preview(
		view.ImportRequest{Path: shared, Scope: plan.Global},
	); !got.LeavesProject ||
		got.Warnings == nil {
		t.Errorf("got %+v", got)
	}
	d.trusted = false
	if got := d.preview(view.ImportRequest{Path: shared}); !strings.Contains(got.Refusal, "trust") {
		t.Errorf("got %q", got.Refusal)
	}
}

func TestAChoiceByIDIsForOneSourcesServerOnly(t *testing.T) {
	d := newDesk(t)
	d.write(".claude.json", `{"a": {"command": "x"}}`)
	d.write(".cursor/mcp.json", `{"a": {"command": "y"}}`)
	first := d.preview(view.ImportRequest{}).Servers[0]
	items := d.preview(view.ImportRequest{Actions: map[string]view.ImportAction{first.ID: view.DoSkip}}).Servers
	if items[0].Action != view.DoSkip || items[1].Action != view.DoImport {
		t.Errorf("got %+v", items)
	}
}

func TestAReplacementIsRefusedOnceEitherSideHasChanged(t *testing.T) {
	for _, changed := range []string{"agent/mcp.json", "source.json"} {
		d := newDesk(t)
		d.write("agent/mcp.json", `{"a": {"command": "mine", "env": {"API_KEY": "hunter2-mine"}}}`)
		source := d.write("source.json", `{"a": {"command": "theirs", "env": {"API_KEY": "hunter2-theirs"}}}`)
		request := view.ImportRequest{Path: source, Actions: map[string]view.ImportAction{"a": view.DoReplace}}
		preview := d.preview(request)
		if diff := preview.Servers[0].Diff; !strings.Contains(diff, `+  "command": "theirs"`) ||
			strings.Contains(diff, "hunter2") {
			t.Errorf("got %s", diff)
		}
		d.write(changed, `{"a": {"command": "newer"}}`)
		if _, err := d.Apply(request, preview.Digest); !problem.Is(err, problem.EditConflict) {
			t.Errorf("after a change to %s: %v", changed, err)
		}
	}
}

func TestAnExportFollowsTheProjectsOverride(t *testing.T) {
	d := newDesk(t)
	d.write("agent/mcp.json", `{"a": {"command": "x"}, "b": {"command": "y"}}`)
	d.write("app/.pi/mcp.json", `{"a": {"toolExposure": {"wipe": "hidden"}}, "b": {"enabled": false}}`)
	codex, err := d.Export("codex", nil)
	if err != nil || !strings.Contains(codex.Text, "['wipe']") || !strings.Contains(codex.Text, "enabled = false") {
		t.Errorf("got %+v, %v", codex, err)
	}
	cursor, err := d.Export("cursor", nil)
	if err != nil || strings.Contains(cursor.Text, `"b"`) || len(cursor.Notes) != 2 {
		t.Errorf("got %+v, %v", cursor, err)
	}
}
