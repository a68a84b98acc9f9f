package doctor

import (
	"bytes"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/origins"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

// Files returns the findings that belong to no one server.
func (d Doctor) Files() []Finding {
	var findings []Finding
	for _, file := range d.Plan.Files() {
		isConfig := file.Path == d.Plan.Config.Path || file.Path == d.Plan.ProjectConfig.Path
		if file.Fault != nil {
			findings = append(findings, unreadable(file, isConfig))
		} else if isConfig {
			findings = append(findings, d.topLevel(file)...)
		}
	}
	return slices.Concat(findings, d.sharedFile(), d.checkSignIns(), d.checkPins())
}

// checkPins finds a damaged mcp-pins.json. That is a warning, since Pi runs the pinned servers without it.
func (d Doctor) checkPins() []Finding {
	book := origins.Of(d.Plan)
	if book.Fault == nil {
		return nil
	}
	fix := &Fix{Label: "Keep what can be read", Edit: book.Mend()}
	return []Finding{{Problem: book.Fault, Path: d.Plan.Pins.Path, Fix: fix}}
}

func unreadable(file plan.File, isConfig bool) Finding {
	finding := Finding{
		Problem: problem.New(file.Fault.Code, "Pi cannot read %s. %s", file.Path, file.Fault.Cause).
			Try("Correct the file; Pi uses nothing in it until then."),
		IsError: true,
		Path:    file.Path,
	}
	if isConfig {
		finding.Fix = Repair(file)
	}
	return finding
}

// Repair returns the fix for an mcp.json whose only fault is how it was saved, or nil.
func Repair(file plan.File) *Fix {
	var label string
	switch file.Fault.Code {
	case problem.FileEmpty:
		label = "Start it afresh"
	case problem.FileUTF16:
		label = "Convert it to UTF-8"
	case problem.FileNotStrictJSON:
		label = "Make it strict JSON"
	default:
		return nil
	}
	rewrite := func(content []byte) ([]byte, error) {
		if len(bytes.TrimSpace(jsonedit.DecodeText(content))) == 0 {
			return change.Create(file.Path).Rewrite(nil)
		}
		return jsonedit.Standardize(content)
	}
	return &Fix{Label: label, Edit: change.Edit{Path: file.Path, Rewrite: rewrite}}
}
