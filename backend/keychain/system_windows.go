package keychain

import (
	"errors"
	"strings"

	"github.com/danieljoos/wincred"
	"golang.org/x/sys/windows"

	"patchbay/backend/problem"
)

// checkPresent has nothing to check: every Windows has a Credential Manager.
func checkPresent() error { return nil }

// isLocked reports whether the session has no access to it, as when signed in over SSH with a public key.
func isLocked(err error) bool { return errors.Is(err, windows.ERROR_NO_SUCH_LOGON_SESSION) }

func storedNames() (names []string, err error) {
	const prefix = service + ":" // as go-keyring names a credential
	credentials, err := wincred.FilteredList(prefix + "*")
	if isLocked(err) {
		return nil, errLocked
	}
	if err != nil {
		return nil, problem.New(problem.KeychainFailed, "The keychain cannot be listed.").Seen(err.Error())
	}
	for _, credential := range credentials {
		names = append(names, strings.TrimPrefix(credential.TargetName, prefix))
	}
	return names, nil
}
