package forecast

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// layers reads text that holds the keys of both mcp.json and settings.json.
func layers(t *testing.T, text string) pi.Layers {
	t.Helper()
	_, root, err := pi.SettingsFormat.Open([]byte(cmp.Or(text, "{}")))
	if err != nil {
		t.Fatal(err)
	}
	return pi.Layers{Config: root, Settings: root}
}

func conditions(t *testing.T, version pi.Version, global string) Conditions {
	t.Helper()
	return Conditions{Settings: pi.ReadSettings(layers(t, global), pi.Layers{}, version), Version: version}
}

func server(name string, exposure pi.Exposure, tools ...string) Server {
	made := Server{ID: "global:" + name, Name: name, Policy: pi.Policy{Exposure: exposure}}
	for _, tool := range tools {
		made.Tools = append(made.Tools, pi.Tool{Name: tool, Description: "Does " + tool + ".", Schema: "{}"})
	}
	return made
}

func routes(f Forecast) string {
	var found []string
	for _, tool := range f.Tools {
		found = append(found, string(tool.Route))
	}
	return strings.Join(found, " ")
}

func TestRoutesFollowTheSettings(t *testing.T) {
	servers := []Server{
		server("a", pi.Direct, "x"),
		server("b", pi.Codemode, "x"),
		server("c", pi.Deferred, "x"),
		server("d", pi.Hidden, "x"),
	}
	for _, c := range []struct {
		version  pi.Version
		settings string
		want     string
	}{
		{"1.11.0", ``, "declared codemode search hidden"},
		{"1.11.0", `{"autoEnableCodemode": false}`, "declared search search hidden"},
		{"1.11.0", `{"extensions": ["-builtin:tool-search"]}`, "declared codemode codemode hidden"},
		{"1.11.0", `{"extensions": ["!builtin:{codemode,tool-search}"]}`, "declared unreachable unreachable hidden"},
		{"1.11.0", `{"extensions": ["-builtin:mcp"]}`, "unreachable unreachable unreachable hidden"},
		{"1.11.0", `{"codemode": {"mode": "only"}}`, "declared codemode search hidden"},
		{"1.4.0", `{"codemode": {"mode": "only"}}`, "codemode codemode search hidden"},
	} {
		if got := routes(Predict(servers, conditions(t, c.version, c.settings))); got != c.want {
			t.Errorf("Pi %s with %s: got %s, want %s", c.version, c.settings, got, c.want)
		}
	}
}

func TestARuleExposesAToolOfAHiddenServer(t *testing.T) {
	muted := server("a", pi.Hidden, "keep", "drop")
	muted.Rules = []pi.Rule{{Pattern: "k*", Exposure: pi.Direct}}
	f := Predict([]Server{muted}, conditions(t, "", ""))
	if routes(f) != "declared hidden" || f.Codemode || f.Search || f.Total.Tools != f.Tools[0].Tokens {
		t.Errorf("got %+v", f)
	}
}

func TestResourceToolsTakeTheWidestExposure(t *testing.T) {
	servers := []Server{server("a", pi.Deferred), server("b", pi.Direct), server("c", pi.Hidden)}
	for i, want := range []string{"search search search", "declared declared declared", ""} {
		offering := slices.Clone(servers)
		offering[i].HasResources = true
		offering[2].HasResources = true
		if got := routes(Predict(offering, conditions(t, "", ""))); got != want {
			t.Errorf("resources on %s: got %q, want %q", offering[i].Name, got, want)
		}
	}
}

func TestOnlyNewerPisDemoteAToolWithAnOddParameter(t *testing.T) {
	odd := server("a", pi.Direct, "x")
	odd.Tools[0].Schema = `{"properties": {"$top": {}}}`
	if got := routes(Predict([]Server{odd}, conditions(t, "1.8.0", ""))); got != "declared" {
		t.Errorf("1.8: got %s", got)
	}
	newer := conditions(t, "1.9.0", "")
	f := Predict([]Server{odd}, newer)
	warnings := f.Warnings(newer.Settings)
	if routes(f) != "codemode" || len(warnings) != 1 || warnings[0].Code != problem.ToolDemoted {
		t.Errorf("1.9: got %s, %v", routes(f), warnings)
	}
}

func TestPropertyNamesAreCheckedAtAnyDepthButNotInData(t *testing.T) {
	for schema, want := range map[string]bool{
		`{"properties": {"a.b-c_1": {}}}`:                         true,
		`{"properties": {"": {}}}`:                                false,
		`{"properties": {"` + strings.Repeat("a", 65) + `": {}}}`: false,
		`{"anyOf": [{"items": {"properties": {"a b": {}}}}]}`:     false,
		`{"default": {"properties": {"a b": 1}}}`:                 true,
		`{"properties": {"default": {"properties": {"$": {}}}}}`:  false,
	} {
		if got := isDeclarable(gjson.Parse(schema)); got != want {
			t.Errorf("%s: got %v", schema, got)
		}
	}
}

func TestADeclarationIsAsLongAsWhatPiSends(t *testing.T) {
	tool := pi.Tool{Name: "x", Description: " Größe 😀 ", Schema: `{ "title": "\u00e9" }`}
	sent := `{"name":"mcp__a__x","description":"Grose ..","parameters":{"type":"object","title":"e","properties":{}}}`
	if got := declarationLength("a", "mcp__a__x", tool); got != len(sent) {
		t.Errorf("got %d, want %d", got, len(sent))
	}
}

func TestUnreachableToolsAreWarnedOfUnlessMCPIsOff(t *testing.T) {
	servers := []Server{server("a", pi.Codemode, "x")}
	manual := conditions(t, "", `{"autoEnableCodemode": false}`)
	warnings := Predict(servers, manual).Warnings(manual.Settings)
	if len(warnings) != 1 || warnings[0].Evidence != "mcp__a__x" || SwitchedOff(manual.Settings) != nil {
		t.Errorf("got %v", warnings)
	}
	off := conditions(t, "", `{"extensions": ["-builtin:mcp"]}`)
	if warnings := Predict(servers, off).Warnings(off.Settings); warnings != nil || SwitchedOff(off.Settings) == nil {
		t.Errorf("with MCP off: got %v", warnings)
	}
}
