// Package keys moves servers' keys between Pi's files and the keychain, as changes that can be undone.
package keys

import (
	"fmt"
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/keychain"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/proc"
	"patchbay/backend/status"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Needs are the parts of the core that keys use.
type Needs struct {
	Store     keychain.Store
	Backups   string // the folder
	Env       func() proc.Env
	Snapshot  func() status.Snapshot
	Plans     func() edit.Plans
	Apply     func(edit.Request) (edit.Outcome, error)
	Reconnect func(id string) error
	Mask      present.Mask
}

// A Vault is the keychain as other features use it. It has no state of its own.
type Vault struct{ needs Needs }

// NewVault returns the vault.
func NewVault(needs Needs) *Vault { return &Vault{needs} }

// Keychain returns the user's keychain, or none while the demo's throw-away servers are shown.
func (v *Vault) Keychain() keychain.Keychain {
	chain := keychain.Keychain{Store: v.needs.Store, Env: v.needs.Env()}
	if v.needs.Snapshot().Demo {
		chain.Store = keychain.None{Why: "the demo leaves yours alone"}
	}
	return chain
}

// usesReader returns a function that reads who uses which key, from the files as they then are.
// That function takes no lock on the files, so it can run within a change.
func (v *Vault) usesReader() func() keychain.Uses {
	known := v.needs.Plans().ProjectFiles()
	return func() keychain.Uses {
		now := v.needs.Snapshot()
		paths := append([]string{now.Plan.Agent.Config()}, known...)
		// An undo may come long after, when more workspaces have been written to.
		for _, workspace := range now.Remembered.Edited {
			paths = append(paths, pi.ProjectConfig(workspace))
		}
		var files []plan.File
		for _, path := range paths {
			file := plan.ReadFile(path, pi.ConfigFormat, plan.File{})
			if !slices.ContainsFunc(files, func(other plan.File) bool { return other.Target == file.Target }) {
				files = append(files, file)
			}
		}
		return keychain.UsesIn(files...)
	}
}

// Begin starts a transfer. The system may ask the user to unlock the keychain, so call it before a change begins.
func (v *Vault) Begin() (*keychain.Transfer, error) { return v.Keychain().Begin(v.usesReader()) }

// Apply makes a change together with a transfer, which may be nil, and words both.
func (v *Vault) Apply(transfer *keychain.Transfer, request edit.Request) (view.Done, error) {
	if transfer == nil {
		return present.Done(v.needs.Apply(request))
	}
	var scrubFault error
	step := edit.Step{Undo: transfer.Undo, Do: func(write func() error) error {
		err := transfer.Do(write)
		if err == nil {
			scrubFault = keychain.Scrub(v.needs.Backups, transfer.Moved())
		}
		return err
	}}
	done, err := present.Done(v.needs.Apply(func(plans edit.Plans) (edit.Change, error) {
		wanted, err := request(plans)
		wanted.Step = step.Around(wanted.Step)
		return wanted, err
	}))
	if err != nil {
		return done, err
	}
	var stored []string
	for command := range transfer.Moved() {
		stored = append(stored, command.Name)
	}
	slices.Sort(stored)
	if stored = slices.Compact(stored); stored != nil {
		addNote(&done, "Your keychain holds %s.", words.SomeOf(stored))
	}
	if deleted := transfer.Deleted(); deleted != nil {
		addNote(&done, "Deleted %s from your keychain.", words.SomeOf(deleted))
	}
	if scrubFault != nil {
		addNote(&done, "A copy may remain in %s: %v", v.needs.Backups, scrubFault)
	}
	return done, nil
}

func addNote(done *view.Done, format string, args ...any) {
	done.Notes = append(done.Notes, view.Note{Kind: view.PlainNote, Text: fmt.Sprintf(format, args...)})
}
