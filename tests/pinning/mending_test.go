package pinning

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestAHalfDeletedInstallIsMadeAgain(t *testing.T) {
	h, registry := newHome(t)
	registry.Publish(kit.Release{Name: "part", Version: "1.0.0"})
	registry.Publish(kit.Release{
		Name:     "whole",
		Version:  "1.0.0",
		Tools:    kit.Tools("a"),
		Source:   `require("part/package.json");`,
		Manifest: kit.Object{"dependencies": kit.Object{"part": "1"}},
	})
	install := filepath.Join(h.Agent, "mcp-packages", "whole@1.0.0")
	entry := kit.Object{"command": filepath.Join(install, "node_modules/.bin/whole")}
	damage := func() { kit.OK(t, os.RemoveAll(filepath.Join(install, "node_modules/part"))) }

	h.Global("whole", kit.With(entry, "enabled", false))
	kit.Contains(t, h.Must(h.Patchbay("pin", "--all")), "whole is left as it is. It is switched off")
	kit.Contains(t, h.Patchbay("doctor", "--offline").Stdout, "warning: whole: The install of whole 1.0.0 is missing.")
	kit.Contains(t, h.Must(h.Patchbay("doctor", "--fix", "--yes")), "Reinstalled whole", "No problems found.")

	h.Global("whole", kit.With(entry, "enabled", true))
	damage()
	kit.Contains(t, h.Must(h.Patchbay("pin", "whole")), "Reinstalled whole at 1.0.0.")
	kit.Contains(t, h.Must(h.Patchbay("pin", "whole")), "already pinned")

	damage()
	kit.Contains(t, h.Patchbay("list").Stdout, "Reinstall it, or run: patchbay pin whole")
	card := h.Open().State("global:whole", view.Failed)
	kit.Equal(t, card.NextStep, view.ActionReinstall)
	kit.Contains(t, card.Problem.Remedy, "Reinstall it, or run: patchbay pin whole")
	kit.Contains(t, h.Must(h.Patchbay("doctor", "--fix", "--yes")), "Reinstalled whole", "No problems found.")
}

func TestAWaitIsAnnouncedAndCtrlCLeavesNothing(t *testing.T) {
	h, registry := newHome(t)
	h.Global("notes", kit.Object{"command": installedCommand("1.0.0")})
	shelf := filepath.Join(h.Agent, "mcp-packages")
	lock := filepath.Join(shelf, "@acme+notes@1.0.0.lock")
	kit.OK(t, os.MkdirAll(lock, 0o700))
	kit.OK(t, os.Chtimes(lock, time.Time{}, time.Now().Add(time.Hour))) // so that it never goes stale
	registry.Fail("hang")
	progress := must(os.Create(h.Path("progress")))
	defer progress.Close()
	pinning := h.Command(kit.CLI(t), "pin", "notes")
	pinning.Stderr = progress
	kit.OK(t, pinning.Start())

	kit.Eventually(t, "word of the wait", func() bool {
		return strings.Contains(kit.Read(t, progress.Name()), "notes: waiting for another install")
	})
	kit.OK(t, os.Remove(lock))
	kit.Eventually(
		t,
		"npm to ask for the tarball",
		func() bool { return strings.Contains(registry.Requests(), ".tgz") },
	)
	kit.OK(t, pinning.Process.Signal(os.Interrupt))
	_ = pinning.Wait()
	kit.Equal(t, pinning.ProcessState.ExitCode(), 130)
	kit.Equal(t, must(filepath.Glob(filepath.Join(shelf, "@*"))), nil)
	kit.Equal(t, must(filepath.Glob(filepath.Join(shelf, ".holds", "*"))), nil)
}
