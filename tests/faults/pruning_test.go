//go:build unix

package faults

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"patchbay/backend/lastseen"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestAWindowPrunesOldBackupsAndTheToolsOfServersLongGone(t *testing.T) {
	h := newHome(t)
	h.Global("kept", kit.Stdio(t), "gone", kit.Stdio(t))
	own := h.Options().Store
	kept := lastseen.Path(own.Dir, h.Config, "kept")
	gone := lastseen.Path(own.Dir, h.Config, "gone")
	w := h.Open()
	kit.Eventually(t, "both lists to be saved", func() bool { return kit.Exists(kept) && kit.Exists(gone) })
	w.Close()

	backup := filepath.Join(own.Backups(), "mcp.json")
	kit.Write(t, backup, "{}")
	for _, path := range []string{kept, gone, backup} {
		kit.OK(t, os.Chtimes(path, time.Time{}, time.Now().AddDate(-1, 0, 0)))
	}
	h.Global("kept", kit.Stdio(t))
	w = h.Open()
	w.State("global:kept", view.Connected)
	kit.Eventually(t, "the backup to go", func() bool { return !kit.Exists(backup) })
	w.Close()
	kit.Equal(t, kit.Exists(kept), true)
	kit.Equal(t, kit.Exists(gone), false)
}
