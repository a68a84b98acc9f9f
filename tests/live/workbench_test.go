package live

import (
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

const benched = "global:a"

func openWorkbench(t *testing.T, h *kit.Home, entry kit.Object, withInput bool) *kit.Window {
	t.Helper()
	h.Global("a", entry, "b", kit.Stdio(t))
	w := h.Open()
	w.State(benched, view.Connected)
	w.Runner.Attach(benched, withInput)
	return w
}

func callEcho(t *testing.T, w *kit.Window) view.Outcome {
	t.Helper()
	outcome, err := w.Runner.Call("echo", "{}")
	kit.OK(t, err)
	kit.Equal(t, outcome.Problem, nil)
	return outcome
}

func TestTheProcessThatWasCalledEndsWhenTheWorkbenchLetsGo(t *testing.T) {
	t.Parallel()
	for way, letGo := range map[string]func(*kit.Window){
		"leaving":        func(w *kit.Window) { w.Runner.Detach() },
		"releasing":      func(w *kit.Window) { w.Runner.Release() },
		"another server": func(w *kit.Window) { w.Runner.Attach("global:b", false) },
	} {
		for _, withInput := range []bool{false, true} {
			t.Run(way, func(t *testing.T) {
				t.Parallel()
				h := kit.NewHome(t)
				entry := kit.Stdio(t, "-pid-file", h.Path("pid"))
				counted := "!echo run >> " + h.Path("runs") + "; echo value"
				w := openWorkbench(t, h, kit.With(entry, "env", kit.Object{"KEY": counted}), withInput)
				kit.Equal(t, w.Current().Activity.Workbench, view.Workbench{CardID: benched})
				callEcho(t, w)
				called := kit.PID(t, h.Path("pid"))
				kit.Equal(t, w.Current().Activity.Workbench, view.Workbench{CardID: benched, Held: true})

				letGo(w)
				kit.AwaitExit(t, called)
				kit.Equal(t, w.Current().Activity.Workbench.Held, false)
				w.Runner.Attach(benched, withInput)
				callEcho(t, w)
				kit.Equal(t, kit.Read(t, h.Path("runs")), "run\n")
			})
		}
	}
}

func TestLeavingRestartsNothingThatWasNotCalledOrThatTheUserStopped(t *testing.T) {
	t.Parallel()
	h, journal := kit.NewHome(t), kit.NewJournal(t)
	w := openWorkbench(t, h, kit.Stdio(t, "-record", journal.Path), false)
	_, err := w.Runner.Form("echo")
	kit.OK(t, err)
	w.Runner.Detach()
	w.Runner.Attach(benched, false)
	callEcho(t, w)
	kit.Equal(t, journal.Count("start"), 1)

	kit.OK(t, w.Servers.Disconnect(benched))
	w.Await("the hold to end", func(s kit.Screen) bool { return !s.Activity.Workbench.Held })
	w.Runner.Detach()
	kit.Equal(t, w.Current().Cards[benched].Hold, view.HeldByUser)
	kit.Equal(t, journal.Count("start"), 1)
}

func TestOverHTTPOnlyASessionIsHeld(t *testing.T) {
	t.Parallel()
	journal := kit.NewJournal(t)
	w := openWorkbench(t, kit.NewHome(t), kit.Object{"url": kit.ServeHTTP(t, "-record", journal.Path).URL}, false)
	callEcho(t, w)
	w.Runner.Detach()
	journal.Await(t, "DELETE", 1)

	w = openWorkbench(t, kit.NewHome(t), kit.Object{"url": kit.ServeHTTP(t, "-era", "stateless").URL}, false)
	callEcho(t, w)
	kit.Equal(t, w.Current().Activity.Workbench.Held, false)
}

func TestATraceHasOnlyItsOwnRequest(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, kit.NewHome(t), kit.Stdio(t, "-stderr", "starting up"), false)
	first := callEcho(t, w)
	restart, err := w.Runner.Restart()
	kit.OK(t, err)
	kit.Equal(t, restart.Problem, nil)
	kit.Eventually(t, "the restart's output", func() bool {
		trace, _ := w.Runner.Trace(restart.ID, 0)
		return len(trace.Output) == 1 && trace.Output[0].Text == "starting up"
	})

	trace, err := w.Runner.Trace(first.ID, 0)
	kit.OK(t, err)
	kit.Equal(t, trace.Open, false)
	kit.Equal(t, len(trace.Traffic), 2)
	kit.Equal(t, trace.Traffic[0].Title, "tools/call")
	kit.Contains(t, trace.Traffic[1].JSON, `"result": {`)
	rest, _ := w.Runner.Trace(first.ID, trace.Last)
	kit.Equal(t, rest, view.Trace{Last: trace.Last})
}

func TestARestartThatHangsCanBeCancelled(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	kit.Write(t, h.Path("gate"), "")
	w := openWorkbench(t, h, kit.Stdio(t, "-wait-for", h.Path("gate")), false)
	kit.OK(t, os.Remove(h.Path("gate")))
	ended := make(chan view.Outcome)
	go func() {
		outcome, _ := w.Runner.Restart()
		ended <- outcome
	}()
	w.State(benched, view.Connecting)
	w.Runner.Cancel()
	kit.Problem(t, (<-ended).Problem, problem.Cancelled)
}

