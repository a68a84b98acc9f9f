package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"patchbay/backend/demo"
	"patchbay/backend/desktop"
	"patchbay/backend/keychain"
	"patchbay/backend/panel"
	"patchbay/backend/pi"
	"patchbay/backend/safefile"
	"patchbay/backend/sample"
	"patchbay/backend/store"
)

func windowOptions() panel.Options {
	return panel.Options{
		Env:        os.Environ(),
		Store:      store.Default(),
		Keychain:   keychain.System{},
		Window:     true,
		LoginShell: !desktop.FromTerminal(),
	}
}

func windowCommand(window Window) *cobra.Command {
	return &cobra.Command{
		Use:   "patchbay [DIR]",
		Short: "A panel for the MCP servers of the Pi coding agent",
		Long: "Patchbay shows, tests and edits the MCP servers of the Pi coding agent.\n" +
			"With no command it opens its window on DIR. The commands act on the current folder.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && !safefile.Exists(args[0]) {
				return fmt.Errorf("%q is neither a command nor a folder; see patchbay --help", args[0])
			}
			options := windowOptions()
			launch := launchOf(cmp.Or(args...), options)
			if desktop.HandOver(options.Store.Sockets(), launch) {
				return nil
			}
			options.Workspace = cmp.Or(launch.Folder, lastWorkspace(options.Store))
			return window(cmd.Context(), options)
		},
	}
}

// launchOf returns what this start asks for. A launcher's current folder means nothing, and its environment may lack
// the variable that moves the agent folder, so from a launcher only what was given counts.
func launchOf(folder string, options panel.Options) desktop.Launch {
	fromTerminal := !options.LoginShell
	var launch desktop.Launch
	if folder != "" || fromTerminal {
		launch.Folder, _ = filepath.Abs(folder)
	}
	if options.Env.Get("PI_CODING_AGENT_DIR") != "" || fromTerminal {
		launch.AgentDir = pi.FindAgent(options.Env.Get).Dir
	}
	return launch
}

// lastWorkspace returns the workspace that was opened last, or "" if there is none or it has gone.
func lastWorkspace(own store.Store) string {
	if last := cmp.Or(own.Load().Recent...); safefile.Exists(last) {
		return last
	}
	return ""
}

func demoCommand(window Window) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Open the window on throw-away sample servers",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options := windowOptions()
			options.Demo = true
			options.LoginShell = false
			return window(cmd.Context(), options)
		},
	}
}

func sampleCommand() *cobra.Command {
	var slow bool
	cmd := &cobra.Command{
		Use:    demo.SampleCommand + " KIT",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			say(cmd.ErrOrStderr(), "Sample %s server, listening on stdio", args[0])
			if slow {
				select {
				case <-time.After(40 * time.Second):
				case <-cmd.Context().Done():
				}
			}
			return sample.NewServer(args[0], nil).Run(cmd.Context(), &mcp.StdioTransport{})
		},
	}
	cmd.Flags().BoolVar(&slow, "slow", false, "take a while to start")
	return cmd
}
