package cli

import (
	"bufio"
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

func doctorCommand() *cobra.Command {
	var asJSON, fix, yes bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find problems, with their cause and remedy",
		Args:  cobra.NoArgs,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, _ []string) error {
			out, findings := cmd.OutOrStdout(), p.Doctor().Findings("")
			if fix {
				findings = mend(cmd, p, findings, yes, asJSON)
			}
			var outcome error
			if len(findings) > 0 {
				outcome = errReported
			}
			if asJSON {
				return cmp.Or(
					printJSON(cmd, map[string]any{"findings": findings, "notes": p.Doctor().Notes()}),
					outcome,
				)
			}
			for _, finding := range findings {
				say(out, "%s: %s [%s]", finding.Severity, heading(finding), finding.Code)
				for _, line := range []string{finding.Evidence, finding.Remedy} {
					if line != "" {
						say(out, "  %s", strings.ReplaceAll(line, "\n", "\n  "))
					}
				}
			}
			for _, note := range p.Doctor().Notes() {
				say(out, "note: %s", note)
			}
			if len(findings) == 0 {
				say(out, "No problems found.")
			} else if !fix && slices.ContainsFunc(findings, func(finding view.Finding) bool { return finding.Fix != "" }) {
				say(out, "Some of this can be mended with: patchbay doctor --fix")
			}
			return outcome
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&fix, "fix", false, "show each fix and ask whether to make it")
	cmd.Flags().BoolVar(&yes, "yes", false, "with --fix, do not ask")
	return cmd
}

func heading(finding view.Finding) string {
	return strings.TrimPrefix(finding.Server+": "+finding.Cause, ": ")
}

// mend offers each fix, then looks again, since one fix can uncover more. It returns what is left.
func mend(cmd *cobra.Command, p *panel.Panel, findings []view.Finding, yes, quietly bool) []view.Finding {
	out, replies, offered := cmd.OutOrStdout(), bufio.NewScanner(cmd.InOrStdin()), map[string]bool{}
	if quietly {
		out = cmd.ErrOrStderr()
	}
	for mended := true; mended; {
		mended = false
		for _, batch := range batches(slices.DeleteFunc(slices.Clone(findings), func(finding view.Finding) bool { return finding.Fix == "" || offered[finding.ID] }), yes) {
			var ids, headings []string
			for _, finding := range batch {
				ids, headings = append(ids, finding.ID), append(headings, heading(finding))
			}
			preview, err := p.Doctor().PreviewFix(ids)
			if err != nil {
				continue // an earlier fix has dealt with it, or it is reported below
			}
			for _, id := range ids {
				offered[id] = true
			}
			say(out, "%s\n%s", strings.Join(headings, "\n"), strings.TrimSpace(preview.Diff))
			if !yes {
				if say(
					out,
					"%s? [y/N]",
					batch[0].Fix,
				); !replies.Scan() ||
					!strings.HasPrefix(strings.ToLower(replies.Text()), "y") {
					continue
				}
			}
			if done, err := p.Doctor().Fix(ids, preview.Digest); err != nil {
				say(cmd.ErrOrStderr(), "patchbay: %v", p.Explain(err))
			} else {
				printDone(out, done)
				mended = true
			}
		}
		if mended {
			findings = p.Doctor().Findings("")
		}
	}
	return findings
}

// batches groups the fixes that share one write: when nobody is asked, one for each server in a file.
// A server's other fixes wait for the next look.
func batches(findings []view.Finding, together bool) (all [][]view.Finding) {
	type kind struct {
		path   string
		isMode bool
	}
	batchOf, seen := map[kind]int{}, map[string]bool{}
	for _, finding := range findings {
		key := kind{finding.Path, finding.Code == problem.SecretReadable}
		at, isOpen := batchOf[key]
		switch {
		case !together || finding.CardID == "":
			all = append(all, []view.Finding{finding})
		case seen[finding.CardID] || (isOpen && key.isMode):
		case isOpen:
			all[at], seen[finding.CardID] = append(all[at], finding), true
		default:
			batchOf[key], seen[finding.CardID] = len(all), true
			all = append(all, []view.Finding{finding})
		}
	}
	return all
}
