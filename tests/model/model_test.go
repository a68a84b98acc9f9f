// Package model_test compares Patchbay's forecast with the request that the real Pi sends to a model.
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

	"github.com/tidwall/gjson"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

const reply = `{"id":"1","choices":[{"index":0,"delta":{"content":"ok"},"finish_reason":"stop"}]}`

// A user has one version of Pi on PATH, and a model that records its first request.
type user struct {
	*kit.Home
	requests chan string
}

func forEachPi(t *testing.T, test func(t *testing.T, u user, isOldest bool)) {
	t.Parallel()
	for _, version := range []string{"pi-current", "pi-oldest"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			u := user{kit.NewHome(t), make(chan string, 1)}
			model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				u.requests <- string(body)
				w.Header().Set("Content-Type", "text/event-stream")
				fmt.Fprint(
					w,
					"data: "+reply+"\n\ndata: [DONE]\n\n",
				)
			}))
			t.Cleanup(model.Close)
			kit.Write(
				t,
				filepath.Join(u.Agent, "models.json"),
				`{"providers":{"local":{"baseUrl":"`+model.URL+`/v1",
					"api":"openai-completions","apiKey":"x","models":[{"id":"m"}]}}}`,
			)
			kit.Script(
				t,
				filepath.Join(u.Bin, "pi"),
				fmt.Sprintf("#!/bin/sh\nexec %s %s \"$@\"\n", kit.Node(t), kit.Peer(t, version+"/dist/bundle/cli.js")),
			)
			test(t, u, version == "pi-oldest")
		})
	}
}

// agree fails unless the forecast matches the request, and returns both.
func (u user) agree(t *testing.T) (forecast view.Context, declared []string, request string) {
	t.Helper()
	kit.OK(t, json.Unmarshal([]byte(u.Must(u.Patchbay("context", "--json"))), &forecast))
	u.Must(u.Run(filepath.Join(u.Bin, "pi"), "-p", "hi", "--no-session", "--provider", "local", "--model", "m"))
	request = <-u.requests
	var predicted, fromMCP []string
	characters := 0
	for _, tool := range gjson.Get(request, "tools.#.function").Array() {
		name := tool.Get("name").Str
		if declared = append(declared, name); strings.Contains(name, "mcp_") {
			fromMCP, characters = append(fromMCP, name), characters+len([]rune(tool.Raw))
		}
	}
	for _, tool := range forecast.Declared {
		predicted = append(predicted, tool.Name)
	}
	slices.Sort(predicted)
	slices.Sort(fromMCP)
	kit.Equal(t, predicted, fromMCP)
	kit.Equal(t, forecast.Codemode, slices.Contains(declared, "codemode"))
	kit.Equal(t, forecast.ToolSearch, slices.Contains(declared, "tool_search"))
	if actual := characters / 4; forecast.Tokens*10 < actual*9 || forecast.Tokens*10 > actual*11 {
		t.Errorf("estimated %d tokens, and Pi sent %d", forecast.Tokens, actual)
	}
	return forecast, declared, request
}

func (u user) prefer(key, value string) { u.Must(u.Patchbay("prefs", key, value)) }

