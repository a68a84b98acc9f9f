package commands

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/tests/kit"
)

const toolsWithSchemas = `[
	{
		"name": "search",
		"description": "Finds notes \u001b[2J with sk-canary-0123456789abcdef.\nA second line.",
		"inputSchema": {
			"type": "object",
			"properties": {
				"z": {"type": "integer", "maximum": 9007199254740993},
				"tags": {"items": {"type": "string"}}
			},
			"required": ["z"]
		},
		"outputSchema": {"type": "object", "required": ["hits"]},
		"annotations": {"readOnlyHint": true}
	},
	{"name": "wipe", "inputSchema": {"type": "object"}, "annotations": {"destructiveHint": true}}
]`

func TestToolsShowsSignaturesAndSchemas(t *testing.T) {
	h, other := newHome(t), kit.NewJournal(t)
	kit.Write(t, h.Path("tools.json"), toolsWithSchemas)
	notes := kit.Stdio(t, "-tools-file", h.Path("tools.json"))
	h.Global(
		"notes", kit.With(notes, "env", kit.Object{"API_KEY": "sk-canary-0123456789abcdef"}),
		"other", kit.Stdio(t, "-record", other.Path),
		"bare", kit.Stdio(t, "-tools", ""),
	)

	all := h.Must(h.Patchbay("tools", "notes"))
	kit.Contains(t, all, "search(z: integer, tags?: string[]) [read-only]\n  Finds notes", "wipe() [destructive]")
	kit.Lacks(t, all, "second line")
	one := h.Must(h.Patchbay("tools", "notes", "search"))
	kit.Contains(t, one, "A second line.", "Input schema:", `"maximum": 9007199254740993`, "Output schema:", `"hits"`)

	listed := h.Must(h.Patchbay("tools", "notes", "--json"))
	kit.Equal(t, gjson.Get(listed, "#.name|@ugly").Raw, `["search","wipe"]`)
	kit.Equal(t, gjson.Get(listed, "0.inputSchema.properties.@keys").Raw, `["z","tags"]`)
	kit.Equal(t, gjson.Get(listed, "0.inputSchema.properties.z.maximum").Raw, "9007199254740993")
	kit.Equal(t, gjson.Get(h.Must(h.Patchbay("tools", "notes", "wipe", "--json")), "destructive").Bool(), true)
	kit.Lacks(t, all+one+listed, "canary", "\x1b")

	kit.Equal(t, strings.TrimSpace(h.Must(h.Patchbay("tools", "bare", "--json"))), "[]")
	missing := h.Patchbay("tools", "notes", "serach")
	kit.Equal(t, missing.Status, 1)
	kit.Contains(t, missing.Stderr, `no tool named "serach"`, "patchbay tools notes")
	kit.Equal(t, other.Count("start"), 0)
}

func TestListStartsAndJudgesOnlyTheServersNamed(t *testing.T) {
	h, other := newHome(t), kit.NewJournal(t)
	h.Global(
		"a", kit.Stdio(t),
		"broken", kit.Stdio(t, "-record", other.Path, "-exit", "1"),
		"invalid", `{"command": 3}`,
		"b", kit.Stdio(t),
	)
	listed := h.Must(h.Patchbay("list", "b", "a", "b", "--json"))
	kit.Equal(t, gjson.Get(listed, "[servers.#.name,servers.#.state,errors]|@ugly").Raw,
		`[["a","b"],["connected","connected"],[]]`)

	misspelt := h.Patchbay("list", "broken", "c")
	kit.Equal(t, misspelt.Status, 1)
	kit.Contains(t, misspelt.Stderr, `no server named "c"`)
	kit.Equal(t, other.Count("start"), 0)
	kit.Equal(t, h.Patchbay("list", "a", "invalid").Status, 1)
	kit.Equal(t, h.Patchbay("list", "broken").Status, 1)
}

func TestAFailedStartPrintsTheServersStderr(t *testing.T) {
	h := newHome(t)
	const traceback = "Traceback (most recent call last):\n" +
		"  File \"server.py\", line 3\nKeyError: sk-canary-0123456789abcdef"
	entry := kit.Stdio(t, "-stderr", traceback, "-exit", "1")
	h.Global("a", kit.With(entry, "env", kit.Object{"API_KEY": "sk-canary-0123456789abcdef"}))
	for _, line := range []string{"list", "list a", "tools a", "call a echo", "doctor"} {
		result := h.Patchbay(strings.Fields(line)...)
		printed := line + result.Stdout + result.Stderr
		kit.Equal(t, result.Status, 1)
		kit.Contains(t, printed, "exited with code 1", "Traceback", `  File "server.py", line 3`, "KeyError")
		kit.Lacks(t, printed, "ts log", "canary")
	}
}
