// Package doctor finds what is wrong in a configuration, including what Pi passes over in silence, and how to mend it.
package doctor

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

// A Finding is one problem. An error keeps something from working; a warning means that it works otherwise than written.
type Finding struct {
	*problem.Problem
	IsError bool
	Path    string
	Fix     *Fix // only where the mend is unambiguous
}

// A Fix is an edit to the finding's file, or a new mode for it.
type Fix struct {
	Label string
	Edit  change.Edit
	Mode  fs.FileMode
}

// A Doctor examines one plan. It reads no file.
type Doctor struct {
	Plan    *plan.Plan
	Handler string // the extension that reads mcp.json in Pi's stead, whose fields are left alone
	Getenv  func(string) string
}

// Files returns the findings that belong to no one server.
func (d Doctor) Files() []Finding {
	var findings []Finding
	for _, file := range d.Plan.Files() {
		isConfig := file.Path == d.Plan.Config.Path || file.Path == d.Plan.ProjectConfig.Path
		if file.Fault != nil {
			finding := Finding{
				Problem: problem.New(file.Fault.Code, "Pi cannot read %s. %s", file.Path, file.Fault.Cause),
				IsError: true,
				Path:    file.Path,
			}
			if finding.Remedy = "Correct the file; Pi uses nothing in it until then."; isConfig {
				finding.Fix = Repair(file)
			}
			findings = append(findings, finding)
		} else if isConfig {
			findings = append(findings, d.topLevel(file)...)
		}
	}
	if stray := d.Plan.Stray; stray.Path != "" && d.Handler == "" && (!d.Plan.Trust.Trusted || d.hasUnloaded(stray)) {
		findings = append(
			findings,
			Finding{
				Path: stray.Path,
				Problem: problem.New(problem.StrayConfig, "The project has a .mcp.json, which Pi does not read.").
					Seen(stray.Path).Try("Import its servers into .pi/mcp.json."),
			},
		)
	}
	return findings
}

func (d Doctor) hasUnloaded(stray plan.File) bool {
	return stray.Fault != nil || slices.ContainsFunc(stray.Root.Object("mcpServers").Keys(), func(name string) bool {
		name = pi.FreeName(name, func(string) bool { return false })
		return !slices.ContainsFunc(d.Plan.Servers, func(server plan.Server) bool { return server.Name == name })
	})
}

// Repair returns the fix for an mcp.json that is sound but for how it was saved, or nil.
func Repair(file plan.File) *Fix {
	label := map[string]string{
		problem.FileEmpty: "Start it afresh", problem.FileUTF16: "Convert it to UTF-8", problem.FileNotStrictJSON: "Make it strict JSON",
	}[file.Fault.Code]
	if label == "" {
		return nil
	}
	return &Fix{Label: label, Edit: change.Edit{Path: file.Path, Rewrite: func(content []byte) ([]byte, error) {
		if len(bytes.TrimSpace(jsonedit.DecodeText(content))) == 0 {
			return change.Create(file.Path).Rewrite(nil)
		}
		return jsonedit.Standardize(content)
	}}}
}

// Observed is what connecting to a server has shown.
type Observed struct {
	Connected    bool
	Tools        []pi.Tool
	OffersOthers bool // resources or prompts
	Problem      *problem.Problem
}

// Server returns one server's findings, the one that keeps it from working first.
func (d Doctor) Server(server plan.Server, seen Observed) []Finding {
	e := &examination{Doctor: d, server: server, entry: jsonedit.AsObject(server.Entry), seen: seen}
	switch {
	case server.Fault != nil:
		e.findings = []Finding{{Problem: server.Fault, IsError: true, Path: server.Source}}
	case seen.Problem != nil:
		e.findings = []Finding{
			{
				Problem: seen.Problem,
				IsError: seen.Problem.Code != problem.SignInNeeded && !seen.Connected,
				Path:    server.Source,
			},
		}
		if seen.Problem.Remedy == "" {
			e.findings[0].Problem = seen.Problem.Try(
				"%s",
				map[bool]string{true: "Sign in from its card, or run: patchbay login " + server.Name, false: "Reconnect, and see its log if it happens again."}[seen.Problem.Code == problem.SignInNeeded],
			)
		}
		if words := importer.SplitCommand(
			server.Command,
		); seen.Problem.Code == problem.ArgumentsInCommand &&
			len(words) > 1 {
			args := words[1:]
			if !slices.Equal(args, server.Args) {
				args = append(args, server.Args...)
			}
			e.findings[0].Fix = e.rewrite(
				"Split it",
				e.entry.Clone().Set("command", words[0]).Set("args", jsonedit.List(args)),
			)
		}
	case seen.Connected && len(seen.Tools) == 0 && !seen.OffersOthers:
		e.warn(
			problem.New(problem.NoTools, "The server is connected, and offers no tools.").
				Try("Check its options; many servers offer tools only once they are configured."),
			nil,
		)
	}
	if server.Scope != plan.Extension && !server.LastGood {
		e.checkFields()
		e.checkRules()
		e.checkSecrets()
	}
	return e.findings
}

type examination struct {
	Doctor
	server   plan.Server
	entry    *jsonedit.Object
	seen     Observed
	findings []Finding
}

func (e *examination) warn(p *problem.Problem, fix *Fix) {
	finding := Finding{Problem: p, Path: e.server.Source, Fix: fix}
	if fix != nil && fix.Edit.Path != "" {
		finding.Path = fix.Edit.Path
	}
	e.findings = append(e.findings, finding)
}

// rewrite returns the fix that gives the server's entry a new content.
func (e *examination) rewrite(label string, wanted *jsonedit.Object) *Fix {
	if e.server.Scope == plan.Extension || e.server.LastGood {
		return nil
	}
	name, entry := e.server.Name, e.entry
	return &Fix{
		Label: label,
		Edit: change.Config(
			e.server.Source,
			func(config *jsonedit.Document) error { return change.Revise(config, name, entry, wanted) },
		),
	}
}

func quoted(words []string) string { return `"` + strings.Join(words, `", "`) + `"` }
