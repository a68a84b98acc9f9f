//go:build linux && disks

package disks

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/tests/kit"
)

// smallDisk returns the folder of a new disk of 256 KiB.
func smallDisk(t *testing.T) string {
	folder := kit.Dir(t)
	mount(t, "-t", "tmpfs", "-o", "size=256k", "tmpfs", folder)
	return folder
}

// fillUp uses all the room on a disk, and returns the file that does.
func fillUp(t *testing.T, disk string) string {
	filler := filepath.Join(disk, "filler")
	kit.Contains(t, os.WriteFile(filler, make([]byte, 1<<20), 0o600).Error(), syscall.ENOSPC.Error())
	return filler
}

// mountConfig puts a file from a folder over the global mcp.json, as a container does, and returns that file.
func (h home) mountConfig(t *testing.T, folder string, options ...string) string {
	source := filepath.Join(folder, "source.json")
	kit.Write(t, source, original)
	ownership{user, user, 0o600}.apply(t, source)
	mount(t, append(options, "--bind", source, h.Config)...)
	return source
}

func TestAMountedFileIsWrittenThrough(t *testing.T) {
	for name, folder := range map[string]string{"from the same disk": kit.Dir(t), "from another": smallDisk(t)} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			source := h.mountConfig(t, folder)
			kit.OK(t, safefile.CheckWritable(t.Context(), h.Config))
			kit.Contains(t, h.add(user), "Added new")
			kit.Contains(t, kit.Read(t, source), `"old"`, `"new"`)
			kit.Contains(t, h.runAs(user, "remove", "new"), "Removed new")
			kit.Equal(t, kit.Read(t, source), original)
			kit.Equal(t, h.leftInAgent(), []string{"mcp.json"})
		})
	}
}

func TestAFileMountedReadOnlyIsRefused(t *testing.T) {
	h := newHome(t)
	h.mountConfig(t, kit.Dir(t), "-o", "ro")
	kit.Problem(t, safefile.CheckWritable(t.Context(), h.Config), problem.FileReadOnly, h.Config)
	kit.Contains(t, h.add(user), "read-only", h.Config)
}

func TestAMountedFileOnAFullDiskLosesNothing(t *testing.T) {
	h := newHome(t)
	disk := smallDisk(t)
	source := h.mountConfig(t, disk)
	filler := fillUp(t, disk)
	kit.Problem(t, safefile.CheckWritable(t.Context(), h.Config), problem.DiskFull, h.Config)
	kit.Contains(t, h.runAs(user, "add", "new", "--", "y", strings.Repeat("z", 10_000)), "no room", "unchanged")
	kit.Equal(t, kit.Read(t, source), original)

	kit.OK(t, os.Remove(filler))
	kit.OK(t, safefile.CheckWritable(t.Context(), h.Config))
	kit.Equal(t, kit.Read(t, source), original)
	kit.Equal(t, h.leftInAgent(), []string{"mcp.json"})
}

func TestAFullDiskIsKnownBeforeAWrite(t *testing.T) {
	disk := smallDisk(t)
	path := filepath.Join(disk, "mcp-auth.json")
	kit.Write(t, path, "{}")
	kit.OK(t, safefile.CheckWritable(t.Context(), path))
	fillUp(t, disk)
	kit.Problem(t, safefile.CheckWritable(t.Context(), path), problem.DiskFull, path)
}

// caseInsensitiveDisk returns the folder of a new exFAT disk, which keeps and ignores case as a Mac's does.
func caseInsensitiveDisk(t *testing.T) string {
	image := filepath.Join(kit.Dir(t), "image")
	run(t, "truncate", "--size", "8M", image)
	run(t, "mkfs.exfat", image)
	device := run(t, "losetup", "--find", "--show", image)
	t.Cleanup(func() { run(t, "losetup", "--detach", device) })
	folder := kit.Dir(t)
	mount(t, "-t", "exfat-fuse", device, folder)
	return folder
}

func TestTrustIsSavedInTheDisksOwnCase(t *testing.T) {
	h := newHome(t)
	disk := caseInsensitiveDisk(t)
	onDisk := filepath.Join(disk, "Code", "MyShop")
	kit.Write(t, filepath.Join(onDisk, ".pi", "mcp.json"), kit.Servers())
	h.Workspace = filepath.Join(disk, "code", "myshop")
	h.Env = h.Env.With("PWD=" + h.Workspace)

	h.runAs(0, "trust")
	kit.Equal(t, strings.Join(strings.Fields(kit.Read(t, h.TrustStore)), ""), kit.JSON(kit.Object{onDisk: true}))
	kit.Contains(t, h.runAs(0, "add", "--local", "here", "--", "y"), filepath.Join(onDisk, ".pi", "mcp.json"))
	kit.Equal(t, safefile.RealPath(filepath.Join(disk, "CODE", "New", "a")), filepath.Join(disk, "Code", "New", "a"))
}
