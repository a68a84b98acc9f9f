package pinning

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestARealServerRunsInPiWithoutNPXPatchbayOrARegistry(t *testing.T) {
	h, registry := newHome(t)
	const throughNPX = `"command": "npx", "args": ["-y", "@modelcontextprotocol/server-filesystem", "~"]`
	const direct = `"command": "~/.pi/agent/mcp-packages/@modelcontextprotocol+server-filesystem@2026.8.31` +
		`/node_modules/.bin/mcp-server-filesystem", "args": ["~"]`
	const rest = `"env": {"NOTE": "a b"}, "toolExposure": {"write_file": "hidden"}, "timeout": 1e2`
	h.Global("files", "{"+throughNPX+", "+rest+"}", "other", `{"command": "x", "enabled": false}`)
	original := kit.Read(t, h.Config)

	kit.Contains(t, h.Must(h.Patchbay("pin", "--all")), "Pinned files at 2026.8.31.")
	kit.Equal(t, kit.Read(t, h.Config), strings.Replace(original, throughNPX, direct, 1))

	registry.Fail("reset")
	kit.OK(t, os.RemoveAll(h.Path(".npm")))
	kit.OK(t, os.RemoveAll(h.Path(".config")))
	kit.Equal(t, len(toolsInPi(h)["files"]), 14)
	kit.Contains(t, h.Must(h.OldestPi("mcp", "list")), "read_text_file")

	h.Must(h.Patchbay("unpin", "files"))
	kit.Equal(t, kit.Read(t, h.Config), original)
	kit.Equal(t, installed(h), nil)
}

func TestAWindowPinsTheVersionThatRunsAndKeepsItForUndo(t *testing.T) {
	h, registry := newHome(t)
	h.Global("notes", kit.NPX(notes+"@latest", "--flag"), "twin", kit.NPX(notes+"@latest"), "plain", kit.Stdio(t))
	original := kit.Read(t, h.Config)
	h.Must(h.Run("sh", "-c", "npx -y "+notes+"@latest </dev/null")) // two first runs of npx would race in its cache
	w := h.Open()
	card := w.State(notesID, view.Connected)
	w.State("global:twin", view.Connected)
	kit.Equal(t, *card.Package, view.ServerPackage{Name: notes, Runner: view.NPX, Pinning: view.Floating})
	floating := w.Costs.Sample([]string{notesID})[0]
	kit.Equal(t, floating.Version, "1.0.0")
	kit.Equal(t, w.Costs.Session().Pinnable, []string{notesID, "global:twin"})
	registry.Publish(kit.Release{Name: notes, Version: "2.0.0", Tools: kit.Tools("other")})

	pinned := must(w.Pins.Pin([]string{notesID, "global:twin", "global:plain"}))
	kit.Equal(t, pinned.Done.Message, "Pinned notes at 1.0.0, twin at 1.0.0.")
	kit.Equal(t, len(pinned.Failures), 1)
	kit.Problem(t, &pinned.Failures[0].Problem, problem.CannotPin, "not started through npx or uvx")
	kit.Equal(t, lineIn(t, h.Config, "notes"), []string{installedCommand("1.0.0"), "--flag"})
	card = w.State(notesID, view.Connected)
	kit.Equal(
		t,
		*card.Package,
		view.ServerPackage{Name: notes, Version: "1.0.0", Runner: view.NPX, Pinning: view.Installed, IsPinned: true},
	)
	direct := w.Costs.Sample([]string{notesID})[0]
	if direct.Processes != 1 || floating.Processes < 2 || direct.Memory <= 0 || card.StartMs <= 0 {
		t.Errorf("through npx %+v, and pinned %+v after %d ms", floating, direct, card.StartMs)
	}
	shared := must(w.Servers.Share(notesID, true)).Text
	kit.Contains(t, shared, "npx -y "+notes+"@1.0.0 --flag")

	// One Undo takes both back. The window may yet redo that, so no other Patchbay clears the install.
	must(w.Servers.Undo(pinned.Done.UndoID))
	kit.Equal(t, kit.Read(t, h.Config), original)
	w.State(notesID, view.Connected)
	w.State("global:twin", view.Connected)
	fails(t, h.Patchbay("unpin", "notes"))
	kit.Equal(t, installed(h), []string{"@acme+notes@1.0.0"})
	w.Close()
	kit.Equal(t, installed(h), nil)
}

