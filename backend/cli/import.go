package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/importer"
	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

func importCommand() *cobra.Command {
	var local, yes, asJSON, useVariables bool
	wishes := map[string]*[]string{}
	cmd := &cobra.Command{
		Use:   "import [FILE]",
		Short: "Preview or import another client's servers; with no FILE, list the files found",
		Args:  cobra.MaximumNArgs(1),
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			if len(args) == 0 {
				return printSources(cmd, p.Imports.Sources(), asJSON)
			}
			request := view.ImportRequest{
				Path:         args[0],
				Scope:        scopeOf(local),
				UseVariables: useVariables,
				Actions:      map[string]string{},
			}
			for action, names := range wishes {
				for _, name := range *names {
					if cmp.Or(request.Actions[name], action) != action {
						return problem.New(
							problem.BadInput,
							"Give only one of --skip, --rename and --replace for %q.",
							name,
						)
					}
					request.Actions[name] = action
				}
			}
			preview, err := p.Imports.Preview(request)
			if err != nil {
				return err
			}
			for name := range request.Actions {
				if !slices.ContainsFunc(preview.Servers, func(item view.ImportItem) bool { return item.Key == name }) {
					return problem.New(problem.NotFound, "%s has no server named %q.", preview.Source, name)
				}
			}
			var done view.Done
			if yes {
				done, err = p.Imports.Apply(request, preview.Digest)
			}
			if asJSON {
				return cmp.Or(printJSON(cmd, preview), err)
			}
			printPreview(cmd.OutOrStdout(), preview)
			if !yes {
				done.Message = cmp.Or(preview.Refusal, "Nothing was written. To import, add --yes.")
			} else if problem.Is(err, problem.BadInput) && preview.RefusedForSecret {
				err = problem.From(err).Try("See --use-variables and --skip.")
			}
			return report(cmd, done, err)
		}),
	}
	localFlag(cmd, &local, "import into the project's .pi/mcp.json")
	cmd.Flags().BoolVar(&yes, "yes", false, "import every server that converts and does not clash")
	cmd.Flags().BoolVar(&useVariables, "use-variables", false, "with -l, write ${NAME} in place of each secret")
	for action, usage := range map[string]string{
		importer.Skip: "leave out the source's server `NAME`", importer.Rename: "import the clashing server `NAME` under a free name", importer.Replace: "let the clashing server `NAME` replace yours",
	} {
		wishes[action] = cmd.Flags().StringArray(action, nil, usage+" (repeatable)")
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printSources(cmd *cobra.Command, sources []view.Source, asJSON bool) error {
	if asJSON {
		return printJSON(cmd, sources)
	}
	if len(sources) == 0 {
		say(cmd.OutOrStdout(), "No other client's servers were found in the usual places.")
	}
	for _, source := range sources {
		summary := cmp.Or(source.Fault, words.Counted(source.Servers, "server"))
		if source.Servers < 0 {
			summary = "not read, as the project is not trusted"
		}
		say(cmd.OutOrStdout(), "%s: %s (%s)", source.Client, source.Path, summary)
	}
	return nil
}

func printPreview(out io.Writer, preview view.ImportPreview) {
	statuses := map[string]string{
		importer.New:        "new",
		importer.Present:    "already there",
		importer.Clash:      "name taken, skipped",
		importer.Migration:  "to migrate",
		importer.NeedsInput: "skipped; import it in the window, which asks for",
		importer.Unusable:   "skipped.",
	}
	say(out, "%s in %s (%s)", words.Counted(len(preview.Servers), "server"), preview.Source, preview.Client)
	for _, item := range preview.Servers {
		status := cmp.Or(
			map[string]string{importer.Rename: "renamed from " + item.Key, importer.Replace: "replaces yours"}[item.Action],
			statuses[item.Status],
		)
		if item.Action == importer.Skip && item.Actions[0] != importer.Skip {
			status = "skipped"
		}
		say(
			out,
			"%s",
			strings.TrimSpace(
				item.Name+": "+status+" "+cmp.Or(item.Reason, strings.Join(item.Questions, ", "))+"\n  "+item.Target,
			),
		)
		for _, note := range item.Converted {
			say(out, "  converted: %s", note)
		}
		for _, note := range item.Dropped {
			say(out, "  not carried: %s", note)
		}
	}
	if preview.Diff != "" {
		say(out, "%s", strings.TrimSpace(preview.Diff))
	}
}
