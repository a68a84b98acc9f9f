package keychain_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/tests/kit"
)

// A folder is a store with a file for each key, and a helper that prints one. tests/keys uses a real keyring.
type folder struct {
	t    *testing.T
	dir  string
	uses keychain.Uses
}

func newFolder(t *testing.T) *folder {
	f := &folder{t: t, dir: kit.Dir(t), uses: keychain.Uses{}}
	kit.OK(t, os.Mkdir(f.path(""), 0o700))
	kit.Script(t, f.helper(), "#!/bin/sh\nprintf '%s' \"${5:+$5 }\"; /bin/cat "+f.path("$3"))
	return f
}

func (f *folder) helper() string           { return filepath.Join(f.dir, "patchbay-cli") }
func (f *folder) path(name string) string  { return filepath.Join(f.dir, "keys", name) }
func (f *folder) Unlock() error            { return nil }
func (f *folder) Delete(name string) error { return os.Remove(f.path(name)) }

func (f *folder) Set(name, value string) error {
	return os.WriteFile(f.path(name), []byte(value), 0o600)
}

func (f *folder) Get(name string) (string, error) {
	if !kit.Exists(f.path(name)) {
		return "", keychain.ErrMissing(name)
	}
	return kit.Read(f.t, f.path(name)), nil
}

