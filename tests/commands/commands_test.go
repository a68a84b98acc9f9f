// Package commands runs Patchbay's command line as a script would.
package commands

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"patchbay/tests/kit"
)

func newHome(t *testing.T) *kit.Home {
	t.Parallel()
	return kit.NewHome(t)
}

func TestRefusalsSayWhyAndChangeNothing(t *testing.T) {
	h := newHome(t)
	h.Global("a", `{"command": "x"}`)
	h.Project()
	before := kit.Read(t, h.Config) + kit.Read(t, h.ProjectConfig)
	for line, says := range map[string]string{
		"add a -- y":               "already a server",
		"add a.b -- y":             "letters, digits",
		"add b":                    "--url URL or a command",
		"add b --env A -- y":       "KEY=VALUE",
		"add b --header A=b -- y":  "does not apply",
		"add -l b -- y":            "not trusted",
		"remove b":                 "no server named",
		"remove -l a":              "leave out -l",
		"set a":                    "required",
		"set a --exposure loud":    "not an exposure",
		"set a --tool x":           "PATTERN=MODE",
		"set a -l --enabled=false": "not trusted",
		"trust --deny --forget":    "deny",
		"lsit":                     "neither a command nor a folder",
	} {
		result := h.Patchbay(strings.Fields(line)...)
		if result.Status == 0 || result.Stdout != "" || !strings.Contains(result.Stderr, says) {
			t.Errorf("%s: want %q on stderr, got %+v", line, says, result)
		}
	}
	kit.Equal(t, kit.Read(t, h.Config)+kit.Read(t, h.ProjectConfig), before)
}

func TestListInWords(t *testing.T) {
	h := newHome(t)
	kit.Contains(t, h.Must(h.Patchbay("list")), "No servers", h.Config)
	h.Must(h.Patchbay("add", "a", "--", "no-such-program"))
	result := h.Patchbay("list")
	kit.Equal(t, result.Status, 1)
	kit.Contains(t, result.Stdout, "a: failed", "was not found")
	h.Must(h.Patchbay("add", "a", "--replace", "--", kit.FakeServer(t), "-tools", "read,wipe"))
	h.Must(h.Patchbay("set", "a", "--tool", "w*=hidden"))
	kit.Contains(t, h.Must(h.Patchbay("list")), "a: connected, 2 tools (codemode, global)", "read, wipe [hidden]")
}

func TestEightWritersAllGetIn(t *testing.T) {
	h, cli := newHome(t), kit.CLI(t)
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() { kit.Equal(t, h.Run(cli, "add", fmt.Sprint("s", i), "--", "x").Status, 0) })
	}
	writers.Wait()
	kit.Equal(t, strings.Count(kit.Read(t, h.Config), `"command"`), 8)
}

func TestAFullDiskLosesNothing(t *testing.T) {
	h := newHome(t)
	h.Global("a", `{"command": "x"}`)
	before := kit.Read(t, h.Config)
	result := h.Run("sh", "-c", `ulimit -f 1; exec "$0" add b -- "$1"`, kit.CLI(t), strings.Repeat("x", 4096))
	kit.Contains(t, result.Stderr, "no room", h.Config)
	left, _ := os.ReadDir(h.Agent)
	kit.Equal(t, []any{result.Status, kit.Read(t, h.Config), len(left)}, []any{1, before, 1})
}
