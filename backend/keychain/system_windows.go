package keychain

import (
	"errors"
	"strings"

	"github.com/danieljoos/wincred"
	"golang.org/x/sys/windows"
)

// checkSession has nothing to check: every Windows has a Credential Manager.
func checkSession() error { return nil }

// causeOf recognises a session that has no access to it, as when signed in over SSH with a public key.
func causeOf(err error) error {
	if errors.Is(err, windows.ERROR_NO_SUCH_LOGON_SESSION) {
		return errLocked
	}
	return nil
}

func storedNames() (names []string, err error) {
	const prefix = service + ":" // as go-keyring names a credential
	credentials, err := wincred.FilteredList(prefix + "*")
	if err != nil {
		return nil, explain(err, "The keychain cannot be listed.")
	}
	for _, credential := range credentials {
		names = append(names, strings.TrimPrefix(credential.TargetName, prefix))
	}
	return names, nil
}
