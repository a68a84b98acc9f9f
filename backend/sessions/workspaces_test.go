package sessions

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patchbay/backend/pi"
	"patchbay/backend/safefile"
)

func write(t testing.TB, path string, lines ...string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(strings.Join(lines, "")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func header(workspace string) string {
	const format = `{"type":"session","version":3,"id":"s","timestamp":"2027-01-02T03:04:05.000Z","cwd":%q}` + "\n"
	return fmt.Sprintf(format, workspace)
}

func scratchAgent(t *testing.T) pi.Agent {
	home := safefile.RealPath(t.TempDir())
	return pi.Agent{Home: home, Dir: filepath.Join(home, "agent")}
}

func noEnv(string) string { return "" }

func TestRootsFollowTheVariableAndBothSettings(t *testing.T) {
	agent := scratchAgent(t)
	app, api := filepath.Join(agent.Home, "app"), filepath.Join(agent.Home, "api")
	write(t, agent.Settings(), `{"sessionDir": "talks"}`)
	write(t, pi.ProjectSettings(api), "\uFEFF", `{"sessionDir": "~/own"}`)
	getenv := func(string) string { return "~/chosen" }
	want := []Root{
		{Path: filepath.Join(agent.Dir, "sessions"), Nested: true},
		{Path: filepath.Join(agent.Home, "chosen")},
		{Path: filepath.Join(app, "talks")},
		{Path: filepath.Join(agent.Home, "own")},
	}
	if got := Roots(agent, getenv, []string{app, api}); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestWorkspacesComeFromHeaders(t *testing.T) {
	agent := scratchAgent(t)
	at := func(name string) string { return filepath.Join(agent.Home, filepath.FromSlash(name)) }
	for i, name := range []string{"a-b", "a/b", "gone", "plain"} { // the first two share a folder
		write(t, filepath.Join(UsualFolder(agent.Dir, at(name)), fmt.Sprint(i, ".jsonl")), header(at(name)))
	}
	write(t, filepath.Join(UsualFolder(agent.Dir, at("plain")), "0.jsonl"), "not a session\n")
	write(t, agent.Settings(), `{"sessionDir": "~/flat"}`)
	write(t, at("flat/1.jsonl"), "\uFEFF", strings.ReplaceAll(header(at("x")), "\n", "\r\n"))
	write(t, at("flat/2.jsonl"), header(at("y")))
	want := []string{at("a-b"), at("a/b"), at("plain"), at("x"), at("y")}
	for _, workspace := range want {
		write(t, filepath.Join(workspace, "README"))
	}
	if got := Workspaces(Roots(agent, noEnv, nil)); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestOneHeaderIsEnoughUnlessAnotherFolderHasTheSameName(t *testing.T) {
	agent := scratchAgent(t)
	workspace := filepath.Join(agent.Home, "my-app")
	folder := UsualFolder(agent.Dir, workspace)
	write(t, filepath.Join(workspace, "README"))
	if !isSoleOwner(workspace, folder) {
		t.Error("a workspace with no rival does not own its folder")
	}
	write(t, filepath.Join(agent.Home, "my", "app", "README"))
	if isSoleOwner(workspace, folder) {
		t.Error("my/app was missed")
	}
}
