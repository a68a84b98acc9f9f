package doctor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
)

func TestWhatWasCopiedFromAnotherClientIsMended(t *testing.T) {
	const remote = `{"mcpServers":{"a":{"type":"streamableHttp","url":"https://a.invalid"}}}`
	expectOne(t, remote, problem.EntryInvalid, strings.Replace(remote, "streamableHttp", "http", 1))
	expectOne(t, strings.Replace(remote, "streamableHttp", "sse", 1), problem.EntryInvalid, "")
	expectOne(t, `{"mcpServers":`+withFields("")+`}`, problem.WrongTopLevel, withFields(""))
	expectOne(t, `{"mcpServers":{"mine":`+withFields(`,"disabled":true`)+`}}`, problem.WrongTopLevel,
		withFields(`,"enabled":false`))
	expectOne(t, `{"mcpServers":{"a":{"command":"y"},"mcpServers":{"a":{"command":"x"}}}}`, problem.WrongTopLevel, "")
	expectOne(t, withFields(`,"tools":["echo"]`), problem.ForeignField,
		withFields(`,"toolExposure":{"echo":"codemode","*":"hidden"}`))
	if findings := examine(doctorFor(withFields(`,"tools":["*"]`), ""), Observed{}); findings != nil {
		t.Errorf("a list of every tool has the findings %v", codesOf(findings))
	}
}

func TestASharedFileIsComparedWithPisOwn(t *testing.T) {
	const own = `{"mcpServers":{"a":{"command":"x","args":["./d"],"env":{"API_KEY":"${API_KEY}"},"exposure":"direct"}}}`
	const same = `{"command":"x","args":["${CLAUDE_PROJECT_DIR}/d"],"env":{"API_KEY":"hunter2-hunter2"}}`
	for shared, want := range map[string][]string{
		`{"mcpServers":{"a":` + same + `}}`:           nil,
		`{"other":` + same + `}`:                      nil,
		`{"mcpServers":{"a":{"command":"x"}}}`:        {problem.SharedDrifted},
		`{"a":{"command":"y"},"new":{"command":"z"}}`: {problem.StrayConfig, problem.SharedDrifted},
	} {
		d := doctorFor("", own)
		d.Plan.Stray = fileOf("/code/app/.mcp.json", shared)
		if got := codesOf(d.Files()); !slices.Equal(got, want) {
			t.Errorf("%s has the findings %v", shared, got)
		}
	}
}

func TestPreflightFindsWhatIsMissing(t *testing.T) {
	self, _ := os.Executable()
	d := doctorFor("", "")
	d.Plan.Workspace = t.TempDir()
	onOwnPath := []pi.Pair{{Name: "PATH", Value: "${BIN}"}, {Name: "A", Value: "!echo $UNSET"}}
	unset := []pi.Pair{{Name: "A", Value: "$UNSET"}}
	for _, c := range []struct {
		launch pi.Launch
		want   []string
	}{
		{pi.Launch{Command: filepath.Base(self), Env: onOwnPath}, nil},
		{pi.Launch{Command: filepath.Base(self)}, []string{problem.ProgramNotFound}},
		{pi.Launch{Command: self, Cwd: "gone"}, []string{problem.FolderMissing}},
		{pi.Launch{URL: "https://a.invalid", Headers: unset}, []string{problem.VariableUnset}},
	} {
		var got []string
		for _, found := range d.Preflight(c.launch, proc.Env{"BIN=" + filepath.Dir(self)}) {
			got = append(got, found.Code)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v gives %v", c.launch, got)
		}
	}
}
