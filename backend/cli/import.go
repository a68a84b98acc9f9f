package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// importOptions are the flags of the import command.
type importOptions struct {
	all, local, yes, asJSON, useVariables, toKeychain bool

	skip, rename, replace, offers []string
}

func importCommand() *cobra.Command {
	var o importOptions
	cmd := &cobra.Command{
		Use:   "import [FILE]",
		Short: "Preview or import another client's servers; with no FILE, list the files found",
		Args:  cobra.MaximumNArgs(1),
		RunE:  withPanel(o.run),
	}
	localFlag(cmd, &o.local, "import into the project's .pi/mcp.json")
	flags := cmd.Flags()
	flags.BoolVar(&o.all, "all", false, "take every file found; the project's go into its .pi/mcp.json")
	flags.BoolVar(&o.yes, "yes", false, "import every server that converts and does not clash")
	flags.BoolVar(&o.useVariables, "use-variables", false, "in a project, write ${NAME} in place of each secret")
	flags.BoolVar(&o.toKeychain, "keychain", false, "store the keys in the keychain, not in the file")
	flags.StringArrayVar(&o.skip, "skip", nil, "leave out the source's server `NAME` (repeatable)")
	flags.StringArrayVar(
		&o.rename,
		"rename",
		nil,
		"import the server `NAME` beside yours, under a free name (repeatable)",
	)
	flags.StringArrayVar(&o.replace, "replace", nil, "update yours from the server `NAME` (repeatable)")
	flags.StringArrayVar(&o.offers, "offer", nil, "take an offer of the preview's, as `NAME=KIND` (repeatable)")
	flags.BoolVar(&o.asJSON, "json", false, "print JSON")
	return cmd
}

func (o *importOptions) run(cmd *cobra.Command, p *panel.Panel, args []string) error {
	if len(args) == 0 && !o.all {
		return printSources(cmd, p.Imports.Sources(), o.asJSON)
	}
	request, err := o.request(args)
	if err != nil {
		return err
	}
	preview, err := p.Imports.Preview(request)
	if err = cmp.Or(err, checkChoices(request, preview)); err != nil {
		return err
	}
	done := view.Done{Message: cmp.Or(preview.Refusal, "Nothing was written. To import, add --yes.")}
	if o.yes {
		done, err = p.Imports.Apply(request, preview.Digest)
	}
	if o.asJSON {
		return cmp.Or(printJSON(cmd, preview), err)
	}
	printPreview(cmd.OutOrStdout(), preview)
	if problem.Is(err, problem.BadInput) && preview.RefusedForSecret {
		err = problem.From(err).Try("See --use-variables and --skip.")
	}
	return report(cmd, done, err)
}

func (o *importOptions) request(args []string) (view.ImportRequest, error) {
	request := view.ImportRequest{
		UseVariables: o.useVariables,
		Actions:      map[string]view.ImportAction{},
		Offers:       map[string]view.ImportOfferKind{},
	}
	if o.toKeychain {
		request.Keys = view.InKeychain
	}
	if len(args) > 0 {
		request.Path = args[0]
	}
	if o.all == (request.Path != "") {
		return request, problem.New(problem.BadInput, "Give either a file or --all.")
	}
	if o.local || !o.all {
		request.Scope = scopeOf(o.local)
	}
	wishes := map[view.ImportAction][]string{view.DoSkip: o.skip, view.DoRename: o.rename, view.DoReplace: o.replace}
	for action, names := range wishes {
		for _, name := range names {
			if cmp.Or(request.Actions[name], action) != action {
				const cause = "Give only one of --skip, --rename and --replace for %q."
				return request, problem.New(problem.BadInput, cause, name)
			}
			request.Actions[name] = action
		}
	}
	for _, offer := range o.offers {
		name, kind, _ := strings.Cut(offer, "=")
		request.Offers[name] = view.ImportOfferKind(kind)
	}
	return request, nil
}

// checkChoices fails on a flag that names no server of the preview, or an offer that it does not make.
func checkChoices(request view.ImportRequest, preview view.ImportPreview) error {
	for name := range request.Actions {
		if !slices.ContainsFunc(preview.Servers, func(item view.ImportItem) bool { return item.Key == name }) {
			return problem.New(
				problem.NotFound,
				"%s has no server named %q.",
				cmp.Or(preview.Source, "The import"),
				name,
			)
		}
	}
	for name, kind := range request.Offers {
		takesIt := func(item view.ImportItem) bool { return item.Key == name && item.Offer == kind }
		if kind == view.NoOffer || !slices.ContainsFunc(preview.Servers, takesIt) {
			return problem.New(problem.NotFound, "There is no offer %q for a server named %q.", kind, name).
				Try("The preview lists the offers.")
		}
	}
	return nil
}
