package repository

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The table of packages in the architecture page is the one statement of the layering.
func TestLayering(t *testing.T) {
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, match := range regexp.MustCompile("(?m)^\\| `([a-z]+)` \\|").FindAllStringSubmatch(string(page), -1) {
		rows = append(rows, match[1])
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "patchbay/backend/...").
		Output()
	if err != nil {
		t.Fatal(err)
	}
	var packages []string
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		name := strings.TrimPrefix(paths[0], "patchbay/backend/")
		packages = append(packages, name)
		for _, path := range paths[1:] {
			imported, isOurs := strings.CutPrefix(path, "patchbay/backend/")
			if isOurs && slices.Index(rows, imported) <= slices.Index(rows, name) {
				t.Errorf("%s imports %s, which is not in a row below it", name, imported)
			}
		}
	}
	if slices.Sort(rows); !slices.Equal(rows, packages) {
		t.Errorf("the table has\n%v\nand the packages are\n%v", rows, packages)
	}
}
