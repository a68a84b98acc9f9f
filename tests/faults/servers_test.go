//go:build unix

package faults

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func heapInUse() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// stillServes checks that the window takes an edit, and that the server b answers on its first connection.
func stillServes(t *testing.T, w *kit.Window, journal kit.Journal) {
	t.Helper()
	must(w.Servers.Adjust("global:b", view.Adjustment{Exposure: "direct"}))
	w.Card(
		"global:b",
		"direct",
		func(card view.Card) bool { return card.Exposure == "direct" && card.State == "connected" },
	)
	runner := w.Runner
	runner.Attach("global:b", false)
	kit.Contains(t, kit.JSON(must(runner.Call("echo", `{"say": "hello"}`)).Blocks), "hello")
	kit.Equal(t, journal.Count("start"), 1)
}

// It runs alone, since it measures the heap.
func TestAFloodIsBoundedAndHarmsNoOther(t *testing.T) {
	filler := strings.Repeat("noise ", 500)
	notification := func(kind, params string) string {
		return `{"jsonrpc":"2.0","method":"notifications/` + kind + `","params":{` + params + `}}`
	}
	for name, flags := range map[string][]string{
		"stderr":       {"-flood", filler, "-flood-stderr"},
		"not JSON":     {"-flood", `{"jsonrpc": ` + filler},
		"logs":         {"-flood", notification("message", `"level":"info","data":"`+filler+`"`)},
		"list_changed": {"-flood", notification("tools/list_changed", `"x":"`+filler+`"`)},
		"answers":      {"-flood", `{"jsonrpc":"2.0","id":"unasked","result":{"x":"` + filler + `"}}`},
		"requests":     {"-flood", `{"jsonrpc":"2.0","id":"again","method":"ping","params":{"x":"` + filler + `"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			h, journal := kit.NewHome(t), kit.NewJournal(t)
			h.Global("a", kit.Stdio(t, flags...), "b", kit.Stdio(t, "-record", journal.Path))
			before, w := heapInUse(), h.Open()
			w.State(globalA, "connected")
			kit.EventuallyAfter(
				t,
				time.Minute,
				"the flood",
				func() bool { return logged(w, size(1000, 30000)) },
			) // 3 kB a line
			stillServes(t, w, journal)
			if grown := heapInUse() - before; grown > 16<<20 {
				t.Errorf("the heap grew by %d MiB", grown>>20)
			}
			kit.Equal(t, w.Current().Cards[globalA].State, "connected")
			kit.OK(t, w.Servers.Disconnect(globalA))
			kept := 0
			for _, line := range must(w.Servers.Log(globalA, 0)) {
				kept += len(line.Text)
			}
			if kept < 1<<19 || kept > 1<<20 {
				t.Errorf("the log keeps %d bytes", kept)
			}
		})
	}
}

// logged reports whether the server a has logged more than some number of lines.
func logged(w *kit.Window, count int) bool { return len(must(w.Servers.Log(globalA, count))) > 0 }

func TestABrokenServerFailsAlone(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	broken := map[string]struct {
		entry object
		code  string
	}{
		"crashes":   {kit.Stdio(t, "-exit", "1"), problem.Exited},
		"greeting":  {kit.Stdio(t, "-reply", "initialize=[]"), problem.Malformed},
		"list":      {kit.Stdio(t, "-reply", `tools/list={"tools":[null]}`), problem.Malformed},
		"cut-short": {kit.With(kit.Stdio(t, "-reply", `initialize={"a":`), "timeout", 1), problem.Timeout},
		"nested": {
			kit.With(
				kit.Stdio(t, "-reply", "initialize="+strings.Repeat("[", 5000)+strings.Repeat("]", 5000)),
				"timeout",
				1,
			),
			problem.Timeout,
		},
		"oversized": {kit.Stdio(t, "-list-bytes", "17000000"), problem.OverLimit},
	}
	entries := []any{"b", kit.Stdio(t, "-record", journal.Path)}
	for name, server := range broken {
		entries = append(entries, name, server.entry)
	}
	h.Global(entries...)
	w := h.Open()
	for name, server := range broken {
		kit.Problem(t, w.State("global:"+name, "failed").Problem, server.code)
	}
	stillServes(t, w, journal)
}

func TestAServerThatStopsReadingBlocksNothing(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	h.Global("a", kit.Stdio(t, "-deaf", "-pid-file", h.Path("pid")), "b", kit.Stdio(t, "-record", journal.Path))
	w := h.Open()
	w.State(globalA, "connected")
	runner, ended := w.Runner, make(chan view.Outcome, 1)
	runner.Attach(globalA, false)
	go func() {
		ended <- must(runner.Call("echo", kit.JSON(object{"text": strings.Repeat("fills the pipe ", 20000)})))
	}()
	kit.Eventually(
		t,
		"the call to be sent",
		func() bool { return strings.Contains(kit.JSON(must(w.Servers.Log(globalA, 0))), "tools/call") },
	)
	runner.Cancel()
	kit.Problem(t, (<-ended).Problem, problem.OutcomeUnknown, "cancelled")
	stillServes(t, w, journal)
	kit.OK(t, w.Servers.Disconnect(globalA))
	kit.AwaitExit(t, kit.PID(t, h.Path("pid")))
}

func TestACallThatReplacesAnotherStaysOnScreen(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	h.Global("a", kit.Stdio(t, "-hang", "tools/call", "-record", journal.Path))
	w := h.Open()
	w.State(globalA, "connected")
	runner, ended := w.Runner, make(chan view.Outcome, 2)
	runner.Attach(globalA, false)
	for calls := 1; calls <= 2; calls++ {
		go func() { ended <- must(runner.Call("echo", "{}")) }()
		journal.Await(t, "tools/call", calls)
	}
	<-ended
	kit.Equal(t, w.Current().Activity.Call != nil, true)
	runner.Cancel()
	<-ended
	kit.Equal(t, w.Current().Activity.Call, nil)
}

func TestAToolThatIsNewOnTheNextStartIsMarked(t *testing.T) {
	h := newHome(t)
	offer := func(tools string) *kit.Window {
		h.Global(
			"a",
			kit.With(kit.Stdio(t, "-tools", tools), "exposure", "direct", "toolExposure", object{"w*": "deferred"}),
		)
		w := h.Open()
		w.State(globalA, "connected")
		return w
	}
	offer("read").Close()
	offer("read,wipe").Close() // the mark outlasts a start in which nobody looked
	w := offer("read,wipe")
	card, tools := w.State(globalA, "connected"), must(w.Servers.Details(globalA, view.InProject)).Tools
	kit.Equal(
		t,
		[]any{card.ChangeCount, tools[0].Change, tools[1].Name, tools[1].Change, tools[1].Exposure},
		[]any{1, view.ToolUnchanged, "wipe", view.ToolNew, pi.Deferred},
	)
	kit.Eventually(t, "the mark to be cleared", func() bool {
		kit.OK(t, w.Servers.Acknowledge(globalA, w.Current().Cards[globalA].DetailStamp))
		return w.Current().Cards[globalA].ChangeCount == 0
	})
	w.Close()
	kit.Equal(t, offer("read,wipe").State(globalA, "connected").ChangeCount, 0)
}
