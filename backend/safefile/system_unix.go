//go:build unix

package safefile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

var (
	noRoomErrors = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}

	// inUseErrors is empty, because here an open file stands in nobody's way.
	inUseErrors []error

	// irreplaceableErrors say that a rename cannot replace a file that may yet be written, such as a mounted one.
	irreplaceableErrors = []error{syscall.EBUSY, syscall.EXDEV, fs.ErrPermission}
)

// identityOf returns everything about a file, other than its content, that replacing it by a rename could lose.
// On Linux, the extended attributes include the access list.
func identityOf(path string) (string, error) {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return "", err
	}
	return fmt.Sprint(stat.Dev, stat.Nlink, stat.Uid, stat.Gid, stat.Mode, extendedAttributes(path)), nil
}

func extendedAttributes(path string) (attributes []string) {
	names := readSized(func(buffer []byte) (int, error) { return unix.Listxattr(path, buffer) })
	for name := range strings.FieldsFuncSeq(names, func(char rune) bool { return char == 0 }) {
		value := readSized(func(buffer []byte) (int, error) { return unix.Getxattr(path, name, buffer) })
		attributes = append(attributes, name+"="+value)
	}
	slices.Sort(attributes)
	return attributes
}

// readSized makes a system call that returns the size of its answer when it is given no buffer.
// A disk without extended attributes fails the call, which counts as an empty answer.
func readSized(call func(buffer []byte) (int, error)) string {
	size, err := call(nil)
	if err != nil || size == 0 {
		return ""
	}
	buffer := make([]byte, size)
	if size, err = call(buffer); err != nil {
		return ""
	}
	return string(buffer[:size])
}

// copyOwner gives a file the owner and the group of another, if the system allows that.
func copyOwner(file *os.File, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}

// giveToFolderOwner keeps what root creates in a user's folder, as under sudo, usable by that user.
func giveToFolderOwner(path string) {
	var folder unix.Stat_t
	if os.Geteuid() == 0 && unix.Stat(filepath.Dir(path), &folder) == nil {
		_ = os.Lchown(path, int(folder.Uid), int(folder.Gid)) // some disks have no owners
	}
}
