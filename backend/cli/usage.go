package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"patchbay/backend/change"
	"patchbay/backend/panel"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/usage"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// usageOutput is the report, with whatever else the flags asked for.
type usageOutput struct {
	view.Usage
	Failed      []view.FailedCall `json:"failed,omitzero"`
	Suggestions []view.Suggestion `json:"suggestions,omitzero"`
}

func usageCommand() *cobra.Command {
	var period view.UsagePeriod
	var asJSON, failed, suggest, apply bool
	cmd := &cobra.Command{
		Use:   "usage",
		Short: "Show what Pi did with each server, from its sessions",
		Args:  cobra.NoArgs,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, _ []string) error {
			output, err := gatherUsage(p.Usage, period, failed, suggest || apply)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd, output)
			}
			out := cmd.OutOrStdout()
			if apply {
				return applySuggestions(cmd, p.Usage, output.Suggestions)
			}
			err = printUsage(out, output.Usage)
			printFailedCalls(out, output.Failed)
			if suggest {
				say(out, "")
				printSuggestions(out, output.Suggestions)
			}
			return err
		}),
	}
	flags := cmd.Flags()
	flags.IntVar(&period.Days, "days", usage.DefaultDays, "how far back to look")
	flags.BoolVar(&period.All, "all", false, "count every workspace, and not only this one")
	flags.BoolVar(&failed, "failed", false, "add the latest failed calls, with their errors")
	flags.BoolVar(&suggest, "suggest", false, "add suggestions; this starts the enabled servers to measure them")
	flags.BoolVar(&apply, "apply", false, "carry out all the suggestions")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("apply", "json")
	return cmd
}

func gatherUsage(feature *usage.Usage, period view.UsagePeriod, failed, suggest bool) (output usageOutput, err error) {
	if err := usage.ReadOnce(feature, period, suggest); err != nil {
		return output, err
	}
	output.Usage, err = feature.Report(period)
	if err == nil && failed {
		output.Failed, err = feature.Failures(period, "")
	}
	if err == nil && suggest {
		var suggestions view.Suggestions
		suggestions, err = feature.Suggestions()
		output.Suggestions = suggestions.Items
	}
	return output, err
}

func printUsage(out io.Writer, report view.Usage) error {
	where := "this workspace"
	if report.All {
		where = "all workspaces"
	}
	calls, sessions := words.Counted(report.Total.Calls, "call"), words.Counted(report.Sessions, "session")
	say(out, "%s in %s, in %s over the last %s", calls, sessions, where, words.Counted(report.Days, "day"))
	if report.Sessions == 0 {
		say(out, "Looked in %s", strings.Join(report.Folders, " and "))
	}
	var configured, removed []view.ServerUsage
	for _, server := range report.Servers {
		if server.Configured {
			configured = append(configured, server)
		} else {
			removed = append(removed, server)
		}
	}
	err := errors.Join(printServers(out, "SERVER", configured), printServers(out, "NO LONGER CONFIGURED", removed))
	for _, note := range report.Notes {
		say(out, "note: %s", note)
	}
	return err
}

func printServers(out io.Writer, heading string, servers []view.ServerUsage) error {
	if len(servers) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	say(table, "\n%s\tCALLS\tERRORS\tMEDIAN\tSLOWEST\tTOKENS\tLAST USED", heading)
	for _, server := range servers {
		printFigures(table, server.Name, server.UsageFigures)
		for _, tool := range server.Tools {
			printFigures(table, "  "+tool.Label, tool.UsageFigures)
		}
	}
	return table.Flush()
}

func printFigures(table io.Writer, name string, figures view.UsageFigures) {
	orDash := func(format string, value *int) string {
		if value == nil {
			return "-"
		}
		return fmt.Sprintf(format, *value)
	}
	last := "-"
	if figures.LastUsed != nil {
		last = localTime(*figures.LastUsed)
	}
	if failing := figures.Failing; failing != nil {
		last += fmt.Sprintf("  (%d of the last %d failed)", failing.Errors, failing.Calls)
	}
	median, slowest := orDash("%d ms", figures.MedianMs), orDash("%d ms", figures.SlowestMs)
	tokens := orDash("%d", figures.MeanTokens)
	say(table, "%s\t%d\t%d\t%s\t%s\t%s\t%s", name, figures.Calls, figures.Errors, median, slowest, tokens, last)
}

func localTime(text string) string {
	at, _ := time.Parse(time.RFC3339, text) // Patchbay wrote it
	return at.Local().Format("2006-01-02 15:04")
}

func printFailedCalls(out io.Writer, calls []view.FailedCall) {
	for _, call := range calls {
		text := strings.ReplaceAll(cmp.Or(strings.TrimSpace(call.Error), "(no text)"), "\n", "\n  ")
		say(out, "\n%s  %s %s\n  %s", localTime(call.Time), call.Server, call.Label, text)
	}
}

func printSuggestions(out io.Writer, suggestions []view.Suggestion) {
	if len(suggestions) == 0 {
		say(out, "Nothing to suggest. %s", usage.Threshold())
	}
	for _, suggestion := range suggestions {
		where := "in this project"
		if suggestion.Where == view.Everywhere {
			where = "everywhere"
		}
		say(out, "%s, %s", suggestion.Title, where)
		if len(suggestion.Tools) > 1 {
			say(out, "  %s", strings.Join(suggestion.Tools, ", "))
		}
		say(out, "  %s\n  %s", suggestion.Evidence, suggestion.Saving.Text)
	}
}

func applySuggestions(cmd *cobra.Command, feature *usage.Usage, suggestions []view.Suggestion) error {
	printSuggestions(cmd.OutOrStdout(), suggestions)
	if len(suggestions) == 0 {
		return nil
	}
	var chosen []view.ChosenSuggestion
	for _, suggestion := range suggestions {
		chosen = append(chosen, view.ChosenSuggestion{ID: suggestion.ID, Where: suggestion.Where})
	}
	done, err := feature.Apply(chosen)
	return report(cmd, done, err)
}

// usageKey stands among Pi's preferences for Patchbay's own switch.
const usageKey = "usage"

func usagePreference(p *panel.Panel) view.Preference {
	if p.Preferences.Get().ReadSessions {
		return view.Preference{Value: "true", Source: pi.FromDefault}
	}
	return view.Preference{Value: "false", Source: pi.FromGlobal}
}

func setUsage(cmd *cobra.Command, p *panel.Panel, value string) error {
	switch value {
	case "true", change.Reset:
		return report(cmd, view.Done{Message: "Usage is on."}, p.Usage.SetEnabled(true))
	case "false":
		return report(cmd, view.Done{Message: "Usage is off, and its index is deleted."}, p.Usage.SetEnabled(false))
	}
	return problem.New(problem.BadInput, "%s takes true or false.", usageKey)
}
