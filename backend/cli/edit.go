package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/edit"
	"patchbay/backend/panel"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

func removeCommand() *cobra.Command {
	var local bool
	cmd := &cobra.Command{
		Use:               "remove NAME...",
		Short:             "Remove servers, and their overrides in trusted projects",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: moreServerNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			ids, err := edit.FindAll(p.Plan(), args, removalLookup(args, local))
			if err != nil {
				return err
			}
			unused := p.Keys.OnlyUsedBy(ids)
			defer p.ClearInstalls()
			done, err := p.Servers.Remove(ids, false)
			for _, key := range unused {
				const text = "Nothing else reads %s. To delete it from your keychain, run: patchbay secret remove %[1]s"
				done.Notes = append(done.Notes, view.Note{Text: fmt.Sprintf(text, key)})
			}
			return report(cmd, done, err)
		}),
	}
	localFlag(cmd, &local, "remove them from the project's .pi/mcp.json")
	return cmd
}

// removalLookup returns where remove looks for names. One name means a global server, as it does to `pi mcp remove`.
// Pi has no rule for several, so they are looked up as set does, and may mix global and project servers.
func removalLookup(names []string, local bool) edit.Lookup {
	isAnother := func(name string) bool { return name != names[0] }
	switch {
	case local:
		return edit.OnlyProject
	case slices.ContainsFunc(names, isAnother):
		return edit.GlobalFirst
	}
	return edit.OnlyGlobal
}

func setCommand() *cobra.Command {
	var local, enabled bool
	var exposure string
	var tools []string
	wanted := view.Adjustment{Where: view.InGlobal}
	cmd := &cobra.Command{
		Use:               "set NAME...",
		Short:             "Switch servers on or off, or change how their tools are exposed",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: moreServerNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			wanted.Exposure = pi.Exposure(exposure)
			if cmd.Flags().Changed("enabled") {
				wanted.Enabled = &enabled
			}
			for _, tool := range tools {
				at := strings.LastIndexByte(tool, '=')
				if at < 1 {
					return problem.New(problem.BadInput, "--tool takes PATTERN=MODE, not %q.", tool)
				}
				wanted.Rules = append(wanted.Rules, view.Rule{Pattern: tool[:at], Exposure: pi.Exposure(tool[at+1:])})
			}
			lookup := edit.GlobalFirst
			if local {
				lookup = edit.AsLoaded
				wanted.Where = view.InProject
			}
			ids, err := edit.FindAll(p.Plan(), args, lookup)
			if err != nil && enabled && len(args) > 1 && slices.ContainsFunc(args, isBool) {
				return problem.New(problem.BadInput, "Write --enabled=true or --enabled=false, with the equals sign.")
			}
			if err != nil {
				return err
			}
			done, err := p.Servers.AdjustAll(ids, wanted)
			return report(cmd, done, err)
		}),
	}
	localFlag(cmd, &local, "change them in this project only")
	cmd.Flags().BoolVar(&enabled, "enabled", false, "--enabled=true or --enabled=false")
	cmd.Flags().StringVar(&exposure, "exposure", "", "`mode`: codemode, deferred, direct or hidden")
	cmd.Flags().StringArrayVar(&tools, "tool", nil, "`PATTERN=MODE` rule for tools; no MODE removes it (repeatable)")
	cmd.MarkFlagsOneRequired("enabled", "exposure", "tool")
	return cmd
}

// isBool reports whether a word that was taken for a name is more likely the value of --enabled.
func isBool(word string) bool {
	_, err := strconv.ParseBool(word)
	return err == nil
}

// moreServerNames completes any argument, with the names that have not been given yet.
func moreServerNames(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	names, directive := serverNames(cmd, nil, typed)
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(args, name) }), directive
}

func trustCommand() *cobra.Command {
	var deny, forget, parent bool
	cmd := &cobra.Command{
		Use:   "trust",
		Short: "Save a trust decision for the current folder",
		Args:  cobra.NoArgs,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, _ []string) error {
			answer := view.Trust
			if deny {
				answer = view.Deny
			} else if forget {
				answer = view.Forget
			}
			if parent {
				answer += "-parent"
			}
			done, err := p.Workspaces.Decide(p.Plan().Workspace, answer)
			return report(cmd, done, err)
		}),
	}
	cmd.Flags().BoolVar(&deny, "deny", false, "do not trust it")
	cmd.Flags().BoolVar(&forget, "forget", false, "remove the saved decision")
	cmd.Flags().BoolVar(&parent, "parent", false, "decide for the parent folder")
	cmd.MarkFlagsMutuallyExclusive("deny", "forget")
	return cmd
}
