package model_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

// A request is a tool that the model asks for, with its arguments.
type request struct {
	name      string
	arguments kit.Object
}

func script(lines ...string) request {
	return request{"codemode", kit.Object{"code": strings.Join(lines, "\n")}}
}

// converse runs Pi with a model that asks for one turn's tools after another, and then stops.
func (u user) converse(t *testing.T, flags []string, turns ...[]request) {
	t.Helper()
	u.Must(u.tryToConverse(t, flags, turns...))
}

func (u user) tryToConverse(t *testing.T, flags []string, turns ...[]request) kit.Result {
	t.Helper()
	remaining := make(chan []request, len(turns))
	for _, turn := range turns {
		remaining <- turn
	}
	close(remaining)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		var calls []kit.Object
		for i, wanted := range <-remaining {
			arguments, _ := json.Marshal(wanted.arguments)
			function := kit.Object{"name": wanted.name, "arguments": string(arguments)}
			calls = append(calls, kit.Object{"index": i, "id": fmt.Sprint("call", i), "function": function})
		}
		choice := kit.Object{"delta": kit.Object{"content": "ok"}, "finish_reason": "stop"}
		if calls != nil {
			choice = kit.Object{"delta": kit.Object{"tool_calls": calls}, "finish_reason": "tool_calls"}
		}
		chunk, _ := json.Marshal(kit.Object{"id": "1", "choices": []kit.Object{choice}})
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", chunk)
	}))
	defer model.Close()
	provider := kit.Object{
		"baseUrl": model.URL + "/v1",
		"api":     "openai-completions",
		"apiKey":  "x",
		"models":  []kit.Object{{"id": "m"}},
	}
	kit.Write(
		t,
		filepath.Join(u.Agent, "models.json"),
		kit.JSON(kit.Object{"providers": kit.Object{"local": provider}}),
	)
	args := append([]string{"-p", "hi", "--provider", "local", "--model", "m"}, flags...)
	return u.Run(filepath.Join(u.Bin, "pi"), args...)
}

// usage returns the report, and its tools as lines of "server/tool direct+deferred+codemode errors".
func (u user) usage(t *testing.T, flags ...string) (report view.Usage, tools []string) {
	t.Helper()
	kit.OK(t, json.Unmarshal([]byte(u.Must(u.Patchbay(append([]string{"usage", "--json"}, flags...)...))), &report))
	for _, server := range report.Servers {
		for _, tool := range server.Tools {
			const format = "%s/%s %d+%d+%d %d"
			tools = append(tools, fmt.Sprintf(format,
				server.Name, tool.Name, tool.Direct, tool.Deferred, tool.Codemode, tool.Errors))
		}
	}
	slices.Sort(tools)
	return report, tools
}

func TestUsageCountsEveryKindOfCallThatPiMakes(t *testing.T) {
	forEachPi(t, func(t *testing.T, u user, _ bool) {
		const secret = "sk-live-0123456789abcdefghij"
		const refusal = `tools/call={"isError":true,"content":[{"type":"text","text":"Bad key ` + secret + `"}]}`
		long := strings.Repeat("long-", 15)
		direct := func(flags ...string) kit.Object { return kit.With(kit.Stdio(t, flags...), "exposure", "direct") }
		u.Global(
			"a", kit.Stdio(t, "-tools", "b-x,same.name,same-name,"+long),
			"a-b", direct("-tools", "x"),
			"refusing", kit.With(direct("-reply", refusal), "env", kit.Object{"API_KEY": secret}),
			"broken", direct("-fail", "tools/call=-32000"),
			"later", kit.With(kit.Stdio(t, "-count", "3", "-resources"), "exposure", "deferred"),
			"idle", kit.Stdio(t),
		)
		none := kit.Object{}
		u.converse(t, nil,
			[]request{
				{"mcp__a_b__x", none}, {"mcp__a_b__x", none}, {"mcp__refusing__echo", none},
				{"mcp__broken__echo", none}, {"mcp__a_b__invented", none}, {"mcp__invented__x", none},
				{"read", kit.Object{"path": "missing"}},
			},
			[]request{{"tool_search", kit.Object{"query": "later get_issue", "limit": 1}}},
			[]request{{"mcp__later__get_issue", kit.Object{"repository": "r"}}, {"mcp__later__get_issue", none}},
			[]request{script(
				`for (const { name } of ALL_TOOLS) if (name.startsWith("mcp__a__")) await tools[name]({});`,
				`await tools.mcp__a_b__x({});`,
				`await tools.list_mcp_resources({ server: "later" });`,
				`await tools.mcp__refusing__echo({});`,
				`await tools.mcp__broken__echo({});`, // which ends the script
			)},
		)
		files, _ := filepath.Glob(filepath.Join(u.Agent, "sessions", "*", "*.jsonl"))
		want := []string{
			"a-b/invented 1+0+0 1", "a-b/x 2+0+1 0",
			"a/b-x 0+0+1 0", "a/" + long + " 0+0+1 0", "a/same-name 0+0+1 0", "a/same.name 0+0+1 0",
			"broken/echo 1+0+1 2", "later/get_issue 0+2+0 1", "later/list_mcp_resources 0+0+1 0",
			"refusing/echo 1+0+1 2",
		}
		report, tools := u.usage(t)
		kit.Equal(t, tools, want)
		kit.Equal(t, report.Servers[len(report.Servers)-1].Name, "idle")
		kit.Equal(t, report.Notes, []string{})

		// Pi's documented list of a script's calls stops at 256.
		u.converse(t, []string{"--continue"}, []request{script(
			`for (let i = 0; i < 300; i++) await tools.mcp__a__b_x({ i });`,
			`await tools.mcp__refusing__echo({});`,
		)})
		u.converse(t, []string{"--fork", files[0]}, []request{{"mcp__a_b__x", none}})
		kit.Write(t, filepath.Join(u.Workspace, ".pi", "settings.json"), `{"sessionDir": "talks"}`)
		u.converse(t, nil, []request{{"mcp__a_b__x", none}})
		want[1], want[2], want[9] = "a-b/x 4+0+1 0", "a/b-x 0+0+301 0", "refusing/echo 1+0+2 3"
		before := kit.Read(t, files[0])
		failed := u.Must(u.Patchbay("usage", "--failed"))
		kit.Contains(t, failed, "Bad key", "refused on purpose")
		kit.Lacks(t, failed, secret)

		u.Global() // the true names outlast the servers
		report, tools = u.usage(t)
		kit.Equal(t, tools, want)
		kit.Equal(t, report.Sessions, 3)
		kit.Equal(t, report.Servers[0].Configured, false)
		kit.Equal(t, kit.Read(t, files[0]), before)

		cache := u.Path(".config/patchbay/usage")
		kit.Lacks(t, kit.Read(t, filepath.Join(cache, "index")), "Bad key")
		u.prefer("usage", "false")
		kit.Contains(t, u.Patchbay("usage").Stderr, "prefs usage true")
		kit.Equal(t, kit.Exists(cache), false)
	})
}
