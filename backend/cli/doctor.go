package cli

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

func doctorCommand() *cobra.Command {
	var asJSON, fix, yes, offline bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find problems, with their cause and remedy",
		Args:  cobra.NoArgs,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, _ []string) error {
			examine := examineRunning
			if offline {
				examine = examineOffline
			}
			found := examine(p)
			if fix {
				m := mender{panel: p, out: cmd.OutOrStdout(), errors: cmd.ErrOrStderr(), offered: map[string]bool{}}
				if asJSON {
					m.out = cmd.ErrOrStderr()
				}
				if !yes {
					m.replies = bufio.NewScanner(cmd.InOrStdin())
				}
				for m.mendAny(found.Findings) { // one fix can uncover more
					found = examine(p)
				}
			}
			var outcome error
			if found.hasProblems() {
				outcome = errReported
			}
			if asJSON {
				return cmp.Or(printJSON(cmd, found), outcome)
			}
			printExamination(cmd.OutOrStdout(), found, !fix)
			return outcome
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&fix, "fix", false, "show each fix and ask whether to make it")
	cmd.Flags().BoolVar(&yes, "yes", false, "with --fix, mend errors and warnings without asking")
	cmd.Flags().BoolVar(&offline, "offline", false, "check the files without starting a server or a !command")
	return cmd
}

// An examination is what the doctor reports. Its notes are choices of the user's that keep servers from the model.
type examination struct {
	Findings []view.Finding `json:"findings"`
	Notes    []string       `json:"notes"`
}

func (e examination) hasProblems() bool {
	return slices.ContainsFunc(e.Findings, func(finding view.Finding) bool { return !isAdvice(finding) })
}

func isAdvice(finding view.Finding) bool { return finding.Severity == view.Advice }

func examineRunning(p *panel.Panel) examination {
	screen, _ := p.Survey()
	return examination{Findings: p.Doctor.Findings(""), Notes: notesOf(screen.Choices())}
}

func examineOffline(p *panel.Panel) examination {
	findings, choices := p.Offline()
	return examination{Findings: findings, Notes: notesOf(choices)}
}

func notesOf(choices []problem.Problem) []string {
	notes := []string{}
	for _, choice := range choices {
		notes = append(notes, choice.Cause)
	}
	return notes
}

func printExamination(out io.Writer, found examination, mentionFix bool) {
	for _, finding := range found.Findings {
		say(out, "%s: %s [%s]", finding.Severity, heading(finding), finding.Code)
		for _, line := range []string{finding.Evidence, finding.Remedy} {
			if line != "" {
				say(out, "  %s", strings.ReplaceAll(line, "\n", "\n  "))
			}
		}
	}
	for _, note := range found.Notes {
		say(out, "note: %s", note)
	}
	hasFix := func(finding view.Finding) bool { return finding.Fix != "" }
	if !found.hasProblems() {
		say(out, "No problems found.")
	} else if mentionFix && slices.ContainsFunc(found.Findings, hasFix) {
		say(out, "Some of this can be mended with: patchbay doctor --fix")
	}
}

func heading(finding view.Finding) string {
	if finding.Server == "" {
		return finding.Cause
	}
	return finding.Server + ": " + finding.Cause
}
