// Package cli is Patchbay's command line, a thin layer over the panel.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"patchbay/backend/edit"
	"patchbay/backend/keychain"
	"patchbay/backend/panel"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/store"
	"patchbay/backend/version"
	"patchbay/backend/view"
)

// A Window shows a panel until it is closed or ctx ends.
type Window func(ctx context.Context, options panel.Options) error

// errReported ends a command with status 1 after its output has said why.
var errReported = errors.New("reported")

// Main runs the command line and returns the exit status.
func Main(window Window) int {
	ctx := untilInterrupted()
	root := windowCommand(window)
	root.SetOut(mutedAfter{ctx, os.Stdout})
	root.SetErr(mutedAfter{ctx, os.Stderr})
	root.Version, root.SilenceUsage, root.SilenceErrors = version.Number, true, true
	root.AddCommand(
		listCommand(), toolsCommand(),
		addCommand(),
		removeCommand(),
		setCommand(),
		trustCommand(),
		loginCommand(),
		logoutCommand(),
		prefsCommand(),
		contextCommand(),
		usageCommand(),
		importCommand(),
		exportCommand(),
		doctorCommand(),
		callCommand(),
		pinCommand(),
		unpinCommand(),
		outdatedCommand(),
		updateCommand(),
		secretCommand(),
		demoCommand(window),
		sampleCommand(),
	)
	cobra.MousetrapHelpText = "" // a double click on Windows opens the window
	err := root.ExecuteContext(ctx)
	if err != nil && !errors.Is(err, errReported) && !errors.Is(err, context.Canceled) {
		fault := problem.From(err)
		say(os.Stderr, "patchbay: %s", withEvidence(fault))
	}
	if interrupted, ok := errors.AsType[interruption](context.Cause(ctx)); ok {
		return interrupted.status()
	}
	if err != nil {
		return 1
	}
	return 0
}

// withPanel returns a command's action on the panel for the current folder.
func withPanel(run func(cmd *cobra.Command, p *panel.Panel, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		p, err := panel.Open(panel.Options{
			Workspace: ".",
			Env:       os.Environ(),
			Store:     store.Default(),
			Keychain:  keychain.System{},
		})
		if err != nil {
			return err
		}
		err = runToEnd(cmd.Context(), p, func() error { return run(cmd, p, args) })
		if err == nil || errors.Is(err, errReported) {
			return err
		}
		return p.Explain(err)
	}
}

// withServer returns the action of a command whose first argument names a server, as Pi loads it here.
func withServer(
	run func(cmd *cobra.Command, p *panel.Panel, id string, args []string) error,
) func(*cobra.Command, []string) error {
	return withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
		id, err := edit.Find(p.Plan(), args[0], edit.AsLoaded)
		if err != nil {
			return err
		}
		return run(cmd, p, id, args)
	})
}

// withEvidence returns a problem's text, and below it what was seen.
func withEvidence(fault *problem.Problem) string {
	return strings.TrimSpace(fault.Error() + "\n" + fault.Evidence)
}

// say prints a line in which text from files and servers cannot drive the terminal.
func say(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, redact.Inert(fmt.Sprintf(format, args...)))
}

func printJSON(cmd *cobra.Command, value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(cmd.OutOrStdout(), redact.Inert(text.String())) // its escapes are JSON's own
	return err
}

func report(cmd *cobra.Command, done view.Done, err error) error {
	if err == nil {
		printDone(cmd.OutOrStdout(), done)
	}
	return err
}

func printDone(out io.Writer, done view.Done) {
	say(out, "%s", done.Message)
	for _, path := range done.Files {
		say(out, "  wrote %s", path)
	}
	if done.Backup != "" {
		say(out, "  kept a backup in %s", done.Backup)
	}
	for _, note := range done.Notes {
		say(out, "%s", strings.TrimSpace(note.Text+" "+remedies[note.Kind]))
	}
	if done.Applies != "" {
		say(out, "%s", done.Applies)
	}
}

// remedies say what to type about a note on a change.
var remedies = map[view.NoteKind]string{
	view.OverriddenHere: "Change that with -l.",
	view.NeedsTrust:     "To trust it, run: patchbay trust",
	view.UnusedSignIn:   "To delete it, run: patchbay doctor --fix",
}

func localFlag(cmd *cobra.Command, local *bool, usage string) {
	cmd.Flags().BoolVarP(local, "local", "l", false, usage)
}

func scopeOf(local bool) plan.Scope {
	if local {
		return plan.Project
	}
	return plan.Global
}

// serverNames completes a command's first argument.
func serverNames(cmd *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	_ = withPanel(func(_ *cobra.Command, p *panel.Panel, _ []string) error {
		for _, server := range p.Plan().Servers {
			if len(args) == 0 && server.Fault == nil {
				names = append(names, server.Name)
			}
		}
		return nil
	})(cmd, nil)
	return names, cobra.ShellCompDirectiveNoFileComp
}
