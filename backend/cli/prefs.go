package cli

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"patchbay/backend/panel"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

func prefsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "prefs [KEY VALUE]",
		Short: "Show or change Pi's preferences for MCP and codemode",
		Long: "Show Pi's preferences for MCP and codemode, or change one in the global files.\n" +
			"The key usage is Patchbay's own, and says whether it reads Pi's sessions.\n" +
			"Switches take true or false, and the value \"default\" resets any of them.",
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			switch len(args) {
			case 0:
				return printPreferences(cmd, p, asJSON)
			case 2:
				if args[0] == usageKey {
					return setUsage(cmd, p, args[1])
				}
				done, err := p.Preferences.Set(args[0], args[1])
				if err == nil && p.Plan().Trust.Trusted && p.Preferences.Get().Pi[args[0]].Source == pi.FromProject {
					defer say(cmd.OutOrStdout(), "This project sets its own value, which wins here.")
				}
				return report(cmd, done, err)
			}
			return problem.New(problem.BadInput, "Give a key and a value, or neither.")
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printPreferences(cmd *cobra.Command, p *panel.Panel, asJSON bool) (err error) {
	current, preferences := p.Plan(), p.Preferences.Get().Pi
	preferences[usageKey] = usagePreference(p)
	for _, file := range current.Files()[:4] {
		if file.Fault != nil {
			say(cmd.ErrOrStderr(), "patchbay: Pi cannot read %s. %v", file.Path, p.Explain(file.Fault))
			err = errReported
		}
	}
	if asJSON {
		typed := map[string]any{}
		for key, preference := range preferences {
			var value any = preference.Value
			if json.Valid([]byte(preference.Value)) {
				value = json.RawMessage(preference.Value)
			}
			typed[key] = map[string]any{"value": value, "source": preference.Source}
		}
		return cmp.Or(printJSON(cmd, typed), err)
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, key := range slices.Sorted(maps.Keys(preferences)) {
		say(table, "%s\t%s\t(%s)", key, preferences[key].Value, preferences[key].Source)
	}
	return cmp.Or(table.Flush(), err)
}
