// Package doctor_test makes each mistake for real, and has the real Pi load what the doctor leaves.
package doctor_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"

	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func inUTF16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func server(fields string) string { return `{"mcpServers": {"a": {"command": "fake"` + fields + `}}}` }

func home(t *testing.T) *kit.Home {
	t.Parallel()
	h := kit.NewHome(t)
	kit.OK(t, os.Symlink(kit.FakeServer(t), filepath.Join(h.Bin, "fake")))
	h.Trust(true)
	return h
}

func TestAHealthySetUpReportsNothing(t *testing.T) {
	h := home(t)
	kit.Write(
		t,
		h.Config,
		`{"$schema": "x", "//": "one", "//": "two", "_mcpServers": {"parked": {"command": "missing"}}, "mcpServers": {
		"e": {"command": "fake", "_url": "http://127.0.0.1:9/mcp", "args2": ["-x"], "env": {"SORT_KEY": "name",
			"TOKEN_LIMIT": "4000", "A": "$${env:A}"}},
		"a": {"command": "fake", "timeout": 3600, "x-note": 1, "tags": [], "env": {"NODE_ENV": "production",
			"API_KEY": "${HOME}"}, "toolExposure": {"echo": "direct", "*": "hidden"}},
		"b": {"command": "sh", "args": ["-c", "exec fake -tools ${HOME}"]},
		"c": {"command": "fake", "args": ["-tools", "", "-resources"]},
		"d": {"command": "missing", "enabled": false}}}`,
	)
	kit.Write(t, filepath.Join(h.Workspace, ".mcp.json"), server(""))
	kit.Equal(t, h.Must(h.Patchbay("doctor")), "No problems found.\n")

	kit.Write(t, filepath.Join(h.Workspace, ".mcp.json"), `{"mcpServers": {"unread": {"command": "fake"}}}`)
	kit.Contains(t, h.Patchbay("doctor").Stdout, problem.StrayConfig)
}

func TestManyServersAreMendedInOneWriteWhoseBackupImportsAsItWas(t *testing.T) {
	h := home(t)
	entry := `{"command": "missing", "env": {"A": "pa$$word"}, "disabled": true}`
	h.Global("a", entry, "b", entry, "c", entry)
	said := h.Must(h.Patchbay("doctor", "--fix", "--yes"))
	kit.Contains(t, said, "Fixed 3 servers")
	backups, err := filepath.Glob(h.Path(".config/patchbay/backups/*"))
	kit.OK(t, err)
	kit.Equal(t, len(backups), 1)
	kit.Equal(t, strings.Count(h.Must(h.Patchbay("import", backups[0])), "already there"), 3)
}

func TestChoicesThatKeepServersFromTheModelAreNoted(t *testing.T) {
	h := home(t)
	h.Trust(false)
	kit.Write(t, h.ProjectConfig, server(""))
	h.Must(h.Patchbay("prefs", "light-mode", "true"))
	kit.Contains(
		t,
		h.Must(h.Patchbay("doctor")),
		"note: Light Mode is on",
		"is ignored because the project is not trusted",
	)
	kit.Write(t, h.Config, server(","))
	kit.Write(t, h.Settings, `{"extensions": ["!**/*"]}`)
	kit.Contains(t, h.Must(h.Patchbay("context")), "Light Mode is on", "trailing comma", "not trusted")
}

func TestWhatPiCannotSendOrTimeFailsHereToo(t *testing.T) {
	h := home(t)
	url := kit.ServeHTTP(t).URL
	h.Global(
		"wide",
		kit.Object{"url": url, "headers": kit.Object{"X-A": "日本"}},
		"name",
		kit.Object{"url": url, "headers": kit.Object{"Authorization: Basic hunter2": "="}},
		"timer",
		kit.Object{"command": "sh", "args": []string{"-c", "sleep 0.2; exec fake"}, "timeout": 3600000},
	)
	ours := h.Patchbay("list", "--json").Stdout
	for _, listing := range []string{ours, h.Pi("mcp", "list", "--json").Stdout} {
		kit.Equal(t, gjson.Get(listing, "servers.#.state|@ugly").Raw, `["failed","failed","failed"]`)
	}
	kit.Lacks(t, ours, "hunter2")
	kit.Contains(
		t,
		h.Patchbay("add", "x", "--url", url, "--header", "Authorization: Basic hunter2==").Stderr,
		"KEY=VALUE",
	)
}

func TestAReadableSecretIsMadePrivate(t *testing.T) {
	h := home(t)
	kit.Write(t, h.Config, server(`, "env": {"API_KEY": "hunter2-hunter2"}`))
	kit.OK(t, os.Chmod(h.Config, 0o644))
	kit.Contains(t, h.Patchbay("doctor").Stdout, problem.SecretReadable)
	h.Must(h.Patchbay("doctor", "--fix", "--yes"))
	info, err := os.Stat(h.Config)
	kit.OK(t, err)
	kit.Equal(t, info.Mode().Perm(), os.FileMode(0o600))
}

func TestAnExtensionsFieldsAreLeftAloneWhileItHandlesMCP(t *testing.T) {
	h := home(t)
	original := server(`, "directTools": true`)
	kit.Write(t, h.Config, original)
	kit.Write(t, h.Settings, `{"packages": ["npm:pi-mcp-adapter"]}`)
	h.Must(h.Patchbay("doctor", "--fix", "--yes"))
	kit.Equal(t, kit.Read(t, h.Config), original)
}

func TestCallPrintsTheResultAndReportsFailure(t *testing.T) {
	h := home(t)
	h.Global(
		"a",
		kit.Stdio(t),
		"bad",
		kit.Stdio(t, "-reply", `tools/call={"isError":true,"content":[{"type":"text","text":"no\u001b[2J"}]}`),
	)
	kit.Contains(t, h.Must(h.Patchbay("call", "a", "echo", `{"id": 9007199254740993}`)), "9007199254740993")
	for says, args := range map[string][]string{
		`no\u001b[2J`:   {"bad", "echo"},
		"no tool named": {"a", "nope"},
		"JSON":          {"a", "echo", "{"},
		"no server":     {"x", "echo"},
	} {
		result := h.Patchbay(append([]string{"call"}, args...)...)
		kit.Equal(t, result.Status, 1)
		kit.Contains(t, result.Stdout+result.Stderr, says)
	}
}

func TestTheManualListsEveryCode(t *testing.T) {
	manual := kit.Read(t, "../../docs/problems.md")
	for line := range strings.Lines(kit.Read(t, "../../backend/problem/codes.go")) {
		if words := strings.Fields(line); slices.Contains(words, "=") {
			kit.Contains(t, manual, "`"+strings.Trim(words[2], `"`)+"`")
		}
	}
}
