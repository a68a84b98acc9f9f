package keys

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/edit"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/pi"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/teamfile"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Keys lists, stores and deletes keys. The window binds all of its methods, and none returns a value.
type Keys struct{ vault *Vault }

// New returns the feature.
func New(vault *Vault) *Keys { return &Keys{vault} }

// List returns the stored keys, and those that a known file expects, by name.
func (k *Keys) List() ([]view.StoredKey, error) {
	stored, err := k.vault.Keychain().Names()
	if err != nil {
		return nil, err
	}
	uses := k.vault.usesReader()()
	names := slices.AppendSeq(slices.Clone(stored), maps.Keys(uses))
	slices.Sort(names)
	global := k.vault.needs.Snapshot().Plan.Agent.Config()
	keys := []view.StoredKey{}
	for _, name := range slices.Compact(names) {
		key := view.StoredKey{
			Name:    redact.Inert(name),
			Missing: !slices.Contains(stored, name),
			Users:   []view.KeyUser{},
		}
		for _, user := range uses[name] {
			shown := view.KeyUser{Server: redact.Inert(user.Server), Source: user.Path}
			if user.Path != global {
				shown.Workspace = filepath.Dir(filepath.Dir(user.Path))
			}
			key.Users = append(key.Users, shown)
		}
		keys = append(keys, key)
	}
	return keys, nil
}

// Unlock has the system ask for the keychain's password, and then restarts the servers that waited for it.
func (k *Keys) Unlock() error {
	if err := k.vault.Keychain().Unlock(); err != nil {
		return err
	}
	for _, server := range k.vault.needs.Snapshot().Servers {
		if failure := server.Status.Problem; failure != nil && failure.Code == problem.KeychainLocked {
			_ = k.vault.needs.Reconnect(server.ID()) // it fails only for one that has just gone
		}
	}
	return nil
}

// Set stores a key or replaces it, for every server that reads it. Space around a pasted value is dropped.
func (k *Keys) Set(name, value string) (view.Done, error) {
	value = strings.TrimSpace(value)
	if err := cmp.Or(keychain.CheckName(name), keychain.CheckValue(name, value)); err != nil {
		return view.Done{}, err
	}
	k.vault.needs.Mask.Secrets.Add(value)
	old, err := k.vault.Keychain().Get(name)
	if err != nil && !problem.Is(err, problem.KeyMissing) {
		return view.Done{}, err
	}
	summary := fmt.Sprintf("Stored %s in your keychain.", name)
	if old != "" {
		summary = fmt.Sprintf("Replaced %s in your keychain.", name)
	}
	done, err := k.exchange(summary, name, old, value)
	if users := k.vault.usesReader()()[name]; err == nil && users != nil {
		addNote(&done, "It serves %s. A running Pi reads it again after /reload.", words.SomeOf(namesOf(users)))
	}
	return done, err
}

// Delete deletes a key. Without force, it refuses one that a server reads.
func (k *Keys) Delete(name string, force bool) (view.Done, error) {
	if err := keychain.CheckName(name); err != nil {
		return view.Done{}, err
	}
	old, err := k.vault.Keychain().Get(name)
	if err != nil {
		return view.Done{}, err
	}
	if users := k.vault.usesReader()()[name]; users != nil && !force {
		return view.Done{}, problem.New(problem.KeyInUse,
			"Without %s, %s would not start.", name, words.SomeOf(namesOf(users)))
	}
	return k.exchange(fmt.Sprintf("Deleted %s from your keychain.", name), name, old, "")
}

// OnlyUsedBy returns the names of the stored keys that some servers read and nothing else does.
func (k *Keys) OnlyUsedBy(ids []string) []string {
	var users []keychain.User
	for _, id := range ids {
		if server, _ := k.vault.needs.Snapshot().Plan.Entry(id); keychain.IsMentioned(server.Entry) {
			users = append(users, keychain.User{Path: server.Source, Server: server.Name})
		}
	}
	if users == nil {
		return nil
	}
	names := k.vault.usesReader()().OnlyBy(users...)
	stored, err := k.vault.Keychain().Names()
	if problem.Is(err, problem.KeychainLocked) { // it cannot say which it holds
		return names
	}
	return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(stored, name) })
}

// DeleteWithServers removes some servers and, as part of that change, those of some keys that nothing then reads.
func (k *Keys) DeleteWithServers(ids []string, withSignIns bool, names []string) (view.Done, error) {
	transfer, err := k.vault.Begin()
	if err != nil {
		return view.Done{}, err
	}
	transfer.Release(names...)
	return k.vault.Apply(transfer, edit.RemoveAll(ids, withSignIns))
}

// SharedAmong returns those of some workspaces whose mcp.json git shares with other people.
func (k *Keys) SharedAmong(workspaces []string) []string {
	shared := []string{}
	for _, workspace := range workspaces {
		if teamfile.Ask(context.Background(), pi.ProjectConfig(workspace), k.vault.needs.Env()).IsShared() {
			shared = append(shared, workspace)
		}
	}
	return shared
}

// exchange changes one key, where "" stands for none, as a step that Undo reverses. Its servers then start afresh.
func (k *Keys) exchange(summary, name, before, after string) (view.Done, error) {
	half := func(from, to string) func(write func() error) error {
		return func(write func() error) error {
			if err := k.vault.Keychain().Exchange(name, from, to); err != nil {
				return err
			}
			k.restartUsersOf(name)
			return write()
		}
	}
	step := edit.Step{Do: half(before, after), Undo: half(after, before)}
	return present.Done(k.vault.needs.Apply(func(edit.Plans) (edit.Change, error) {
		return edit.Change{Summary: summary, Step: step}, nil
	}))
}

// restartUsersOf leaves alone the servers that are held, as one is that the user has disconnected.
func (k *Keys) restartUsersOf(name string) {
	for _, server := range k.vault.needs.Snapshot().Servers {
		for _, command := range keychain.Commands(jsonedit.AsObject(server.Entry)) {
			if command.Name == name && server.Hold == view.NoHold {
				_ = k.vault.needs.Reconnect(server.ID()) // it fails only for one that has just gone
				break
			}
		}
	}
}

// namesOf names each user by its server or, where that is not known, by its file.
func namesOf(users []keychain.User) (names []string) {
	for _, user := range users {
		if name := redact.Inert(cmp.Or(user.Server, user.Path)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
