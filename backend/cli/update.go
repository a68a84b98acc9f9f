package cli

import (
	"bufio"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/panel"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

func outdatedCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "outdated",
		Short: "Ask the registry which pinned servers have a newer version",
		Args:  cobra.NoArgs,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, _ []string) error {
			if err := checkConfigs(p); err != nil {
				return err
			}
			releases, err := p.Pins.Check()
			if err != nil {
				return err
			}
			if !asJSON {
				printReleases(cmd.OutOrStdout(), releases)
			} else if err := printJSON(cmd, map[string]any{"servers": releases}); err != nil {
				return err
			}
			for _, release := range releases {
				if fault := release.Problem; fault != nil {
					say(cmd.ErrOrStderr(), "patchbay: %s was not checked. %s", release.Name, withEvidence(fault))
					err = errReported
				}
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printReleases(out io.Writer, releases []view.Release) {
	if len(releases) == 0 {
		say(out, "No server is pinned. To pin them, run: patchbay pin --all")
	}
	for _, release := range releases {
		if release.Outdated {
			say(out, "%s: %s %s -> %s", release.Name, release.Package, release.Current, release.Latest)
		} else if release.Problem == nil {
			say(out, "%s: %s %s is up to date", release.Name, release.Package, release.Current)
		}
	}
}

func updateCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:               "update NAME",
		Short:             "Show what a pinned server's newest version changes, then switch to it",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: serverNames,
		RunE: withServer(func(cmd *cobra.Command, p *panel.Panel, id string, _ []string) error {
			showSteps(cmd, p)
			update, err := p.Pins.Preview(id)
			if err != nil {
				return err
			}
			defer p.Pins.Discard(id)
			out := cmd.OutOrStdout()
			printReleases(out, []view.Release{update.Release})
			if !update.Release.Outdated {
				return nil
			}
			printUpdate(out, update)
			if !yes && !agreesToSwitch(cmd) {
				say(out, "Nothing has changed. To switch without being asked, add --yes.")
				return nil
			}
			done, err := p.Pins.Update(id, update.Release.Latest)
			return report(cmd, done, err)
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "switch without asking")
	return cmd
}

func agreesToSwitch(cmd *cobra.Command) bool {
	say(cmd.OutOrStdout(), "Switch to it? [y/N]")
	agreed := make(chan bool, 1)
	go func() {
		reply, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		agreed <- strings.HasPrefix(strings.ToLower(reply), "y")
	}()
	select {
	case isAgreed := <-agreed:
		return isAgreed
	case <-cmd.Context().Done():
		return false
	}
}

var changeWords = map[view.ToolChange]string{
	view.ToolNew:     "added",
	view.ToolChanged: "changed",
	view.ToolRemoved: "removed",
}

func printUpdate(out io.Writer, update view.Update) {
	if update.LeavesRange != "" {
		say(out, "  %s", update.LeavesRange)
	}
	if fault := update.OldFailure; fault != nil {
		say(out, "  %s So the comparison is with its tools as last seen, if any.", fault.Cause)
	}
	for _, tool := range update.Tools {
		line := changeWords[tool.Change] + ": " + tool.Label
		if tool.Change != view.ToolRemoved {
			line += " [" + string(tool.Exposure) + "]"
		}
		if tool.Destructive {
			line += " (destructive)"
		}
		say(out, "  %s", line)
		for diffLine := range strings.Lines(tool.Diff) {
			say(out, "      %s", strings.TrimSuffix(diffLine, "\n"))
		}
	}
	say(out, "  unchanged: %s", words.Counted(update.Unchanged, "tool"))
	for _, dead := range update.DeadRules {
		say(out, "  dead rule: %q: %s, in %s", dead.Rule.Pattern, dead.Rule.Exposure, dead.Path)
	}
	say(out, "  tokens: %d -> %d for its tools, %+d in every request",
		update.TokensBefore, update.TokensAfter, update.RequestTokens)
}
