package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/edit"
	"patchbay/backend/importer"
	"patchbay/backend/panel"
)

func exportCommand() *cobra.Command {
	var target string
	var targets []string
	for _, client := range importer.Targets() {
		targets = append(targets, client.ID)
	}
	cmd := &cobra.Command{
		Use:               "export [NAME...] --for CLIENT",
		Short:             "Print servers as another client writes them, without their secrets",
		ValidArgsFunction: serverNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, names []string) error {
			var ids []string
			for _, name := range names {
				id, err := edit.Find(p.Plan(), name, edit.AsLoaded)
				if err != nil {
					return err
				}
				ids = append(ids, id)
			}
			exported, err := p.Imports.Export(target, ids)
			if err != nil {
				return err
			}
			say(cmd.OutOrStdout(), "%s", exported.Text)
			for _, note := range exported.Notes { // apart from the snippet, so that it can be piped
				say(cmd.ErrOrStderr(), "note: %s", note)
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&target, "for", "", "the `CLIENT`: "+strings.Join(targets, ", "))
	_ = cmd.MarkFlagRequired("for") // these two fail only for an unknown flag
	_ = cmd.RegisterFlagCompletionFunc("for", cobra.FixedCompletions(targets, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}
