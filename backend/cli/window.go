package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"patchbay/backend/demo"
	"patchbay/backend/desktop"
	"patchbay/backend/panel"
	"patchbay/backend/pi"
	"patchbay/backend/safefile"
	"patchbay/backend/sample"
	"patchbay/backend/store"
)

func windowOptions() panel.Options {
	// Terminals set TERM; desktops leave it unset, or as the console had it.
	fromLauncher := slices.Contains([]string{"", "dumb", "linux"}, os.Getenv("TERM"))
	return panel.Options{Env: os.Environ(), Store: store.Default(), Window: true, LoginShell: fromLauncher}
}

func windowCommand(window Window) *cobra.Command {
	return &cobra.Command{
		Use:   "patchbay [DIR]",
		Short: "A panel for the MCP servers of the Pi coding agent",
		Long:  "Patchbay shows, tests and edits the MCP servers of the Pi coding agent.\nWith no command it opens its window on DIR. The commands act on the current folder.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options := windowOptions()
			var launch desktop.Launch
			if len(args) == 1 && !safefile.Exists(args[0]) {
				return fmt.Errorf("%q is neither a command nor a folder; see patchbay --help", args[0])
			}
			if len(args) == 1 || !options.LoginShell {
				launch.Folder, _ = filepath.Abs(cmp.Or(args...))
			}
			if !options.LoginShell || options.Env.Get("PI_CODING_AGENT_DIR") != "" {
				launch.AgentDir = pi.FindAgent(options.Env.Get).Dir
			}
			if desktop.HandOver(options.Store.Socket(), launch) {
				return nil
			}
			if last := cmp.Or(options.Store.Load().Recent...); launch.Folder == "" && safefile.Exists(last) {
				launch.Folder = last
			}
			options.Workspace = launch.Folder
			return window(cmd.Context(), options)
		},
	}
}

func demoCommand(window Window) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Open the window on throw-away sample servers",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options := windowOptions()
			options.Demo, options.LoginShell = true, false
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
