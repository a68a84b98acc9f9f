package safefile

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

var (
	noRoomErrors = []error{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL}

	// inUseErrors are what Windows answers while another program has a file open, or while a deleted name lingers.
	inUseErrors = []error{windows.ERROR_ACCESS_DENIED, windows.ERROR_SHARING_VIOLATION, windows.ERROR_DELETE_PENDING}

	// irreplaceableErrors say that a rename cannot replace a file that may yet be written: one that a reader holds.
	irreplaceableErrors = inUseErrors
)

// identityOf returns what replacing a file by a rename could lose: its other names, its owner and its access list.
func identityOf(path string) (string, error) {
	file, err := open(path, os.O_RDONLY)
	if err != nil {
		return "", err
	}
	defer file.Close()
	handle := windows.Handle(file.Fd())
	var info windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(handle, &info); err != nil {
		return "", err
	}
	const parts = windows.OWNER_SECURITY_INFORMATION | windows.DACL_SECURITY_INFORMATION
	access := "" // some disks have no access lists
	if descriptor, err := windows.GetSecurityInfo(
		handle,
		windows.SE_FILE_OBJECT,
		parts,
	); err == nil &&
		descriptor != nil {
		access = descriptor.String()
	}
	return fmt.Sprint(info.NumberOfLinks, access), nil
}

// copyOwner has nothing to do: a new file inherits its folder's access list.
func copyOwner(*os.File, fs.FileInfo) {}

// giveToFolderOwner has nothing to do, for the same reason.
func giveToFolderOwner(string) {}
