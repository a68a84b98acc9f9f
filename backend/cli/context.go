package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"patchbay/backend/panel"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

func contextCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "context",
		Short: "Show which tools the model is given here, and what they cost",
		Args:  cobra.NoArgs,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, _ []string) error {
			screen, version := p.Survey()
			context := screen.Context(version)
			context.Warnings = append(context.Warnings, slices.Concat(screen.Choices(), screen.FileErrors())...)
			if asJSON {
				return printJSON(cmd, context)
			}
			return printContext(cmd.OutOrStdout(), context)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printContext(out io.Writer, context view.Context) error {
	say(out, "MCP adds an estimated %s to each request", words.Counted(context.Total, "token"))
	for _, part := range []struct {
		tokens int
		label  string
	}{
		{context.Parts.Tools, "declared tools"},
		{context.Parts.Framing, "the framing around them"},
		{context.Parts.Codemode, "the codemode tool"},
		{context.Parts.ToolSearch, "the tool_search tool"},
		{context.Parts.Prompt, "the list of servers in the prompt"},
	} {
		if part.tokens != 0 {
			say(out, "%8d  %s", part.tokens, part.label)
		}
	}
	tools, tokens := words.Counted(len(context.Declared), "tool"), words.Counted(context.Tokens, "token")
	say(out, "Declared in every request: %s, an estimated %s", tools, tokens)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, tool := range context.Declared {
		say(table, "  %s\t%s\t%d", tool.Name, cmp.Or(tool.Server, "(Pi)"), tool.Tokens)
	}
	err := table.Flush()
	say(out, "Through codemode: %d", context.Counts.Codemode)
	say(out, "Found by search: %d", context.Counts.Search)
	say(out, "Hidden: %d", context.Counts.Hidden)
	say(out, "Unreachable: %d", context.Counts.Unreachable)
	if context.Tally != "" {
		say(out, "%s", context.Tally)
	}
	for _, sentence := range context.NotCounted {
		say(out, "not counted: %s", sentence)
	}
	for _, warning := range context.Warnings {
		say(out, "%s", strings.TrimSpace("warning: "+warning.Error()+"\n  "+warning.Evidence))
	}
	return err
}
