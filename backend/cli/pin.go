package cli

import (
	"io"

	"github.com/spf13/cobra"

	"patchbay/backend/edit"
	"patchbay/backend/panel"
	"patchbay/backend/pin"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

func pinCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "pin {NAME... | --all}",
		Short: "Fix a server's version, and start it without npx",
		Long: "Install a global npx server once, at the version that it runs now, and start it directly.\n" +
			"A project's server, or a uvx one, gets an exact version in its arguments.\n" +
			"An install that is missing, or exits at its start, is made again.",
		Args: func(_ *cobra.Command, names []string) error {
			if all == (len(names) > 0) {
				return problem.New(problem.BadInput, "Give the names of some servers, or --all.")
			}
			return nil
		},
		ValidArgsFunction: moreServerNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, names []string) error {
			ids, err := edit.FindAll(p.Plan(), names, edit.AsLoaded)
			if all {
				ids, err = enabledServers(cmd.OutOrStdout(), p)
			}
			if err != nil {
				return err
			}
			showSteps(cmd, p)
			pinned, err := p.Pins.Pin(ids)
			if err != nil {
				return err
			}
			return reportPinned(cmd, pinned, all)
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "pin every enabled server that can be pinned")
	return cmd
}

// enabledServers returns the servers that --all means, and names those that it passes over.
func enabledServers(out io.Writer, p *panel.Panel) (ids []string, err error) {
	if err := checkConfigs(p); err != nil {
		return nil, err
	}
	for _, server := range p.Plan().Servers {
		if server.Replaces {
			say(
				out,
				"The global %s is left as it is. This project replaces it; pin it from another folder.",
				server.Name,
			)
		}
		if server.Enabled || server.Fault != nil {
			ids = append(ids, server.ID())
		} else {
			say(out, "%s is left as it is. It is switched off; to pin it all the same, give its name.", server.Name)
		}
	}
	if ignored := edit.IgnoredNote(p.Plan()); ignored != "" {
		say(out, "%s", ignored)
	}
	return ids, nil
}

// checkConfigs fails if an mcp.json cannot be read, since its servers would be passed over in silence.
func checkConfigs(p *panel.Panel) error {
	for _, file := range []plan.File{p.Plan().Config, p.Plan().ProjectConfig} {
		if file.Fault != nil {
			return problem.New(file.Fault.Code, "%s cannot be read. %s", file.Path, file.Fault.Error())
		}
	}
	return nil
}

var stepWords = map[view.PinStep]string{
	view.PinAsking:     "asking the registry",
	view.PinStarting:   "starting it as it is",
	view.PinQueued:     "waiting for another install of this version (20 s at most, if that was killed)",
	view.PinInstalling: "installing",
	view.PinTesting:    "testing",
}

// showSteps prints progress on standard error, which leaves the output to the result.
func showSteps(cmd *cobra.Command, p *panel.Panel) {
	pin.Watch(p.Pins, func(work view.PinWork) {
		if text := stepWords[work.Step]; text != "" {
			say(cmd.ErrOrStderr(), "%s: %s...", work.Name, text)
		}
	})
}

// reportPinned fails if a server that was asked for is not pinned. With all, only those that can be were asked for.
func reportPinned(cmd *cobra.Command, pinned view.Pinned, all bool) (err error) {
	for _, failure := range pinned.Failures {
		fault := failure.Problem
		if fault.Code == problem.AlreadyPinned || (all && fault.Code == problem.CannotPin) {
			say(cmd.OutOrStdout(), "%s is left as it is. %s", failure.Name, fault.Error())
			continue
		}
		say(cmd.ErrOrStderr(), "patchbay: %s was not pinned. %s", failure.Name, withEvidence(&fault))
		err = errReported
	}
	if pinned.Done.Message != "" {
		printDone(cmd.OutOrStdout(), pinned.Done)
	} else if err == nil {
		say(cmd.OutOrStdout(), "There is nothing to pin.")
	}
	return err
}

func unpinCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "unpin NAME...",
		Short:             "Give pinned servers their old command lines back",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: moreServerNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, names []string) error {
			ids, err := edit.FindAll(p.Plan(), names, edit.AsLoaded)
			if err != nil {
				return err
			}
			done, err := p.Pins.Unpin(ids)
			return report(cmd, done, err)
		}),
	}
}
