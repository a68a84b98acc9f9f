package agreement

import (
	"maps"
	"slices"
	"testing"

	"patchbay/tests/kit"
)

func TestReferenceServers(t *testing.T) {
	h := newHome(t)
	h.Global(
		"everything", kit.Reference(t, "everything"),
		"filesystem", kit.Reference(t, "filesystem", "."),
		"memory", kit.With(kit.Reference(t, "memory"), "env", object{"MEMORY_FILE_PATH": h.Path("memory.jsonl")}),
		"thinking", kit.Reference(t, "sequential-thinking"),
	)
	listing := agree(h)
	expectStates(t, listing)
	kit.Equal(t, len(find(t, listing, "everything").Tools), 14) // the count depends on the capabilities offered
}

func greeting(members string) []string {
	const usual = `"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"n","version":"1"}`
	return []string{"-reply", `initialize={` + usual + `,` + members + `}`}
}

func listed(tools string) []string { return []string{"-reply", `tools/list={"tools":[` + tools + `]}`} }

func stateless(flags ...string) []string { return append(flags, "-era", "stateless") }

const badHeaderMark = `{"name":"marked",` +
	`"inputSchema":{"type":"object","properties":{"a":{"type":"object","x-mcp-header":"no good"}}}},` +
	`{"name":"kept","inputSchema":{"type":"object","properties":{"a":{"type":"string","x-mcp-header":"Region"}}}}`

// oddServers are fakeserver's flags, under names that start with Pi's verdict unless it is connected.
var oddServers = map[string][]string{
	"plain":                nil,
	"streams":              {"-sse"},
	"resources":            {"-resources"},
	"paged":                {"-count", "25", "-page", "10"},
	"no-tools":             {"-tools", ""},
	"stateless":            stateless(),
	"stateless-streams":    stateless("-sse", "-resources"),
	"stateless-paged":      stateless("-count", "5", "-page", "2"),
	"both":                 {"-era", "both"},
	"strict-old":           {"-strict"},
	"strict-new":           stateless("-strict"),
	"string-ids":           {"-string-ids"},
	"repeated-tool":        {"-tools", "a,a"},
	"odd-rejection":        stateless("-fail", "initialize=-32603"),
	"stateless-initialize": append(greeting(`"protocolVersion":"2026-07-28"`), "-era", "both"),
	"no-subscriptions":     stateless("-fail", "subscriptions/listen=-32601"),
	"old-protocol":         greeting(`"protocolVersion":"2024-11-05"`),
	"logging-true":         greeting(`"capabilities":{"tools":{},"logging":true}`),
	"no-capability":        greeting(`"capabilities":{}`),
	"tools-true":           greeting(`"capabilities":{"tools":true}`),
	"tools-null":           greeting(`"capabilities":{"tools":null,"resources":null}`),
	"tools-text":           greeting(`"capabilities":{"tools":"yes","resources":false}`),
	"resources-unlisted":   greeting(`"capabilities":{"tools":{},"resources":{}}`),
	"odd-hints": listed(`{"name":"a","inputSchema":{},"description":7,` +
		`"annotations":{"readOnlyHint":"true"},"icons":[{"src":"x","sizes":"48x48"}]}`),
	"header-marks":           listed(badHeaderMark),
	"stateless-header-marks": stateless(listed(badHeaderMark)...),
	"null-cursor":            {"-reply", `tools/list={"tools":[],"nextCursor":null}`},
	"bare-elicitation":       {"-send", `{"jsonrpc":"2.0","id":"e","method":"elicitation/create"}`},
	"bare-notification":      {"-send", `{"jsonrpc":"2.0","method":"notifications/elicitation/complete"}`},
	"stray-response":         {"-send", `{"jsonrpc":"2.0","id":999,"result":{}}`},
	"noise-before-list":      {"-send", `not JSON`},
	"failed-cursor":          {"-repeat-cursor"},
	"failed-cursor-type":     {"-reply", `tools/list={"tools":[],"nextCursor":7}`},
	"failed-listing":         {"-fail", "tools/list=-32603"},
	"failed-no-array":        {"-reply", `tools/list={}`},
	"failed-no-schema":       listed(`{"name":"a"}`),
	"failed-null-tool":       listed(`null`),
	"failed-nameless":        listed(`{"inputSchema":{}}`),
	"failed-no-identity":     greeting(`"serverInfo":null`),
	"failed-instructions":    greeting(`"instructions":7`),
	"failed-protocol":        greeting(`"protocolVersion":"1999-01-01"`),
	"failed-rejected":        {"-fail", "initialize=-32603"},
	"failed-future": stateless("-reply",
		`server/discover={"supportedVersions":["2099-01-01"],"capabilities":{}}`),
	"failed-wants-input": stateless("-reply",
		`tools/list={"resultType":"input_required","requestState":"s","tools":[]}`),
}

func TestOddServers(t *testing.T) {
	t.Parallel()
	for transport, entry := range map[string]func(*testing.T, ...string) object{
		"stdio": func(t *testing.T, flags ...string) object { return kit.Stdio(t, flags...) },
		"http":  func(t *testing.T, flags ...string) object { return object{"url": kit.ServeHTTP(t, flags...).URL} },
	} {
		t.Run(transport, func(t *testing.T) {
			h := newHome(t)
			entries := []any{
				"pinned", kit.With(entry(t, stateless("-strict")...), "protocol", "2026-07-28"),
				"failed-pinned", kit.With(entry(t), "protocol", "2026-07-28"),
				"failed-silent", kit.With(entry(t, "-hang", "initialize"), "timeout", 0.3),
			}
			for _, name := range slices.Sorted(maps.Keys(oddServers)) {
				entries = append(entries, name, entry(t, oddServers[name]...))
			}
			h.Global(entries...)
			expectStates(t, agree(h))
		})
	}
}

func TestNoisyAndAbsentServers(t *testing.T) {
	h := newHome(t)
	server := kit.ServeHTTP(t)
	h.Global(
		"banner", kit.Stdio(t, "-banner", "Listening on stdio"),
		"json-banner", kit.Stdio(t, "-banner", `{"level":"info"}`),
		"chatty", kit.Stdio(t, "-stderr-bytes", "2000000"),
		"failed-exit", kit.Stdio(t, "-exit", "3"),
		"failed-refused", object{"url": "http://" + kit.DeadAddress(t)},
		"failed-path", object{"url": server.URL + "/nope"},
		"failed-password", object{"url": "http://me:pw@127.0.0.1:" + server.Port + "/mcp"},
		"failed-tls", object{"url": "https://127.0.0.1:" + server.Port + "/mcp"},
	)
	expectStates(t, agree(h))
}
