//go:build linux

// Package keys tests keys in a real GNOME Keyring, and the real Pi reading them.
package keys

import (
	"slices"
	"testing"

	"patchbay/backend/keychain"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func TestTheSystemsStoreNamesEachFailure(t *testing.T) {
	h := kit.NewHome(t)
	store := keychain.System{}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+h.Path("no-bus"))
	kit.Problem(t, store.Unlock(), problem.KeychainAbsent)

	keyring := h.StartKeyring()
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", keyring.Address)
	kit.OK(t, store.Unlock())
	for _, name := range []string{"B", "A", "A", "C"} {
		kit.OK(t, store.Set(name, "é\n"+name))
	}
	kit.OK(t, store.Delete("C"))
	kit.Problem(t, store.Delete("C"), problem.KeyMissing)
	names, err := store.Names()
	kit.OK(t, err)
	kit.Equal(t, slices.Sorted(slices.Values(names)), []string{"A", "B"})
	value, err := store.Get("A")
	kit.OK(t, err)
	kit.Equal(t, value, "é\nA")

	keyring.Lock()
	_, err = store.Names()
	kit.Problem(t, err, problem.KeychainLocked)
	_, err = store.Get("A")
	kit.Problem(t, err, problem.KeychainLocked)
	kit.Problem(t, store.Set("D", "x"), problem.KeychainLocked)
}
