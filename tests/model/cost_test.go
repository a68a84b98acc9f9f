package model_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"patchbay/tests/kit"
)

// requestLength returns the characters in the first request that Pi sends.
func (u user) requestLength(flags ...string) int {
	args := append([]string{"-p", "hi", "--no-session", "--provider", "local", "--model", "m"}, flags...)
	u.Must(u.Run(filepath.Join(u.Bin, "pi"), args...))
	return utf8.RuneCountInString(<-u.requests)
}

func TestTheTotalIsTheDifferenceFromPiWithoutMCP(t *testing.T) {
	forEachPi(t, func(t *testing.T, u user, _ bool) {
		exposed := func(exposure string, flags ...string) kit.Object {
			return kit.With(kit.Stdio(t, flags...), "exposure", exposure)
		}
		var many []any
		for i := range 30 {
			entry := kit.With(kit.Stdio(t), "description", strings.Repeat("Some words. ", i)+"\nA second line.")
			many = append(many, fmt.Sprint("server-", i), entry)
		}
		mixed := []any{
			"a", kit.Stdio(t),
			"failing", exposed("deferred", "-exit", "1"),
			"b", exposed("direct", "-count", "30", "-resources"),
			"memory", kit.With(kit.Reference(t, "memory"), "exposure", "direct"),
		}
		odd := u.Path("odd.json")
		kit.Write(t, odd, `[{"name": "filter", "inputSchema": {"properties": {"$top": {}}}}]`)
		const only = `{"codemode": {"mode": "only"}}`
		const onlyAnyway = `{"codemode": {"mode": "only"}, "defaultTools": ["+codemode", "+grep"]}`
		const bothAnyway = `{"defaultTools": ["read", "codemode", "tool_search"]}`
		withoutMCP := map[string]int{}
		for _, c := range []struct {
			name, settings string
			servers        []any
		}{
			{"the default exposure", "{}", []any{"a", kit.Stdio(t)}},
			{"deferred", "{}", []any{"a", exposed("deferred")}},
			{"three small direct tools", "{}", []any{"a", exposed("direct", "-tools", "x,y,z")}},
			{"a tool that newer Pis demote", "{}", []any{"a", exposed("direct", "-tools-file", odd)}},
			{"many with descriptions", "{}", many},
			{"mixed", "{}", mixed},
			{"mixed, with codemode only", only, mixed},
			{"codemode only, and on anyway", onlyAnyway, mixed[6:]},
			{"both tools on anyway", bothAnyway, mixed[:4]},
		} {
			u.Global(c.servers...)
			kit.Write(t, u.Settings, c.settings)
			if withoutMCP[c.settings] == 0 {
				withoutMCP[c.settings] = u.requestLength("--no-mcp")
			}
			actual := float64(u.requestLength()-withoutMCP[c.settings]) / 4
			context := gjson.Parse(u.Must(u.Patchbay("context", "--json")))
			total := context.Get("total").Num
			t.Logf("%s: estimated %.0f tokens, and Pi added %.0f", c.name, total, actual)
			if total < 0.9*actual || total > 1.1*actual {
				t.Errorf("%s is off by more than a tenth: %s", c.name, context.Get("parts"))
			}
		}
	})
}
