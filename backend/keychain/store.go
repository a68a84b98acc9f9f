// Package keychain keeps servers' keys in the system's keychain, and out of Pi's files.
//
// Pi needs no change for that. In place of a key, an entry holds a !command that has Patchbay print it.
package keychain

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/zalando/go-keyring"

	"patchbay/backend/problem"
)

const (
	// service is what the keychain files Patchbay's items under.
	service = "patchbay"

	// MaxValue is the longest key in bytes that any system is asked to store. Windows and macOS refuse sooner.
	MaxValue = 64 << 10

	answerLimit = 5 * time.Second // for a question that never asks the user
	promptLimit = 2 * time.Minute // for one that may ask for the keychain's password
)

// A Store holds keys by name. It fails with the problems KeychainAbsent, KeychainLocked and KeyMissing.
type Store interface {
	// Names lists the keys. Unlike the other methods, it never has the system ask the user to unlock it.
	Names() ([]string, error)
	Unlock() error
	Get(name string) (string, error)
	Set(name, value string) error
	Delete(name string) error
}

// System is the user's own keychain: Keychain on macOS, Credential Manager on Windows, else the Secret Service.
type System struct{}

// Names implements Store.
func (System) Names() ([]string, error) { return within(answerLimit, storedNames) }

// Unlock implements Store. Looking for any item makes the system ask, if it is locked.
func (s System) Unlock() error {
	if _, err := s.Get("-"); !problem.Is(err, problem.KeyMissing) {
		return err
	}
	return nil
}

// Get implements Store.
func (System) Get(name string) (value string, err error) {
	return ask(name, func() (string, error) { return keyring.Get(service, name) })
}

// Set implements Store.
func (System) Set(name, value string) error {
	_, err := ask(name, func() (string, error) { return "", keyring.Set(service, name, value) })
	return err
}

// Delete implements Store.
func (System) Delete(name string) error {
	_, err := ask(name, func() (string, error) { return "", keyring.Delete(service, name) })
	return err
}

// ask makes one call about a key, and gives its failure a cause.
func ask(name string, call func() (string, error)) (string, error) {
	return within(promptLimit, func() (string, error) {
		if err := checkSession(); err != nil {
			return "", err
		}
		value, err := call()
		switch {
		case err == nil:
			return value, nil
		case errors.Is(err, keyring.ErrNotFound):
			return "", ErrMissing(name)
		case errors.Is(err, keyring.ErrSetDataTooBig):
			return "", errTooLong(name)
		}
		return "", explain(err, "The keychain failed on "+name+".")
	})
}

// explain returns the system's own cause of a failure, or else a problem that quotes it.
func explain(err error, cause string) error {
	if known := causeOf(err); known != nil {
		return known
	}
	return problem.New(problem.KeychainFailed, "%s", cause).Seen(err.Error())
}

// within gives up on a call that takes too long. The library has no way to cancel one, so it is left to finish.
func within[T any](limit time.Duration, call func() (T, error)) (T, error) {
	type answer struct {
		value T
		err   error
	}
	answered := make(chan answer, 1)
	go func() {
		value, err := call()
		answered <- answer{value, err}
	}()
	select {
	case got := <-answered:
		return got.value, got.err
	case <-time.After(limit):
		var nothing T
		return nothing, problem.New(problem.KeychainFailed, "The keychain did not answer within %v.", limit)
	}
}

// None is the store where there is to be no keychain. It says why.
type None struct{ Why string }

func (n None) err() error { return errAbsent(n.Why) }

// Names implements Store.
func (n None) Names() ([]string, error) { return nil, n.err() }

// Unlock implements Store.
func (n None) Unlock() error { return n.err() }

// Get implements Store.
func (n None) Get(string) (string, error) { return "", n.err() }

// Set implements Store.
func (n None) Set(string, string) error { return n.err() }

// Delete implements Store.
func (n None) Delete(string) error { return n.err() }

var errLocked = problem.New(problem.KeychainLocked, "Your keychain is locked.").
	Try("Unlock it on this machine's desktop. Over SSH, where nothing can ask for its password, use ${NAME} instead.")

func errAbsent(why string) error {
	return problem.New(problem.KeychainAbsent, "There is no keychain here: %s.", why).
		Try("Write ${NAME} and set that variable in your shell, or keep the key in the file.")
}

// ErrMissing is the problem of a key that is not stored.
func ErrMissing(name string) *problem.Problem {
	return problem.New(problem.KeyMissing, "Your keychain has no key named %s.", name).
		Try("Enter it in the window, or run: patchbay secret set %s", name)
}

func errTooLong(name string) error {
	return problem.New(problem.OverLimit, "%s is longer than the keychain can hold.", name).
		Try("Keep it in a private file, and write !cat and that file's path.")
}

// A name needs no quoting in any shell, and cannot be taken for a flag.
const namePattern = `[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}`

var validName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + namePattern + `$`) })

// CheckName fails on a name that no key may have. It does not quote the name, which may be a misplaced value.
func CheckName(name string) error {
	if !validName().MatchString(name) {
		return problem.New(problem.NameInvalid, "A key's name is up to 128 letters, digits, dots, _ and -.")
	}
	return nil
}

// CheckValue fails on a value that Pi would not get back from a !command as it is.
func CheckValue(name, value string) error {
	switch {
	case value == "":
		return problem.New(problem.BadInput, "The value for %s is empty.", name)
	case len(value) > MaxValue:
		return errTooLong(name)
	case value != strings.TrimSpace(value):
		return problem.New(problem.BadInput, "%s starts or ends with white space, which Pi would drop.", name)
	case strings.ContainsRune(value, 0) || value != strings.ToValidUTF8(value, ""):
		return problem.New(problem.BadInput, "The value for %s is not text.", name)
	}
	return nil
}
