//go:build unix

package faults

import (
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

type resources struct{ goroutines, descriptors, processes int }

func inUse(h *kit.Home) resources {
	parents := strings.Fields(h.Must(h.Run("ps", "-A", "-o", "ppid=")))
	children := slices.DeleteFunc(parents, func(parent string) bool { return parent != strconv.Itoa(os.Getpid()) })
	descriptors := must(os.Open("/dev/fd"))
	defer descriptors.Close()
	return resources{runtime.NumGoroutine(), len(must(descriptors.Readdirnames(0))), len(children)}
}

func draftOf(w *kit.Window, name string, fields map[string]string) view.Draft {
	draft := must(w.Editor.Open(""))
	draft.Name = name
	maps.Copy(draft.Fields, fields)
	return draft
}

// It runs alone, since it counts what the whole process holds.
func TestRoundsOfAddConnectAndRemoveLeakNothing(t *testing.T) {
	h := kit.NewHome(t)
	h.Global()
	forms := []map[string]string{
		{"command": kit.FakeServer(t)},
		{"transport": "http", "url": kit.ServeHTTP(t).URL},
		{"transport": "http", "url": kit.ServeHTTP(t, "-era", "stateless", "-sse").URL},
	}
	w := h.Open()
	must(w.Editor.Test(draftOf(w, "first", forms[0]))) // starts the one helper that ends servers after a crash
	before := inUse(h)
	for round := range size(45, 1000) {
		draft := draftOf(w, "s"+strconv.Itoa(round), forms[round%len(forms)])
		id := must(w.Editor.Save(draft, false)).CardID
		w.State(id, "connected")
		must(w.Servers.Remove([]string{id}, false))
	}
	// Idle HTTP connections are pooled. One leak in each round of any one kind would pass these margins.
	var after resources
	defer func() { t.Logf("before: %+v, after: %+v", before, after) }()
	kit.Eventually(t, "everything to be released", func() bool {
		after = inUse(h)
		return after.goroutines <= before.goroutines+14 && after.descriptors <= before.descriptors+7 &&
			after.processes <= before.processes
	})
}
