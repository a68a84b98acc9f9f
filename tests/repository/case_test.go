// Package repository checks the source tree itself.
package repository

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"patchbay/tests/kit"
)

const root = "../.."

// importExtensions are those that Vite adds to an import that names no file.
var importExtensions = []string{".mjs", ".js", ".mts", ".ts", ".jsx", ".tsx", ".json"}

func isForeign(folder string) bool {
	return path.Base(folder) == "node_modules" ||
		slices.Contains([]string{".git", "build/bin", "build/tools", "frontend/dist", "frontend/e2e/output"}, folder)
}

// namesOf returns a path, and the shorter name by which it can be imported.
func namesOf(file string) []string {
	if extension := path.Ext(file); slices.Contains(importExtensions, extension) {
		return []string{file, strings.TrimSuffix(file, extension)}
	}
	return []string{file}
}

// caseClashes returns the pairs of names that a case-insensitive disk cannot tell apart.
func caseClashes(t *testing.T, tree fs.FS) (clashes []string) {
	seen := map[string]string{}
	kit.OK(t, fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && isForeign(file) {
			return fs.SkipDir
		}
		for _, name := range namesOf(file) {
			if other, taken := seen[strings.ToLower(name)]; taken && other != name {
				clashes = append(clashes, other+" and "+name)
			}
			seen[strings.ToLower(name)] = name
		}
		return nil
	}))
	return clashes
}

func TestNoTwoPathsOrImportNamesDifferOnlyInCase(t *testing.T) {
	kit.Equal(t, caseClashes(t, os.DirFS(root)), nil)
}

func TestTheCaseCheckFindsEachKindOfClash(t *testing.T) {
	for _, example := range []struct {
		first, second string
		want          []string
	}{
		{"README.md", "readme.md", []string{"README.md and readme.md"}},
		{"Docs/a.md", "docs/b.md", []string{"Docs and docs"}},
		{"Menu.svelte", "menu.svelte.ts", []string{"Menu.svelte and menu.svelte"}},
		{"Feed.ts", "feed.js", []string{"Feed and feed"}},
		{"Feed/index.ts", "feed.ts", []string{"Feed and feed"}},
		{"Icon.svelte", "icon.ts", nil},
		{"feed/index.ts", "feed.ts", nil},
	} {
		kit.Equal(t, caseClashes(t, fstest.MapFS{example.first: {}, example.second: {}}), example.want)
	}
}
