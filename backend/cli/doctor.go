package cli

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/panel"
	"patchbay/backend/view"
)

func doctorCommand() *cobra.Command {
	var asJSON, fix, yes bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find problems, with their cause and remedy",
		Args:  cobra.NoArgs,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, _ []string) error {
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
			if len(found.Findings) > 0 {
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
	cmd.Flags().BoolVar(&yes, "yes", false, "with --fix, do not ask")
	return cmd
}

// An examination is what the doctor reports. Its notes are choices of the user's that keep servers from the model.
type examination struct {
	Findings []view.Finding `json:"findings"`
	Notes    []string       `json:"notes"`
}

func examine(p *panel.Panel) examination {
	screen, version := p.Survey()
	found := examination{Findings: screen.Findings("", version), Notes: []string{}}
	for _, choice := range screen.Choices() {
		found.Notes = append(found.Notes, choice.Cause)
	}
	return found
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
	if len(found.Findings) == 0 {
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
