package doctor

import (
	"slices"
	"strings"
	"testing"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

func fileOf(path, content string) plan.File {
	if content == "" {
		return plan.File{}
	}
	_, root, err := pi.ConfigFormat.Open([]byte(content))
	return plan.File{Path: path, Content: []byte(content), Root: root, Fault: problem.From(err)}
}

// doctorFor returns a doctor for a trusted workspace with these two files, which exist only in memory.
func doctorFor(global, project string) Doctor {
	examined := &plan.Plan{
		Agent:         pi.Agent{Home: "/home/u"},
		Workspace:     "/code/app",
		Trust:         plan.Trust{Trusted: true},
		Config:        fileOf("/home/u/.pi/agent/mcp.json", global),
		ProjectConfig: fileOf("/code/app/.pi/mcp.json", project),
	}
	examined.Servers = plan.Merge(examined.Config, examined.ProjectConfig)
	return Doctor{Plan: examined, Getenv: func(string) string { return "" }}
}

func examine(d Doctor, seen Observed) []Finding {
	findings := d.Files()
	for _, server := range d.Plan.Servers {
		findings = append(findings, d.Server(server, seen)...)
	}
	return findings
}

func codesOf(findings []Finding) []string {
	var codes []string
	for _, finding := range findings {
		codes = append(codes, finding.Code)
	}
	return codes
}

// fixed returns a file, compacted, as a finding's fix leaves it, or "" if there is no fix.
func fixed(t *testing.T, finding Finding, content string) string {
	t.Helper()
	if finding.Fix == nil {
		return ""
	}
	mended, err := finding.Fix.Edit.Rewrite([]byte(content))
	if err != nil {
		t.Fatal(err)
	}
	value, err := jsonedit.ParseValue(mended)
	if err != nil {
		t.Fatal(err)
	}
	return jsonedit.Compact(value)
}

func withFields(fields string) string { return `{"mcpServers":{"a":{"command":"x"` + fields + `}}}` }

func connectedWith(names ...string) Observed {
	seen := Observed{Connected: true}
	for _, name := range names {
		seen.Tools = append(seen.Tools, pi.Tool{Name: name})
	}
	return seen
}

// expectOne checks that a global file has one finding, that its fix gives mended, and that nothing is found after it.
func expectOne(t *testing.T, content, code, mended string) {
	t.Helper()
	seen := connectedWith("echo")
	findings := examine(doctorFor(content, ""), seen)
	if !slices.Equal(codesOf(findings), []string{code}) {
		t.Fatalf("%s has the findings %v, want %s", content, codesOf(findings), code)
	}
	if got := fixed(t, findings[0], content); got != mended {
		t.Errorf("%s\n got %s\nwant %s", content, got, mended)
	}
	if left := examine(doctorFor(mended, ""), seen); left != nil {
		t.Errorf("%s still has the findings %v", mended, codesOf(left))
	}
}

func TestAMistakeInAnEntryIsMended(t *testing.T) {
	for _, c := range []struct{ fields, code, mended string }{
		{`,"disabled":true`, problem.ForeignField, `,"enabled":false`},
		{`,"excludeTools":["echo"]`, problem.ForeignField, `,"toolExposure":{"echo":"hidden"}`},
		{`,"exposre":"direct"`, problem.MisspeltKey, `,"exposure":"direct"`},
		{`,"timeout":30000`, problem.TimeoutUnit, `,"timeout":30`},
		{`,"args":["$HOME/x"]`, problem.VariableIgnored, `,"args":["~/x"]`},
		{`,"env":{"A":"${env:B}"}`, problem.VariableIgnored, `,"env":{"A":"${B}"}`},
		{`,"toolExposure":{"mcp__a__echo":"hidden"}`, problem.DeadRule, `,"toolExposure":{"echo":"hidden"}`},
	} {
		expectOne(t, withFields(c.fields), c.code, withFields(c.mended))
	}
}

func TestNoFixIsOfferedWhereItWouldHaveToGuess(t *testing.T) {
	for content, code := range map[string]string{
		withFields(`,"timeout":2000000`):                             problem.TimeoutUnit,
		withFields(`,"env":{"A":"1"},"environment":{"A":"2"}`):       problem.ForeignField,
		withFields(`,"args":["${DIR}"]`):                             problem.VariableIgnored,
		withFields(`,"env":{"A":"${B:-c}"}`):                         problem.VariableIgnored,
		withFields(`,"exposre":"loud"`):                              problem.MisspeltKey,
		withFields(`,"URL":"https://a.invalid"`):                     problem.MisspeltKey,
		withFields(`,"toolExposure":{"e*":"direct","ec*":"hidden"}`): problem.DeadRule,
		`{"servers":{"a":{"command":"x","env":{"A":"!b"}}}}`:         problem.WrongTopLevel,
		`{"mcp":{"inputs":[],"servers":{"a":{"command":"x"}}}}`:      problem.WrongTopLevel,
		`{"mcpServers":{"a":{"command":"y"},"a":{"command":"x"}}}`:   problem.RepeatedKey,
		`{"mcpServers":{`: problem.FileSyntax,
	} {
		expectOne(t, content, code, "")
	}
}

func TestAMistakeInTheFileIsMended(t *testing.T) {
	for content, code := range map[string]string{
		withFields(","):                             problem.FileNotStrictJSON,
		`{"servers":{"a":{"command":"x"}}}`:         problem.WrongTopLevel,
		`{"mcp":{"servers":{"a":{"command":"x"}}}}`: problem.WrongTopLevel,
		`{"a":{"command":"x"}}`:                     problem.WrongTopLevel,
	} {
		expectOne(t, content, code, withFields(""))
	}
}

func TestWhatIsMeantIsNotReported(t *testing.T) {
	for _, content := range []string{
		withFields(`,"_url":"https://a.invalid","args2":[],"timeout":3600`),
		withFields(`,"env":{"A":"$${env:A}","B":"!echo ${C:-d}"}`),
		withFields(`,"args":["-c","exec x ${HOME}"]`),
		withFields(`,"toolExposure":{"echo":"direct","*":"hidden"}`),
		`{"//":"one","//":"two","_servers":{"a":{"command":"x"}}}`,
	} {
		if findings := examine(doctorFor(content, ""), connectedWith("echo")); findings != nil {
			t.Errorf("%s has the findings %v", content, codesOf(findings))
		}
	}
}

func TestAnOverrideThatDropsAHidingRuleIsMendedInTheProject(t *testing.T) {
	const project = `{"mcpServers":{"a":{"toolExposure":{"read":"direct"}}}}`
	d := doctorFor(withFields(`,"toolExposure":{"wipe":"hidden"}`), project)
	findings := examine(d, Observed{})
	if len(findings) != 1 || findings[0].Path != d.Plan.ProjectConfig.Path {
		t.Fatalf("got %v", findings)
	}
	if got := fixed(t, findings[0], project); !strings.Contains(got, `{"read":"direct","wipe":"hidden"}`) {
		t.Errorf("got %s", got)
	}
}

func TestAFailedConnectionIsAnErrorAndASignInIsNot(t *testing.T) {
	for code, isError := range map[string]bool{problem.Exited: true, problem.SignInNeeded: false} {
		finding := examine(doctorFor(withFields(""), ""), Observed{Problem: problem.New(code, "It stopped.")})[0]
		if finding.IsError != isError || finding.Remedy == "" {
			t.Errorf("%s gave %+v", code, finding)
		}
	}
}

func TestFieldsAreLeftAloneWhileAnExtensionHandlesMCP(t *testing.T) {
	d := doctorFor(`{"settings":{"url":"x"},"mcpServers":{"a":{"command":"x","directTools":true}}}`, "")
	d.Handler = "pi-mcp-adapter"
	if findings := examine(d, Observed{}); findings != nil {
		t.Errorf("got %v", codesOf(findings))
	}
}