func TestAResultIsCheckedAgainstItsOutputSchemaAndSavedByPart(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	kit.Write(t, h.Path("tools.json"),
		`[{"name":"echo","inputSchema":{},"outputSchema":{"properties":{"total":{"type":"number"}}}}]`)
	const result = `{"content":[{"type":"text","text":"A chart"},` +
		`{"type":"image","mimeType":"image/png","data":"iVBORw=="}],` +
		`"structuredContent":{"total":"12"}}`
	w := openWorkbench(t, h, kit.Stdio(t, "-tools-file", h.Path("tools.json"), "-reply", "tools/call="+result), false)
	outcome := callEcho(t, w)
	kit.Equal(t, outcome.Mismatches, []view.Fault{{At: ".0", Field: "total", Text: "It must be a number."}})

	image := outcome.Blocks[1]
	_, err := w.Runner.SavePart(outcome.ID, image.Part, h.Path(image.FileName))
	kit.OK(t, err)
	kit.Equal(t, kit.Read(t, h.Path("result.png")), "\x89PNG")
	_, err = w.Runner.SaveRaw(outcome.ID, h.Path("whole.json"))
	kit.OK(t, err)
	kit.Equal(t, kit.Read(t, h.Path("whole.json")), result)
}

func TestAStatelessServerIsAskedToTellOfItsResources(t *testing.T) {
	t.Parallel()
	journal := kit.NewJournal(t)
	const discovery = `server/discover={"supportedVersions":["2026-07-28"],` +
		`"capabilities":{"resources":{"listChanged":true}}}`
	openWorkbench(
		t,
		kit.NewHome(t),
		kit.Stdio(t, "-era", "stateless", "-reply", discovery, "-record", journal.Path),
		false,
	)
	journal.Await(t, "subscriptions/listen", 1)
	asked := string(journal.Events("subscriptions/listen")[0].Message)
	kit.Contains(t, asked, `"resourcesListChanged":true`)
	kit.Lacks(t, asked, "promptsListChanged")
}

func TestAServerDoesNotRestUnderTheWorkbench(t *testing.T) {
	h := restless(t)
	w := openWorkbench(t, h, kit.Stdio(t, "-pid-file", h.Path("pid")), false)
	callEcho(t, w)
	called := kit.PID(t, h.Path("pid"))
	w.Feed.SetFocused(false)
	resting(w, "global:b")
	kit.Equal(t, w.Current().Cards[benched].RestingSince, 0)
	callEcho(t, w)
	kit.Equal(t, kit.PID(t, h.Path("pid")), called)

	w.Runner.Detach()
	resting(w, benched)
}

func TestALinkThatHangsCanBeCancelled(t *testing.T) {
	t.Parallel()
	journal := kit.NewJournal(t)
	const link = `tools/call={"content":[{"type":"resource_link","name":"Slow","uri":"note:1"}]}`
	entry := kit.Stdio(t, "-resources", "-hang", "resources/read", "-reply", link, "-record", journal.Path)
	w := openWorkbench(t, kit.NewHome(t), entry, false)
	called := callEcho(t, w)
	ended := make(chan view.Outcome)
	go func() {
		outcome, _ := w.Runner.Follow(called.ID, 0)
		ended <- outcome
	}()
	journal.Await(t, "resources/read", 1)
	w.Runner.Cancel()
	kit.Problem(t, (<-ended).Problem, problem.Cancelled)
	journal.Await(t, "notifications/cancelled", 1)
}

func TestTrafficIsWholeUnderTheWorkbenchAndIndentedEvenIfCut(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, kit.NewHome(t), kit.Stdio(t, "-count", "40"), false)
	lastMessage := func() view.TraceLine {
		log, err := w.Runner.Log(benched, 0)
		kit.OK(t, err)
		return log.Traffic[len(log.Traffic)-1]
	}
	before := lastMessage()
	kit.Equal(t, before.IsCut, true)
	kit.Contains(t, before.JSON, "\n    \"tools\": [\n")

	_, err := w.Runner.Restart()
	kit.OK(t, err)
	after := lastMessage()
	kit.Equal(t, after.IsCut, false)
	kit.Equal(t, gjson.Get(after.JSON, "result.tools.#").Int(), 40)

	w.Runner.Detach()
	kit.Eventually(t, "whole messages to be let go", func() bool { return lastMessage().IsCut })
}

func TestAMalformedResourceIsNamed(t *testing.T) {
	t.Parallel()
	const list = `resources/list={"resources":[{"name":"notes","url":"a:b"}]}`
	w := openWorkbench(t, kit.NewHome(t), kit.Stdio(t, "-resources", "-reply", list), false)
	_, err := w.Runner.Resources(benched)
	kit.Problem(t, err, problem.Malformed, "resource 1 of 1 (notes), uri is missing")
}