func TestDeclaredNamesAndTokensMatchTheRequest(t *testing.T) {
	forEachPi(t, func(t *testing.T, u user, isOldest bool) {
		odd := u.Path("odd.json")
		kit.Write(t, odd, `[
			{"name": "a.b", "inputSchema": {}}, {"name": "a-b", "inputSchema": {}},
			{"name": "ü😀", "description": "Größe", "inputSchema": {}},
			{"name": "`+strings.Repeat("long", 20)+`", "title": "A title", "inputSchema": {}},
			{"name": "filter", "inputSchema": {"type": "object",
				"properties": {"q": {"type": "object", "properties": {"$top": {}}}}}},
			{"name": "fine", "inputSchema": {"type": "object",
				"properties": {"q": {"default": {"properties": {"$top": 1}}}}}}]`)
		u.Global(
			"every-thing",
			kit.With(
				kit.Reference(t, "everything"),
				"exposure",
				"direct",
				"toolExposure",
				kit.Object{"get-*": "hidden", "get-sum": "direct"},
			),
			"odd",
			kit.With(kit.Stdio(t, "-tools-file", odd), "exposure", "direct"),
			"muted",
			kit.With(kit.Stdio(t, "-tools", "keep,drop"), "exposure", "hidden"),
			"later",
			kit.With(kit.Stdio(t, "-count", "3"), "exposure", "deferred"),
			"off",
			kit.With(kit.Stdio(t), "exposure", "direct", "enabled", false),
		)
		u.Trust(true)
		u.Must(u.Patchbay("set", "muted", "-l", "--tool", "keep=direct"))
		forecast, declared, _ := u.agree(t)
		kit.Contains(
			t,
			strings.Join(declared, " "),
			"mcp__muted__keep",
			"read_mcp_resource",
			"mcp__every_thing__get_sum",
		)
		kit.Equal(t, slices.Contains(declared, "mcp__odd__filter"), isOldest)
		kit.Equal(t, len(forecast.Warnings) == 1 && forecast.Warnings[0].Code == "tool-demoted", !isOldest)
	})
}

func TestCodemodeSwitchesHaveTheStatedEffect(t *testing.T) {
	forEachPi(t, func(t *testing.T, u user, _ bool) {
		u.Global("a", kit.Stdio(t, "-count", "2"))
		forecast, _, _ := u.agree(t)
		kit.Equal(t, forecast.Counts.Codemode, 2)

		u.prefer("auto-enable-codemode", "false")
		forecast, _, _ = u.agree(t)
		kit.Equal(t, forecast.Counts.Unreachable, 2)

		kit.Write(t, u.Settings, `{"defaultTools": []}`)
		u.prefer("codemode-by-default", "true")
		_, declared, _ := u.agree(t)
		kit.Equal(t, declared, []string{"codemode"})
	})
}

func TestModeBudgetAndLightModeHaveTheStatedEffect(t *testing.T) {
	forEachPi(t, func(t *testing.T, u user, isOldest bool) {
		u.Global("a", kit.Stdio(t), "b", kit.With(kit.Stdio(t, "-count", "2"), "exposure", "direct"))
		kit.Write(t, filepath.Join(u.Agent, "extensions", "tool.js"), `export default (pi) => pi.registerTool({
			name: "weigh", label: "weigh", description: "Weighs a parcel.", exposure: "codemode",
			parameters: {type: "object", properties: {parcel: {type: "string"}}}, execute() {}})`)
		u.prefer("codemode-mode", "only")
		forecast, declared, byDefault := u.agree(t)
		kit.Equal(t, slices.Contains(declared, "bash"), false)
		kit.Equal(t, len(forecast.Declared) == 0, isOldest)

		stated := gjson.Get(u.Must(u.Patchbay("prefs", "--json")), "inline-budget.value").Raw
		kit.Equal(t, stated == "3000", isOldest)
		sizes := map[string]int{}
		for _, budget := range []string{"0", "3000"} {
			u.prefer("inline-budget", budget)
			_, _, request := u.agree(t)
			sizes[budget] = len(request)
		}
		kit.Equal(t, sizes[stated], len(byDefault))
		kit.Equal(t, sizes["0"] < sizes["3000"], true)

		u.prefer("light-mode", "true")
		_, declared, _ = u.agree(t)
		kit.Equal(t, declared, []string{"read", "bash", "edit", "write"})
	})
}

func TestAProjectsSettingsWin(t *testing.T) {
	forEachPi(t, func(t *testing.T, u user, _ bool) {
		u.Global("a", kit.With(kit.Stdio(t), "exposure", "direct"))
		u.prefer("light-mode", "true")
		u.Trust(true)
		kit.Write(
			t,
			filepath.Join(u.Workspace, ".pi", "settings.json"),
			`{"extensions": ["+builtin:mcp", "+builtin:codemode"], "defaultTools": ["+codemode"]}`,
		)
		_, declared, _ := u.agree(t)
		kit.Contains(t, strings.Join(declared, " "), "mcp__a__echo", "codemode")
		kit.Equal(t, gjson.Get(u.Must(u.Patchbay("prefs", "--json")), "codemode-by-default.source").Str, "project")
	})
}
