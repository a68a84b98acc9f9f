package present

import (
	"path/filepath"
	"slices"

	"patchbay/backend/doctor"
	"patchbay/backend/edit"
	"patchbay/backend/forecast"
	"patchbay/backend/piprobe"
	"patchbay/backend/problem"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// A Screen words one snapshot.
type Screen struct {
	status.Snapshot
	Mask         Mask
	Surroundings doctor.Surroundings // unset but where all problems are asked for
}

// Frame returns what the window shows around the cards.
func (s Screen) Frame() view.Snapshot {
	trust, findings := s.Plan.Trust, s.doctor().Files()
	return view.Snapshot{
		Revision:     s.Revision,
		Ready:        s.Ready,
		Demo:         s.Demo,
		Home:         s.Plan.Agent.Home,
		Theme:        s.Remembered.Theme,
		Pane:         view.Pane{Share: s.Remembered.PaneShare, Expanded: s.Remembered.PaneExpanded},
		Wrapping:     view.Wrapping{Log: !s.Remembered.UnwrapsLog, Output: s.Remembered.WrapsOutput},
		Dividers:     s.Remembered.Dividers,
		Notices:      s.notices(findings),
		FileProblems: len(findings),
		Workspace: view.Workspace{
			Path:    s.Plan.Workspace,
			Parent:  filepath.Dir(s.Plan.Workspace),
			Recent:  s.Remembered.Recent,
			Trusted: trust.Trusted,
			Basis:   trust.Basis,
			Folder:  trust.Folder,
			Gated:   trust.Gated,
		},
	}
}

func (s Screen) notices(findings []doctor.Finding) []view.Notice {
	var notices []view.Notice
	for _, file := range s.Plan.Files() {
		if file.Fault == nil {
			continue
		}
		notice := view.Notice{Path: file.Path, Problem: *s.Mask.Problem(file.Fault)}
		mendsIt := func(finding doctor.Finding) bool { return finding.Path == file.Path && finding.Fix != nil }
		if at := slices.IndexFunc(findings, mendsIt); at >= 0 {
			notice.FixID = Diagnosis{Finding: findings[at]}.ID()
		}
		notices = append(notices, notice)
	}
	for _, fault := range nonNil(s.ShellFault, s.switchedOff(), s.replacement(), s.Extensions.Fault) {
		notices = append(notices, view.Notice{Problem: *s.Mask.Problem(fault)})
	}
	return notices
}

// Choices returns what the user has chosen that keeps servers from the model. The window has these as banners.
func (s Screen) Choices() []problem.Problem {
	choices := nonNil(s.switchedOff(), s.replacement())
	if ignored := edit.IgnoredNote(s.Plan); ignored != "" {
		choices = append(choices, problem.New(problem.Untrusted, "%s", ignored))
	}
	return s.problems(choices)
}

// FileErrors returns what keeps Pi from using a whole file. The window has these as banners.
func (s Screen) FileErrors() []problem.Problem {
	var errors []*problem.Problem
	for _, finding := range s.doctor().Files() {
		if finding.IsError {
			errors = append(errors, finding.Problem)
		}
	}
	return s.problems(errors)
}

func (s Screen) problems(faults []*problem.Problem) []problem.Problem {
	shown := []problem.Problem{}
	for _, fault := range faults {
		shown = append(shown, *s.Mask.Problem(fault))
	}
	return shown
}

func (s Screen) switchedOff() *problem.Problem { return forecast.SwitchedOff(s.Plan.Preferences("")) }

// replacement says so if an extension has taken over from Pi's MCP support.
func (s Screen) replacement() *problem.Problem {
	if s.Extensions.ReplacedBy == "" {
		return nil
	}
	return problem.New(problem.MCPReplaced,
		"The extension %s has replaced Pi's built-in MCP support, so Pi's sessions may not follow what is shown here.",
		piprobe.ExtensionName(s.Extensions.ReplacedBy))
}

func nonNil(faults ...*problem.Problem) []*problem.Problem {
	return slices.DeleteFunc(faults, func(fault *problem.Problem) bool { return fault == nil })
}
