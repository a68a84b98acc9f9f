package cli

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/toolresult"
)

func callCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "call SERVER TOOL [JSON]",
		Short:             "Call a tool, without asking, and print its result",
		Args:              cobra.RangeArgs(2, 3),
		ValidArgsFunction: serverNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			id, err := findLoaded(p, args[0], false)
			if err != nil {
				return err
			}
			result, err := p.CallOnce(id, args[1], append(args, "{}")[2], func(done, total float64, _ string) {
				say(cmd.ErrOrStderr(), "progress: %g of %g", done, total)
			})
			if err == nil && asJSON {
				err = printJSON(cmd, json.RawMessage(result.Raw))
			} else if err == nil {
				printResult(cmd, result)
			}
			if err == nil && result.Get("isError").Bool() {
				if len(toolresult.Blocks(result)) == 0 {
					return problem.New(problem.ServerError, "The tool reported an error, and gave no reason.")
				}
				return errReported
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as the server sent it")
	return cmd
}

func printResult(cmd *cobra.Command, result gjson.Result) {
	for i, block := range toolresult.Blocks(result) {
		if text := result.Get("content." + strconv.Itoa(i) + ".text"); text.Exists() {
			block.Text = text.Str // as it came, not indented
		} else if toolresult.IsMedia(block) {
			kind, _, _ := strings.Cut(strings.TrimPrefix(block.Text, "data:"), ";")
			block.Text = "[" + kind + "; --json prints its data]"
		} else if block.Label == "structured content" && i > 0 {
			continue // servers repeat it as text
		}
		say(cmd.OutOrStdout(), "%s", block.Text)
	}
}
