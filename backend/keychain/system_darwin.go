package keychain

import (
	"errors"
	"os/exec"
	"regexp"
	"strings"

	"patchbay/backend/problem"
)

// checkPresent has nothing to check: every Mac has a login keychain.
func checkPresent() error { return nil }

// isLocked reads the exit status of the security tool, which is the low byte of the system's error.
func isLocked(err error) bool {
	const interactionNotAllowed, authFailed, userCanceled = 36, 51, 128
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return false
	}
	status := exit.ExitCode()
	return status == interactionNotAllowed || status == authFailed || status == userCanceled
}

// storedNames reads the items' attributes, which need no unlocking. Without -d the tool prints no value.
func storedNames() (names []string, err error) {
	dump, err := exec.Command("/usr/bin/security", "dump-keychain").Output()
	if err != nil {
		return nil, problem.New(problem.KeychainFailed, "The keychain cannot be listed.").Seen(err.Error())
	}
	account := regexp.MustCompile(`"acct"<blob>="(` + namePattern + `)"`)
	for item := range strings.SplitSeq(string(dump), "\nkeychain: ") {
		match := account.FindStringSubmatch(item)
		if match != nil && strings.Contains(item, `"svce"<blob>="`+service+`"`) {
			names = append(names, match[1])
		}
	}
	return names, nil
}
