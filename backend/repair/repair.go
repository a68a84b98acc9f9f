// Package repair turns the doctor's fixes into a preview and a change, and makes sure that the two agree.
package repair

import (
	"cmp"
	"fmt"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Preview returns what the fixes of some findings, all in one file, would change.
func Preview(screen present.Screen, findingIDs []string) (view.FixPreview, error) {
	preview, _, err := prepare(screen, findingIDs)
	return preview, err
}

// Change returns the change that makes the fixes, if the preview with that digest still holds.
// It keeps the file's old text in a private backup.
func Change(screen present.Screen, findingIDs []string, digest string) (edit.Change, error) {
	preview, fixed, err := prepare(screen, findingIDs)
	if err == nil && preview.Digest != digest {
		err = problem.New(problem.EditConflict, "The file has changed since the preview, so nothing was written.")
	}
	return fixed, err
}

func prepare(screen present.Screen, findingIDs []string) (view.FixPreview, edit.Change, error) {
	diagnoses, err := fixable(screen, findingIDs)
	if err != nil {
		return view.FixPreview{}, edit.Change{}, err
	}
	first := diagnoses[0]
	preview := view.FixPreview{Finding: screen.Mask.Finding(first)}
	if len(diagnoses) > 1 {
		preview.Finding.Server = words.Counted(len(diagnoses), "server")
	}
	if first.Fix.Mode != 0 {
		mode := &edit.Mode{Path: first.Path, Before: screen.Plan.ConfigMode, After: first.Fix.Mode}
		preview.Diff = fmt.Sprintf("-mode %04o\n+mode %04o\n", mode.Before, mode.After)
		return preview, edit.Change{Summary: "Made " + mode.Path + " private.", Mode: mode}, nil
	}
	if first.Fix.SignOuts != nil {
		return signOuts(preview, diagnoses)
	}
	var edits []change.Edit
	for _, diagnosis := range diagnoses {
		edits = append(edits, diagnosis.Fix.Edit)
	}
	fixed := edit.Change{
		Summary: fmt.Sprintf("Fixed %s.", cmp.Or(preview.Finding.Server, first.Path)),
		Edits:   []change.Edit{change.Together(edits)},
		BackUp:  first.Path,
	}
	receipt, err := change.Preview(fixed.Edits...)
	preview.Diff = screen.Mask.Diff(receipt)
	preview.Digest = present.Digest(receipt)
	return preview, fixed, err
}

// signOuts prepares the deletion of sign-ins.
// A diff or a backup of their file would hold tokens, so it has neither.
func signOuts(preview view.FixPreview, diagnoses []present.Diagnosis) (view.FixPreview, edit.Change, error) {
	var deletion edit.Change
	var described []string
	for _, diagnosis := range diagnoses {
		for _, slot := range diagnosis.Fix.SignOuts {
			deletion.SignOuts = append(deletion.SignOuts, slot)
			described = append(described, redact.Inert(slot.Describe()))
		}
	}
	for _, text := range described {
		preview.Diff += "-the sign-in for " + text + "\n"
	}
	preview.Digest = present.Digest(deletion.SignOuts)
	deletion.Summary = "Deleted the sign-in for " + words.AllOf(slices.Compact(described)) + "."
	return preview, deletion, nil
}

var errMended = problem.New(problem.NotFound, "That problem is no longer there.")

// fixable returns the diagnoses with some IDs, if each is still there and has a fix.
func fixable(screen present.Screen, ids []string) ([]present.Diagnosis, error) {
	byID := map[string]present.Diagnosis{}
	for _, diagnosis := range slices.Backward(screen.Diagnoses()) {
		if diagnosis.Fix != nil {
			byID[diagnosis.ID()] = diagnosis
		}
	}
	var found []present.Diagnosis
	for _, id := range ids {
		diagnosis, ok := byID[id]
		if !ok {
			return nil, errMended
		}
		found = append(found, diagnosis)
	}
	if found == nil {
		return nil, errMended
	}
	return found, nil
}
