package keychain

import (
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// checkSession has nothing to check: every Mac has a login keychain.
func checkSession() error { return nil }

// causeOf reads the exit status of the security tool, which is the low byte of the system's error.
func causeOf(err error) error {
	const interactionNotAllowed, authFailed, userCanceled = 36, 51, 128
	exit, ok := errors.AsType[*exec.ExitError](err)
	if ok && slices.Contains([]int{interactionNotAllowed, authFailed, userCanceled}, exit.ExitCode()) {
		return errLocked
	}
	return nil
}

// storedNames reads the items' attributes, which need no unlocking. Without -d the tool prints no value.
func storedNames() (names []string, err error) {
	dump, err := exec.Command("/usr/bin/security", "dump-keychain").Output()
	if err != nil {
		return nil, explain(err, "The keychain cannot be listed.")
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
