package cli

import (
	"cmp"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"patchbay/backend/panel"
)

func contextCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "context",
		Short: "Show which tools the model is given here, and what they cost",
		Args:  cobra.NoArgs,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, _ []string) error {
			context, out := p.Context().Forecast(), cmd.OutOrStdout()
			if asJSON {
				return printJSON(cmd, context)
			}
			say(
				out,
				"Declared in every request: %s, an estimated %s",
				panel.Counted(len(context.Declared), "tool"),
				panel.Counted(context.Tokens, "token"),
			)
			table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
			for _, tool := range context.Declared {
				say(table, "  %s\t%s\t%d", tool.Name, cmp.Or(tool.Server, "(Pi)"), tool.Tokens)
			}
			err := table.Flush()
			counts := context.Counts
			say(
				out,
				"Through codemode: %d\nFound by search: %d\nHidden: %d\nUnreachable: %d",
				counts["codemode"],
				counts["search"],
				counts["hidden"],
				counts["unreachable"],
			)
			if context.Unknown != nil {
				say(out, "Not counted, since they did not connect: %s", strings.Join(context.Unknown, ", "))
			}
			for _, warning := range context.Warnings {
				say(out, "%s", strings.TrimSpace("warning: "+warning.Error()+"\n  "+warning.Evidence))
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