func TestAnExactVersionThatStillGoesThroughNPXIsNotCalledPinned(t *testing.T) {
	h, _ := newHome(t)
	h.Global("notes", kit.With(kit.NPX(notes+"@1.0.0"), "enabled", false))
	card := h.Open().State("global:notes", view.Disabled)
	kit.Equal(
		t,
		*card.Package,
		view.ServerPackage{Name: notes, Version: "1.0.0", Runner: view.NPX, Pinning: view.Exact},
	)
}

func TestAnInstallStaysWhileSomethingRunsIt(t *testing.T) {
	h, _ := newHome(t)
	h.Global("notes", kit.NPX(notes+"@1.0.0"))
	h.Must(h.Patchbay("pin", "notes"))
	session := h.Command(h.Path(installedCommand("1.0.0")[2:]))
	input := must(session.StdinPipe())
	kit.OK(t, session.Start())

	kit.Contains(t, h.Must(h.Patchbay("unpin", "notes")), "notes asks npx for version 1.0.0.")
	kit.Equal(t, installed(h), []string{"@acme+notes@1.0.0"})
	kit.OK(t, input.Close())
	kit.OK(t, session.Wait())
	h.Must(h.Patchbay("remove", "notes"))
	kit.Equal(t, installed(h), nil)
}

func TestAFailureChangesNothingAndSaysWhy(t *testing.T) {
	h, registry := newHome(t)
	const isPinned = `if (__dirname.includes("mcp-packages")) `
	registry.Publish(
		kit.Release{Name: "fickle", Version: "1.0.0", Tools: kit.Tools("a", "b"), Source: isPinned + "tools.pop();"},
	)
	registry.Publish(kit.Release{Name: "crashy", Version: "1.0.0", Source: isPinned + `throw new Error("no luck");`})
	h.Global(
		"fickle",
		kit.NPX("fickle"),
		"crashy",
		kit.NPX("crashy"),
		"notes",
		kit.NPX(notes),
		"absent",
		kit.NPX("absent"),
	)
	original := kit.Read(t, h.Config)

	kit.Contains(t, fails(t, h.Patchbay("pin", "fickle", "crashy", "absent")),
		"fickle was not pinned. Once pinned it lists other tools", "Missing: b.",
		"crashy was not pinned. Version 1.0.0 failed its test", "no luck",
		"absent was not pinned. It does not start as it is.")

	w := h.Open()
	w.State(notesID, view.Connected)
	h.SetRegistry("http://" + kit.DeadAddress(t) + "/")
	offline := must(w.Pins.Pin([]string{notesID})).Failures[0].Problem
	kit.Problem(t, &offline, problem.Network, "could not reach its registry", "ECONNREFUSED")

	h.SetRegistry(registry.URL)
	kit.OK(t, os.RemoveAll(h.Path(".npm/_cacache")))
	registry.Fail("hang")
	asked := len(registry.Requests())
	cancelled := make(chan error)
	go func() { cancelled <- errorOf(w.Pins.Pin([]string{notesID})) }()
	kit.Eventually(t, "npm to ask for the tarball", func() bool {
		return strings.Contains(registry.Requests()[asked:], "notes/-/1.0.0.tgz")
	})
	kit.Equal(t, w.Current().Activity.Pins, []view.PinWork{{CardID: notesID, Name: "notes", Step: view.PinInstalling}})
	kit.Problem(t, errorOf(w.Pins.Pin([]string{notesID})), problem.Waiting)
	w.Pins.Cancel(notesID)
	kit.Problem(t, <-cancelled, problem.Cancelled)
	kit.Equal(t, w.Current().Activity.Pins, nil)

	kit.Equal(t, kit.Read(t, h.Config), original)
	kit.Equal(t, installed(h), nil)
	kit.Equal(t, kit.Exists(filepath.Join(h.Agent, "mcp-pins.json")), false)
}

