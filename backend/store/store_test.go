package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// put writes a file of some age in a store, and returns its path.
func put(t *testing.T, s Store, name string, age time.Duration) string {
	t.Helper()
	path := filepath.Join(s.Dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	_ = os.WriteFile(path, nil, 0o600)
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age)); err != nil {
		t.Fatal(err)
	}
	return path
}

func expectLeft(t *testing.T, s Store, folder string, want ...string) {
	t.Helper()
	slices.Sort(want)
	if got := glob(filepath.Join(s.Dir, folder), "*"); !slices.Equal(got, want) {
		t.Errorf("\n got: %v\nwant: %v", got, want)
	}
}

func TestANewBackupPrunesThoseOverThirtyDaysOld(t *testing.T) {
	s := Store{t.TempDir()}
	put(t, s, "backups/old", 31*day)
	recent := put(t, s, "backups/recent", 29*day)
	usersOwn := filepath.Dir(put(t, s, "backups/mine/old", 400*day))
	made, err := s.Backup("mcp.json", []byte("{}"))
	if err != nil {
		t.Fatal(err)
	}
	expectLeft(t, s, "backups", recent, usersOwn, made)
}

func TestOnlyTheNewestHundredBackupsStay(t *testing.T) {
	s := Store{t.TempDir()}
	var newestFirst []string
	for hours := range 103 {
		newestFirst = append(newestFirst, put(t, s, fmt.Sprint("backups/", hours), time.Duration(hours)*time.Hour))
	}
	s.PruneBackups()
	expectLeft(t, s, "backups", newestFirst[:100]...)
}

func TestAToolListGoesAfterNinetyDaysWithoutUse(t *testing.T) {
	s := Store{t.TempDir()}
	unused := put(t, s, "tools/unused.json", 91*day)
	recent := put(t, s, "tools/recent.json", 89*day)
	used := put(t, s, "tools/used.json", 400*day)
	MarkUsed(used)

	s.PruneTools(time.Now().Add(-2 * day)) // the window has been open since before the list expired
	expectLeft(t, s, "tools", unused, recent, used)
	s.PruneTools(time.Now())
	expectLeft(t, s, "tools", recent, used)
}

func TestAVisitGoesFirstInABoundedList(t *testing.T) {
	var state State
	for i := range maxRecent + 5 {
		state.Visit(fmt.Sprint(i))
	}
	state.Visit("22")
	if len(state.Recent) != maxRecent || !slices.Equal(state.Recent[:4], []string{"22", "24", "23", "21"}) {
		t.Errorf("got %v", state.Recent)
	}
}
