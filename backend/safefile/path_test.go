package safefile

import (
	"testing"
	"testing/fstest"
)

func TestANameIsSpelledAsItsFolderListsIt(t *testing.T) {
	folder := fstest.MapFS{"Code": {}, "NOTES": {}, "notes": {}, "Cafe\u0301": {}}
	for typed, want := range map[string]string{
		"code":      "Code",
		"notes":     "notes",
		"caf\u00e9": "Cafe\u0301",
		"missing":   "missing",
	} {
		if got := listedName(folder, typed); got != want {
			t.Errorf("%q is spelled %q, not %q", typed, got, want)
		}
	}
}
