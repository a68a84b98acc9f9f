package cli

import (
	"cmp"
	"encoding/json"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/runner"
	"patchbay/backend/toolresult"
)

func callCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "call SERVER TOOL [JSON]",
		Short:             "Call a tool, without asking, and print its result",
		Args:              cobra.RangeArgs(2, 3),
		ValidArgsFunction: serverNames,
		RunE: withServer(func(cmd *cobra.Command, p *panel.Panel, id string, args []string) error {
			call := conn.Call{Tool: args[1], Arguments: "{}"}
			if len(args) == 3 {
				call.Arguments = args[2]
			}
			call.Progress = func(done, total float64, _ string) {
				say(cmd.ErrOrStderr(), "progress: %g of %g", done, total)
			}
			result, err := runner.CallOnce(p.Runner, id, call)
			if err != nil {
				return err
			}
			if !asJSON {
				printResult(cmd, result)
			} else if err := printJSON(cmd, json.RawMessage(result.Raw)); err != nil {
				return err
			}
			flaws := toolresult.CallFlaws(result)
			for _, flaw := range flaws {
				say(cmd.ErrOrStderr(), "malformed result: %s %s", flaw.Text, flaw.InPi)
			}
			if toolresult.IsFatal(flaws) {
				return errReported
			}
			return failureOf(result)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as the server sent it")
	return cmd
}

// failureOf returns the error with which a command ends once it has printed a result.
func failureOf(result gjson.Result) error {
	switch {
	case !result.Get("isError").Bool():
		return nil
	case len(toolresult.Parts(result)) == 0:
		return problem.New(problem.ServerError, "The tool reported an error, and gave no reason.")
	}
	return errReported
}

func printResult(cmd *cobra.Command, result gjson.Result) {
	for i, part := range toolresult.Parts(result) {
		switch {
		case part.IsStructured && i > 0: // servers repeat it as text
		case part.IsStructured:
			say(cmd.OutOrStdout(), "%s", part.Text())
		case part.IsText():
			say(cmd.OutOrStdout(), "%s", part.Content) // as it came, not indented
		default:
			say(cmd.OutOrStdout(), "[%s; --json prints its data]", cmp.Or(part.MediaType, "binary data"))
		}
	}
}
