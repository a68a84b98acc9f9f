package installs

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"patchbay/backend/launcher"
	"patchbay/backend/pi"
)

func write(t *testing.T, content string, path ...string) string {
	t.Helper()
	file := filepath.Join(path...)
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAPythonVersionIsReadFromTheEnvironmentThatRuns(t *testing.T) {
	root := t.TempDir()
	write(t, "", root, "pyvenv.cfg")
	write(t, "", root, "lib/python3.12/site-packages/my_server_extra-9.0.dist-info/METADATA")
	write(t, "", root, "lib/python3.12/site-packages/my_server-1.10.post1.dist-info/METADATA")
	python := filepath.Join(root, "bin", "python")
	if got := []string{pythonVersionAt(python, "My.Server"), pythonVersionAt(python, "other")}; !slices.Equal(
		got, []string{"1.10.post1", ""}) {
		t.Errorf("got %q", got)
	}
}

func TestTheProgramIsTheOneThatNPXWouldChoose(t *testing.T) {
	for bin, want := range map[string]string{
		`"index.js"`:                     "pkg",
		`{"only": "a.js"}`:               "only",
		`{"a": "a.js", "pkg": "b.js"}`:   "pkg",
		`{"a": "a.js", "alias": "a.js"}`: "a",
		`{"a": "a.js", "b": "b.js"}`:     "",
		`{}`:                             "",
	} {
		folder := t.TempDir()
		write(t, `{"bin": `+bin+`}`, folder, "node_modules/@s/pkg/package.json")
		got, err := Source{Package: launcher.Package{Name: "@s/pkg"}}.Program(folder)
		if got != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %q, %v", bin, got, err)
		}
	}
}

func TestOnlyAnInstallThatNothingMayNeedIsCleared(t *testing.T) {
	agent := pi.Agent{Dir: t.TempDir()}
	for _, version := range []string{"1.0.1", "1.0.10", "2.0.0", "3.0.0", "4.0.0"} {
		write(t, "", launcher.Folder(agent, launcher.Package{Name: "a"}, version), completeMark)
	}
	notOurs := write(t, "", launcher.Shelf(agent), "notes", "keep.txt")
	write(t, "", launcher.Shelf(agent), holdsName, "a@4.0.0 2147483647 ended")
	if _, err := Hold(launcher.Folder(agent, launcher.Package{Name: "a"}, "3.0.0")); err != nil {
		t.Fatal(err)
	}
	project := write(
		t,
		`{"mcpServers": {"b": {"command": "/mcp-packages/a\u00402.0.0\/x"}}}`,
		agent.Dir,
		"project.json",
	)
	left := func() (names []string) {
		Clear(agent, func() []string { return []string{project} })
		for _, folder := range Folders(agent) {
			names = append(names, filepath.Base(folder))
		}
		return names
	}

	if got := left(); len(got) != 5 {
		t.Errorf("with no mcp.json: %q are left", got)
	}
	write(t, `{"mcpServers": {`, agent.Config())
	if got := left(); len(got) != 5 {
		t.Errorf("with a broken mcp.json: %q are left", got)
	}
	write(t, `{"mcpServers": {"a": {"command": "~/mcp-packages/a@1.0.10/x", "enabled": false}}}`, agent.Config())
	if got := left(); !slices.Equal(got, []string{"a@1.0.10", "a@2.0.0", "a@3.0.0"}) {
		t.Errorf("%q are left", got)
	}
	if _, err := os.Stat(notOurs); err != nil {
		t.Error(err)
	}
}
