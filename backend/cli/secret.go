package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"patchbay/backend/edit"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/panel"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

func secretCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "secret",
		Short: "Keep servers' keys in the system's keychain",
		Args:  cobra.NoArgs, // a mistyped command must fail, or Pi would take this help for the key
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		secretMoveCommand(),
		secretSetCommand(),
		secretGetCommand(),
		secretListCommand(),
		secretRemoveCommand(),
	)
	return cmd
}

func secretMoveCommand() *cobra.Command {
	var local bool
	cmd := &cobra.Command{
		Use:               "move SERVER",
		Short:             "Move the keys that are written out in a server's entry to the keychain",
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
			done, err := p.Keys.Move([]string{id})
			return report(cmd, done, err)
		}),
	}
	localFlag(cmd, &local, "the server is in the project's .pi/mcp.json")
	return cmd
}

func secretSetCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "set NAME",
		Short:             "Store or replace a key, read from stdin or a hidden prompt",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: keyNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			name := args[0]
			if err := keychain.CheckName(name); err != nil {
				return err
			}
			value, err := readKey(cmd, name)
			if err != nil {
				return err
			}
			done, err := p.Keys.Set(name, value)
			if err := report(cmd, done, err); err != nil {
				return err
			}
			if helper, err := (keychain.Keychain{Env: os.Environ()}).Helper(); err == nil && done.Notes == nil {
				value := keychain.Command{Helper: helper, Name: name}.Value()
				say(cmd.OutOrStdout(), "To use it, give a variable or a header this value: %s", value)
			}
			return nil
		}),
	}
}

// readKey reads a value without showing it.
func readKey(cmd *cobra.Command, name string) (string, error) {
	input := int(os.Stdin.Fd())
	read := func() ([]byte, error) { return io.ReadAll(io.LimitReader(os.Stdin, 2*keychain.MaxValue)) }
	if state, err := term.GetState(input); err == nil {
		read = func() ([]byte, error) { return term.ReadPassword(input) }
		fmt.Fprintf(cmd.ErrOrStderr(), "Value for %s (not shown): ", name)
		defer fmt.Fprintln(cmd.ErrOrStderr())
		defer func() { _ = term.Restore(input, state) }() // an interrupted read would leave the echo off
	}
	value, err := interruptibly(cmd.Context(), read)
	return string(jsonedit.DecodeText(value)), err // PowerShell pipes text with a byte order mark
}

// interruptibly waits for a call that cannot be cancelled, but only until ctx ends.
func interruptibly[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var value, nothing T
	ended := make(chan error, 1)
	go func() {
		var err error
		value, err = call()
		ended <- err
	}()
	select {
	case err := <-ended:
		return value, err
	case <-ctx.Done():
		return nothing, ctx.Err()
	}
}

// secretGetCommand opens no panel and reads no file, since Pi waits for it at each server's start.
func secretGetCommand() *cobra.Command {
	var scheme string
	cmd := &cobra.Command{
		Use:               "get NAME",
		Short:             "Print a key; this is what Pi runs",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: keyNames,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := keychain.CheckName(args[0]); err != nil {
				return err
			}
			key, err := interruptibly(cmd.Context(), func() (string, error) { return keychain.System{}.Get(args[0]) })
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), keychain.WithScheme(scheme, key))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&scheme, "scheme", "", "print this `word`, such as Bearer, before the key")
	return cmd
}

func secretListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the stored names and the servers that read them",
		Args:  cobra.NoArgs,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, _ []string) error {
			keys, err := p.Keys.List()
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(cmd, keys)
			case len(keys) == 0:
				say(cmd.OutOrStdout(), "Your keychain holds no key of Patchbay's.")
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, key := range keys {
				say(table, "%s\t%s", key.Name, describeUse(key))
			}
			return table.Flush()
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func describeUse(key view.StoredKey) string {
	var users []string
	for _, user := range key.Users {
		name := cmp.Or(user.Server, user.Source)
		if user.Workspace != "" && user.Server != "" {
			name += " in " + user.Workspace
		}
		users = append(users, name)
	}
	switch {
	case users == nil:
		return "not used"
	case key.Missing:
		return "missing; needed by " + strings.Join(users, ", ")
	}
	return "used by " + strings.Join(users, ", ")
}

func secretRemoveCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:               "remove NAME",
		Short:             "Delete a key from the keychain",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: keyNames,
		RunE: withPanel(func(cmd *cobra.Command, p *panel.Panel, args []string) error {
			done, err := p.Keys.Delete(args[0], force)
			if problem.Is(err, problem.KeyInUse) {
				return problem.From(err).Try("To delete it anyway, add --force.")
			}
			return report(cmd, done, err)
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "delete it though a server reads it")
	return cmd
}

// keyNames completes a command's first argument.
func keyNames(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) == 0 {
		names, _ = keychain.System{}.Names() // with no keychain there is nothing to offer
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
