package cli

import (
	"github.com/spf13/cobra"

	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

func addCommand() *cobra.Command {
	var replace, allowSecrets, toKeychain bool
	flags := &entryform.AddFlags{}
	cmd := &cobra.Command{
		Use:                "add NAME [flags] (--url URL | -- COMMAND [ARG...])",
		Short:              "Add a server, with the flags of \"pi mcp add\"",
		DisableFlagParsing: true, // the command's own flags follow it
	}
	flags.Define(cmd.Flags())
	cmd.Flags().BoolVar(&replace, "replace", false, "replace a server of the same name")
	cmd.Flags().BoolVar(&allowSecrets, "allow-secrets", false, "with -l, write literal secrets to the project's file")
	cmd.Flags().BoolVar(&toKeychain, "keychain", false, "store its keys in the keychain, not in the file")
	cmd.RunE = withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
		name, entry, err := flags.Parse(cmd.Flags(), args)
		if help, _ := cmd.Flags().GetBool("help"); help {
			return cmd.Help()
		}
		if err != nil {
			return err
		}
		draft := view.Draft{
			Name:         name,
			Scope:        scopeOf(flags.Local),
			Fields:       entryform.Read(entry),
			Entry:        jsonedit.Compact(entry),
			AllowSecrets: allowSecrets,
			Keys:         view.KeyChoices{All: toKeychain},
		}
		done, err := p.Editor.Save(draft, replace)
		_, hasInline := redact.Inline(redact.Literals(entry))
		switch {
		case problem.Is(err, problem.SecretInProject) && hasInline:
			return problem.From(err).Try("%s Leave out -l, or add --allow-secrets.", redact.WhyInline)
		case problem.Is(err, problem.SecretInProject):
			return problem.From(err).Try("Write '${NAME}' instead, leave out -l, or add --allow-secrets.")
		case toKeychain && hasInline:
			done.Notes = append(done.Notes, view.Note{Text: "A secret stays in the file. " + redact.WhyInline})
		}
		return report(cmd, done, err)
	})
	return cmd
}