func (f *folder) Names() (names []string, err error) {
	entries, err := os.ReadDir(f.path(""))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

func (f *folder) holds(want ...string) {
	f.t.Helper()
	names, _ := f.Names()
	kit.Equal(f.t, names, want)
}

func (f *folder) begin() *keychain.Transfer {
	chain := keychain.Keychain{Store: f, Env: proc.Env{"PATH=" + f.dir}}
	transfer, err := chain.Begin(func() keychain.Uses { return f.uses })
	kit.OK(f.t, err)
	return transfer
}

// moveIn moves an entry's keys, and returns the names that its slots then read.
func (f *folder) moveIn(transfer *keychain.Transfer, server, text string) (names []string) {
	entry := parse(f.t, text)
	moved, err := transfer.MoveIn(server, entry, keychain.Movable(entry))
	kit.OK(f.t, err)
	for _, command := range keychain.Commands(moved) {
		names = append(names, command.Name)
	}
	return names
}

func parse(t *testing.T, text string) *jsonedit.Object {
	value, err := jsonedit.ParseValue([]byte(text))
	kit.OK(t, err)
	return jsonedit.AsObject(value)
}

func written() error { return nil }

func TestOnlyKeysThatACommandCanGiveBackAreMovable(t *testing.T) {
	entry := parse(t, `{
		"args": ["--token", "fake-argument1"],
		"env": {"REGION": "us-east-1", "A_KEY": "$!a$$b", "DB": "pg://me:orchard@db/x", "B_KEY": "${B}",
			"MIXED": "pg://me:orchard@${HOST}/x", "C_KEY": "!fetch --token fake1234", "D_KEY": "padded1 "},
		"headers": {"Authorization": "Bearer fake-token1"},
		"oauth": {"clientId": "app", "clientSecret": "fake-secret1"}}`)
	kit.Equal(t, keychain.Movable(entry), []keychain.Key{
		{Slot: keychain.Slot{Field: "env", Key: "A_KEY"}, Value: "!a$b"},
		{Slot: keychain.Slot{Field: "env", Key: "DB"}, Value: "pg://me:orchard@db/x"},
		{Slot: keychain.Slot{Field: "headers", Key: "Authorization"}, Scheme: "Bearer", Value: "fake-token1"},
		{Slot: keychain.Slot{Field: "oauth", Key: "clientSecret"}, Value: "fake-secret1"},
	})
	kit.Equal(t, keychain.Command{}.Literal("!a$b"), "$!a$$b")
}

func TestAKeyIsStoredOnceUnderANameThatNothingElseReads(t *testing.T) {
	f := newFolder(t)
	kit.OK(t, f.Set("github_token", "someone else's"))
	f.uses["SHOP_API_KEY"] = []keychain.User{{Server: "gone"}}
	transfer := f.begin()
	kit.Equal(
		t,
		f.moveIn(transfer, "github", `{"env": {"GITHUB_TOKEN": "fake-token-123"}}`),
		[]string{"GITHUB_TOKEN_2"},
	)
	kit.Equal(t, f.moveIn(transfer, "web", `{"headers": {"Authorization": "Bearer fake-token-123"}}`),
		[]string{"GITHUB_TOKEN_2"})
	kit.Equal(t, f.moveIn(transfer, "shop", `{"env": {"API_KEY": "test"}}`), []string{"SHOP_API_KEY_2"})
	kit.Equal(t, f.moveIn(transfer, "shop", `{"env": {"API_KEY": "test"}}`), []string{"SHOP_API_KEY_2"})
	kit.Equal(t, f.moveIn(transfer, "crm", `{"oauth": {"clientSecret": "test"}}`), []string{"CRM_CLIENT_SECRET"})
	f.holds("github_token")
	kit.OK(t, transfer.Do(written))
	f.holds("CRM_CLIENT_SECRET", "GITHUB_TOKEN_2", "SHOP_API_KEY_2", "github_token")
}

func TestAFailedTransferLeavesNothingBehind(t *testing.T) {
	const entry = `{"env": {"A_KEY": "fake-one1", "B_KEY": "fake-two2"}}`
	f := newFolder(t)
	transfer := f.begin()
	f.moveIn(transfer, "a", entry)
	full := errors.New("disk full")
	kit.Equal(t, transfer.Do(func() error { return full }), full)
	f.holds()

	neverWritten := func() error { panic("the file was written") }
	kit.OK(t, f.Set("B_KEY", "stored meanwhile"))
	transfer = f.begin()
	f.moveIn(transfer, "b", entry)
	kit.OK(t, f.Set("B_KEY_2", "stored meanwhile"))
	kit.Problem(t, transfer.Do(neverWritten), problem.EditConflict)
	f.holds("B_KEY", "B_KEY_2")

	kit.Script(t, f.helper(), "#!/bin/sh\necho something else")
	transfer = f.begin()
	f.moveIn(transfer, "a", entry)
	kit.Problem(t, transfer.Do(neverWritten), problem.KeychainFailed, "could not be read back")
	f.holds("B_KEY", "B_KEY_2")
}

func TestUndoKeepsAKeyThatIsStillWantedAndRestoresADeletedOne(t *testing.T) {
	f := newFolder(t)
	kit.OK(t, errors.Join(f.Set("OLD", "old value"), f.Set("SHARED", "shared value")))
	f.uses["SHARED"] = []keychain.User{{Server: "other"}}
	transfer := f.begin()
	f.moveIn(transfer, "a", `{"env": {"A_KEY": "fake-one1", "A_TOKEN": "fake-two2", "A_PW": "fake-three3"}}`)
	transfer.Release("OLD", "SHARED")
	kit.OK(t, transfer.Do(written))
	f.holds("A_KEY", "A_PW", "A_TOKEN", "SHARED")

	f.uses["A_TOKEN"] = []keychain.User{{Server: "copy"}}
	kit.OK(t, f.Set("A_PW", "replaced since"))
	kit.OK(t, transfer.Undo(written))
	f.holds("A_PW", "A_TOKEN", "OLD", "SHARED")
	kit.Equal(t, kit.Read(t, f.path("OLD")), "old value")
}

func TestABrokenFileStillCountsAsAUser(t *testing.T) {
	good, broken := filepath.Join(kit.Dir(t), "good.json"), filepath.Join(kit.Dir(t), "broken.json")
	reads := func(name string) string { return `{"env": {"K": "!echo $(patchbay-cli secret get ` + name + `)"}}` }
	kit.Write(t, good, kit.Servers("a", reads("MINE"), "b", reads("BOTH")))
	kit.Write(t, broken, `{"mcpServers": {"c": `+reads("BOTH"))
	uses := keychain.UsesIn(
		plan.ReadFile(good, pi.ConfigFormat, plan.File{}), plan.ReadFile(broken, pi.ConfigFormat, plan.File{}))
	kit.Equal(t, uses.OnlyBy(keychain.User{Path: good, Server: "a"}), []string{"MINE"})
	kit.Equal(t, uses["BOTH"], []keychain.User{{Path: good, Server: "b"}, {Path: broken}})
}

func TestABackupKeepsItsMeaningButNotTheKey(t *testing.T) {
	path := filepath.Join(kit.Dir(t), "copy.json")
	kit.Write(t, path, "// was fake$one\r\n"+`{"A_KEY": "fake$$one", "PW": "test", "stage": "test", "url": "a%20b",}`)
	kit.OK(t, keychain.Scrub(filepath.Dir(path), map[keychain.Command]string{
		{Helper: "/patchbay", Name: "A"}: "fake$one",
		{Helper: "/patchbay", Name: "B"}: "test",
	}))
	kit.Equal(t, kit.Read(t, path), "// was ••••••\r\n"+
		`{"A_KEY": "!/patchbay secret get A", "PW": "!/patchbay secret get B", "stage": "test", "url": "a%20b",}`)
}
