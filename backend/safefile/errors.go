package safefile

import (
	"errors"
	"io/fs"
	"slices"
	"syscall"
	"time"

	"patchbay/backend/problem"
)

// retryWhileInUse repeats an operation for as long as Windows refuses it because another program, such as a reader or
// a virus scanner, has the file open. It may run under Pi's lock, so it gives up after half of Pi's wait.
func retryWhileInUse(operation func() error) error {
	deadline := time.Now().Add(piLockWait / 2)
	for {
		err := operation()
		if !isAny(err, inUseErrors) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func isAny(err error, kinds []error) bool {
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

func isForbidden(err error) bool { return isAny(err, []error{fs.ErrPermission, syscall.EROFS}) }

func unreadable(path string, err error) error {
	return problem.New(problem.FileUnreadable, "%s cannot be read: %v.", path, systemError(err))
}

func unwritable(path string, err error) error {
	switch {
	case isAny(err, noRoomErrors):
		return problem.New(problem.DiskFull, "There is no room to write %s; it is unchanged.", path).
			Try("Free some space and try again.")
	case isForbidden(err):
		return problem.New(problem.FileReadOnly, "%s or its folder is read-only; it is unchanged.", path).
			Try("Make it writable and try again.")
	case isAny(err, inUseErrors):
		return problem.New(problem.FileLocked, "Another program has %s open; it is unchanged.", path).
			Try("Close it there and try again.")
	}
	return problem.New(problem.Unexpected, "%s could not be written: %v.", path, systemError(err))
}

// systemError drops the operation and the path that the os package puts before an error.
func systemError(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}
