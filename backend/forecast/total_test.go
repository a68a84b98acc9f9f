package forecast

import (
	"strings"
	"testing"

	"patchbay/backend/pi"
)

func TestTheTotalCountsOnlyWhatServersSwitchOn(t *testing.T) {
	servers := []Server{server("a", pi.Codemode, "x"), server("b", pi.Deferred, "x")}
	usual := Predict(servers, conditions(t, "1.12.0", "")).Total
	if usual.Tools != 0 || usual.Codemode < 400 || usual.Search < 150 || usual.Prompt < 50 {
		t.Errorf("by default: got %+v", usual)
	}
	alreadyOn := conditions(t, "1.12.0", `{"defaultTools": ["+codemode", "+tool_search"]}`)
	if got := Predict(servers, alreadyOn).Total; got != (Total{Prompt: usual.Prompt}) {
		t.Errorf("with both on anyway: got %+v", got)
	}
	if got := Predict(servers, conditions(t, "1.12.0", `{"extensions": ["-builtin:mcp"]}`)).Total; got != (Total{}) {
		t.Errorf("with MCP off: got %+v", got)
	}
}

func TestMovingASmallServerToCodemodeCostsMore(t *testing.T) {
	total := func(exposure pi.Exposure) int {
		return Predict([]Server{server("a", exposure, "x", "y", "z")}, conditions(t, "", "")).Total.Sum()
	}
	if direct, codemode := total(pi.Direct), total(pi.Codemode); codemode < direct+300 || total(pi.Hidden) != 0 {
		t.Errorf("direct %d, codemode %d, hidden %d", direct, codemode, total(pi.Hidden))
	}
}

func TestSignaturesTakeTurnsWithinTheBudget(t *testing.T) {
	groups := map[string][]int{"a": {400, 40, 40}, "b": {200}}
	if got := withinBudget(groups, 70); got != 40+200+40 {
		t.Errorf("got %d", got)
	}
}

func TestTheRemedyNamesTheSettingAtFault(t *testing.T) {
	for _, c := range []struct {
		exposure              pi.Exposure
		global, project, want string
	}{
		{pi.Codemode, `{"autoEnableCodemode": false}`, ``, "in Preferences"},
		{pi.Codemode, ``, `{"autoEnableCodemode": false}`, "this project's .pi/mcp.json"},
		{pi.Codemode, `{"extensions": ["-builtin:codemode"]}`, ``, "your settings.json"},
		{pi.Deferred, ``, `{"extensions": ["-builtin:tool-search"]}`, "this project's .pi/settings.json"},
	} {
		settings := pi.ReadSettings(layers(t, c.global), layers(t, c.project), "")
		warnings := Predict([]Server{server("a", c.exposure, "x")}, Conditions{Settings: settings}).Warnings(settings)
		if len(warnings) != 1 || !strings.Contains(warnings[0].Remedy, c.want) {
			t.Errorf("%s %s: got %v", c.global, c.project, warnings)
		}
	}
}
