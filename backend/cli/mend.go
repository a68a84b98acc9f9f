package cli

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// A mender offers the doctor's fixes, each only once.
type mender struct {
	panel       *panel.Panel
	out, errors io.Writer
	replies     *bufio.Scanner // nil if nobody is asked
	offered     map[string]bool
}

// mendAny offers the fixes that are new, and reports whether any was made.
func (m mender) mendAny(findings []view.Finding) (mended bool) {
	for _, finding := range findings {
		if finding.CanReinstall && !m.offered[finding.ID] && m.reinstall(finding) {
			return true // other servers may share the install
		}
	}
	isSettled := func(finding view.Finding) bool { return finding.Fix == "" || m.offered[finding.ID] }
	open := slices.DeleteFunc(slices.Clone(findings), isSettled)
	groups := slices.Collect(slices.Chunk(open, 1))
	if m.replies == nil {
		// Nothing is wrong where there is only advice, and taking it can cost a sign-in, so it needs an answer.
		groups = batches(slices.DeleteFunc(open, isAdvice))
	}
	for _, group := range groups {
		if m.mend(group) {
			mended = true
		}
	}
	return mended
}

func (m mender) mend(findings []view.Finding) (mended bool) {
	var ids, headings []string
	for _, finding := range findings {
		ids = append(ids, finding.ID)
		headings = append(headings, heading(finding))
	}
	preview, err := m.panel.Doctor.PreviewFix(ids)
	if err != nil {
		return false // an earlier fix has dealt with it, or it stays among the findings
	}
	for _, id := range ids {
		m.offered[id] = true
	}
	say(m.out, "%s\n%s", strings.Join(headings, "\n"), strings.TrimSpace(preview.Diff))
	if !m.isAgreed(findings[0].Fix) {
		return false
	}
	done, err := m.panel.Doctor.Fix(ids, preview.Digest)
	if err != nil {
		say(m.errors, "patchbay: %v", m.panel.Explain(err))
		return false
	}
	printDone(m.out, done)
	return true
}

func (m mender) reinstall(finding view.Finding) (mended bool) {
	m.offered[finding.ID] = true
	say(m.out, "%s", heading(finding))
	if !m.isAgreed("Reinstall it") {
		return false
	}
	done, err := m.panel.Pins.Reinstall(finding.CardID)
	if err != nil {
		say(m.errors, "patchbay: %v", m.panel.Explain(err))
		return false
	}
	printDone(m.out, done)
	return true
}

func (m mender) isAgreed(question string) bool {
	if m.replies == nil {
		return true
	}
	say(m.out, "%s? [y/N]", question)
	return m.replies.Scan() && strings.HasPrefix(strings.ToLower(m.replies.Text()), "y")
}

// batches groups the fixes that can share one write: one for each server in a file.
// A server's other fixes wait for the next look, and a file's mode needs changing only once.
func batches(findings []view.Finding) (all [][]view.Finding) {
	type kind struct {
		path   string
		isMode bool
	}
	batchOf := map[kind]int{}
	hasFix := map[string]bool{} // by card
	for _, finding := range findings {
		key := kind{finding.Path, finding.Code == problem.SecretReadable}
		at, isOpen := batchOf[key]
		switch {
		case finding.CardID == "":
			all = append(all, []view.Finding{finding})
		case hasFix[finding.CardID] || (isOpen && key.isMode):
		case isOpen:
			all[at] = append(all[at], finding)
			hasFix[finding.CardID] = true
		default:
			batchOf[key] = len(all)
			all = append(all, []view.Finding{finding})
			hasFix[finding.CardID] = true
		}
	}
	return all
}
