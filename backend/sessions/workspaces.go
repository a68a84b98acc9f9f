package sessions

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/safefile"
)

// Workspaces returns the real paths of the existing folders in which Pi has had sessions, sorted.
// It reads only headers, and for most workspaces only one.
func Workspaces(roots []Root) []string {
	found := map[string]bool{}
	for _, folder := range Folders(roots) {
		mayBeShared := slices.Contains(roots, Root{Path: folder})
		for _, path := range Files(folder) {
			header, err := readHeader(path)
			if err != nil || !filepath.IsAbs(header.Workspace) {
				continue
			}
			found[header.Workspace] = true
			mayBeShared = mayBeShared || !isSoleOwner(header.Workspace, folder)
			if !mayBeShared {
				break
			}
		}
	}
	existing := map[string]bool{}
	for workspace := range found {
		if isFolder(workspace) {
			existing[safefile.RealPath(workspace)] = true
		}
	}
	return slices.Sorted(maps.Keys(existing))
}

// isSoleOwner reports whether a workspace is the only existing one whose sessions Pi would put in a folder.
func isSoleOwner(workspace, folder string) bool {
	if filepath.Base(folder) != folderName(workspace) {
		return false
	}
	top := filepath.VolumeName(workspace) + string(filepath.Separator)
	below := filepath.ToSlash(strings.TrimPrefix(workspace, top))
	words := strings.Split(strings.ReplaceAll(below, "/", "-"), "-")
	isRival := func(other string) bool { return other != workspace }
	return !slices.ContainsFunc(spellings(top, words), isRival)
}

// spellings returns the existing folders below a parent whose path is some words joined by hyphens and separators.
func spellings(parent string, words []string) []string {
	if len(words) == 0 {
		return []string{parent}
	}
	var found []string
	for count := 1; count <= len(words); count++ {
		name := strings.Join(words[:count], "-")
		if child := filepath.Join(parent, name); name != "" && isFolder(child) {
			found = append(found, spellings(child, words[count:])...)
		}
	}
	return found
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
