package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/panel"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list [NAME...]",
		Short: "Connect to each server, or to those named, and show its state and tools",
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return serverNames(cmd, nil, typed)
		},
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, names []string) error {
			listing, err := listingOf(p, names)
			if err != nil {
				return err
			}
			if !asJSON {
				printListing(cmd.OutOrStdout(), listing, p.Plan().Config.Path)
			} else if err := printJSON(cmd, listing); err != nil {
				return err
			}
			if len(listing.Errors) > 0 ||
				slices.ContainsFunc(
					listing.Servers,
					func(s view.Listed) bool { return s.Enabled && s.State != view.Connected },
				) {
				return errReported
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the shape of \"pi mcp list --json\"")
	return cmd
}

func listingOf(p *panel.Panel, names []string) (view.Listing, error) {
	if len(names) == 0 {
		return p.List(), nil
	}
	return p.ListNamed(names)
}

func printListing(out io.Writer, listing view.Listing, globalFile string) {
	if len(listing.Servers)+len(listing.Errors) == 0 {
		say(out, "No servers are configured in %s. Add one with: patchbay add", globalFile)
	}
	for _, server := range listing.Servers {
		state := string(server.State)
		switch server.State {
		case view.Connected:
			state += ", " + words.Counted(len(server.Tools), "tool")
		case view.NeedsAuth:
			state = "needs sign-in"
		}
		say(out, "%s: %s (%s, %s)", server.Name, state, server.Exposure, server.Scope)
		detail := func(label, text string) {
			if text != "" {
				say(out, "  %s%s", label, strings.ReplaceAll(text, "\n", "\n  "))
			}
		}
		tools := slices.Clone(server.Tools)
		for i, tool := range tools {
			if exposure := server.ToolExposure[tool]; exposure != "" {
				tools[i] += " [" + string(exposure) + "]"
			}
		}
		detail("", server.Transport)
		detail("project override: ", server.Override)
		detail("tools: ", strings.Join(tools, ", "))
		detail("", server.Error)
		if server.State == view.NeedsAuth && server.AuthProvider == "" {
			detail("sign in with: ", "patchbay login "+server.Name)
		}
	}
	for _, fault := range listing.Errors {
		say(out, "config error: %s", fault)
	}
	if listing.Note != "" {
		say(out, "%s", listing.Note)
	}
}
