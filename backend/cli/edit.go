package cli

import (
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
		Use:               "remove NAME",
		Short:             "Remove a server, and its overrides in trusted projects",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: serverNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			lookup := edit.OnlyGlobal
			if local {
				lookup = edit.OnlyProject
			}
			id, err := edit.Find(p.Plan(), args[0], lookup)
			if err != nil {
				return err
			}
			done, err := p.Servers.Remove(id, false)
			return report(cmd, done, err)
		}),
	}
	localFlag(cmd, &local, "remove it from the project's .pi/mcp.json")
	return cmd
}

func setCommand() *cobra.Command {
	var local, enabled bool
	var exposure string
	var tools []string
	wanted := view.Adjustment{Where: view.InGlobal}
	cmd := &cobra.Command{
		Use:   "set NAME",
		Short: "Switch a server on or off, or change how its tools are exposed",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 && cmd.Flags().Changed("enabled") {
				return problem.New(problem.BadInput, "Write --enabled=true or --enabled=false, with the equals sign.")
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		ValidArgsFunction: serverNames,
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
			id, err := edit.Find(p.Plan(), args[0], lookup)
			if err != nil {
				return err
			}
			done, err := p.Servers.Adjust(id, wanted)
			return report(cmd, done, err)
		}),
	}
	localFlag(cmd, &local, "change it in this project only")
	cmd.Flags().BoolVar(&enabled, "enabled", false, "--enabled=true or --enabled=false")
	cmd.Flags().StringVar(&exposure, "exposure", "", "`mode`: codemode, deferred, direct or hidden")
	cmd.Flags().StringArrayVar(&tools, "tool", nil, "`PATTERN=MODE` rule for tools; no MODE removes it (repeatable)")
	cmd.MarkFlagsOneRequired("enabled", "exposure", "tool")
	return cmd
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
