package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/panel"
	"patchbay/backend/runner"
	"patchbay/backend/view"
)

func toolsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "tools SERVER [TOOL]",
		Short:             "Show a server's tools, or one tool with its schemas",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: serverNames,
		RunE: withServer(func(cmd *cobra.Command, p *panel.Panel, id string, args []string) error {
			tools, err := runner.Describe(p.Runner, id, args[1:]...)
			isOne := len(args) == 2
			switch {
			case err != nil:
				return err
			case asJSON && isOne:
				return printJSON(cmd, tools[0].Definition)
			case asJSON:
				return printJSON(cmd, definitionsOf(tools))
			case isOne:
				printTool(cmd.OutOrStdout(), tools[0])
			default:
				printTools(cmd.OutOrStdout(), args[0], tools)
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each tool with its schemas, as JSON")
	return cmd
}

func definitionsOf(tools []runner.Described) []*jsonedit.Object {
	definitions := make([]*jsonedit.Object, len(tools))
	for i, tool := range tools {
		definitions[i] = tool.Definition
	}
	return definitions
}

func printTools(out io.Writer, server string, tools []runner.Described) {
	const summaryLength = 100
	if len(tools) == 0 {
		say(out, "%s has no tools.", server)
	}
	for _, tool := range tools {
		say(out, "%s", signatureOf(tool))
		if summary, _, _ := strings.Cut(strings.TrimSpace(tool.Description), "\n"); summary != "" {
			say(out, "  %s", logring.Shorten(summary, summaryLength))
		}
	}
}

func printTool(out io.Writer, tool runner.Described) {
	say(out, "%s", signatureOf(tool))
	if description := strings.TrimSpace(tool.Description); description != "" {
		say(out, "\n%s", description)
	}
	say(out, "\nInput schema:\n%s", jsonedit.Pretty(tool.Definition.Get("inputSchema")))
	if tool.Definition.Has("outputSchema") {
		say(out, "\nOutput schema:\n%s", jsonedit.Pretty(tool.Definition.Get("outputSchema")))
	}
}

// signatureOf returns a line such as "search(query: string, limit?: integer) [read-only]".
func signatureOf(tool runner.Described) string {
	var parameters []string
	whole := tool.Form.Inputs[0]
	for _, member := range whole.Members {
		parameters = append(parameters, parameterOf(member, tool.Form.Inputs[member.Input]))
	}
	if whole.Kind == view.UnionInput {
		parameters = []string{"…"}
	}
	signature := tool.Label + "(" + strings.Join(parameters, ", ") + ")"
	switch {
	case tool.Destructive:
		return signature + " [destructive]"
	case tool.ReadOnly:
		return signature + " [read-only]"
	}
	return signature
}

func parameterOf(member view.Member, input view.Input) string {
	if member.Required {
		return member.Name + ": " + input.Type
	}
	return member.Name + "?: " + input.Type
}
