package cli

import (
	"bufio"
	"time"

	"github.com/spf13/cobra"

	"patchbay/backend/desktop"
	"patchbay/backend/edit"
	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/signin"
)

// findLoaded returns the server that Pi would load under a name; with local, only a project's.
func findLoaded(p *panel.Panel, name string, local bool) (string, error) {
	if local {
		return edit.Find(p.Plan(), name, edit.OnlyProject)
	}
	return edit.Find(p.Plan(), name, edit.AsLoaded)
}

func loginCommand() *cobra.Command {
	var local, noBrowser bool
	var seconds float64
	cmd := &cobra.Command{
		Use:               "login NAME",
		Short:             "Sign in to a server, for Pi too",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: serverNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			id, err := findLoaded(p, args[0], local)
			if err != nil {
				return err
			}
			if isSane := seconds > 0 && seconds < 1e9; !isSane {
				return problem.New(problem.BadInput, "--timeout takes a number of seconds above 0.")
			}
			limit := time.Duration(seconds * float64(time.Second))
			done, err := signin.Login(p.SignIns, id, limit, func(link string) {
				say(cmd.ErrOrStderr(), "Sign in on this page. "+
					"If the browser is on another machine, paste the address that it ends on here.")
				say(cmd.OutOrStdout(), "%s", link)
				go readPasted(cmd, p)
				if !noBrowser && desktop.OpenURL(link) != nil {
					say(cmd.ErrOrStderr(), "No browser could be opened; open the link yourself.")
				}
			})
			return report(cmd, done, err)
		}),
	}
	localFlag(cmd, &local, "the server is the project's")
	cmd.Flags().Float64Var(&seconds, "timeout", signin.Limit.Seconds(), "time limit in `seconds`")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the link")
	return cmd
}

func readPasted(cmd *cobra.Command, p *panel.Panel) {
	for lines := bufio.NewScanner(cmd.InOrStdin()); lines.Scan(); {
		if err := p.SignIns.Paste(lines.Text()); err != nil {
			say(cmd.ErrOrStderr(), "%v", p.Explain(err))
		}
	}
}

func logoutCommand() *cobra.Command {
	var local bool
	cmd := &cobra.Command{
		Use:               "logout NAME",
		Short:             "Delete a server's sign-in, for Pi too",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: serverNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			id, err := findLoaded(p, args[0], local)
			if err != nil {
				return err
			}
			done, err := p.SignIns.SignOut(id)
			return report(cmd, done, err)
		}),
	}
	localFlag(cmd, &local, "the server is the project's")
	return cmd
}