func TestAMissingInstallIsMadeAgainFromTheEntrysOwnRegistry(t *testing.T) {
	h, registry := newHome(t)
	h.SetRegistry("http://" + kit.DeadAddress(t) + "/")
	registry.Publish(kit.Release{
		Name: "kit", Version: "3.0.0", Tools: kit.Tools("a"), Source: `process.title = "renamed";`,
		Manifest: kit.Object{"bin": kit.Object{"kit-serve": "server.cjs", "kit": "package.json"}},
	})
	h.Global("kit", kit.NPX("--registry", registry.URL, "-p", "kit", "kit-serve", "x"))
	original := lineIn(t, h.Config, "kit")
	h.Must(h.Patchbay("pin", "kit"))
	shelf := filepath.Join(h.Agent, "mcp-packages")

	kit.OK(t, os.RemoveAll(shelf))
	kit.Contains(t, h.Patchbay("doctor").Stdout, problem.InstallMissing, "The install of kit 3.0.0 is missing.")
	kit.Contains(t, h.Must(h.Patchbay("doctor", "--fix", "--yes")), "Reinstalled kit at 3.0.0.")

	w := h.Open()
	w.State("global:kit", view.Connected)
	must(w.Servers.Rename("global:kit", "tools"))
	w.State("global:tools", view.Connected)
	kit.OK(t, os.RemoveAll(shelf))
	w.Feed.Reread()
	kit.Equal(t, w.State("global:tools", view.Failed).NextStep, view.ActionReinstall)
	must(w.Pins.Reinstall("global:tools"))
	w.State("global:tools", view.Connected)
	must(w.Pins.Unpin([]string{"global:tools"}))
	kit.Equal(t, lineIn(t, h.Config, "tools"), original)
}

func TestAProjectsEntryGetsOnlyAVersion(t *testing.T) {
	h, registry := newHome(t)
	h.Trust(true)
	h.Project("notes", `{"command": "npx", "args": ["-y", "@acme/notes@^1", "docs"]}`)
	original := kit.Read(t, h.ProjectConfig)
	h.Global("notes", kit.NPX(notes))
	kit.Contains(t, h.Must(h.Patchbay("pin", "--all")), "The global notes is left as it is. This project replaces it")
	kit.Equal(t, lineIn(t, h.ProjectConfig, "notes"), []string{"npx", "-y", notes + "@1.0.0", "docs"})
	kit.Contains(t, h.Must(h.Patchbay("pin", "notes")), "already pinned at 1.0.0")

	registry.Publish(kit.Release{Name: notes, Version: "1.1.0", Tools: kit.Tools("read")})
	kit.Equal(t, strings.Contains(h.Must(h.Patchbay("update", "notes", "--yes")), "is outside"), false)
	kit.Equal(t, lineIn(t, h.ProjectConfig, "notes"), []string{"npx", "-y", notes + "@1.1.0", "docs"})
	kit.Equal(t, installed(h), nil)
	h.Must(h.Patchbay("unpin", "notes"))
	kit.Equal(t, kit.Read(t, h.ProjectConfig), original)
}

func TestAServerThatCannotRunTwiceIsPinnedFromAWindow(t *testing.T) {
	h, registry := newHome(t)
	const takeLock = `const fs = require("node:fs"), lock = process.env.HOME + "/lock";
		fs.mkdirSync(lock);
		process.on("exit", () => fs.rmdirSync(lock));`
	registry.Publish(kit.Release{Name: "single", Version: "1.0.0", Tools: kit.Tools("a"), Source: takeLock})
	h.Global("single", kit.NPX("single"))
	w := h.Open()
	w.State("global:single", view.Connected)
	kit.Equal(t, must(w.Pins.Pin([]string{"global:single"})).Failures, nil)
	kit.Equal(t, w.State("global:single", view.Connected).Package.Pinning, view.Installed)
}
