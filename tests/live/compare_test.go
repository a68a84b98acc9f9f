package live

import (
	"strings"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func call(t *testing.T, w *kit.Window, arguments string) view.Outcome {
	t.Helper()
	outcome, err := w.Runner.Call("echo", arguments)
	kit.OK(t, err)
	return outcome
}

// answering returns an entry whose server answers every call with the text of a file, which it reads as it starts.
func answering(t *testing.T, file string) kit.Object {
	t.Helper()
	server := kit.Stdio(t)["command"].(string)
	script := `exec "$0" -reply "tools/call=$(cat "$1")"`
	return kit.Object{"command": "sh", "args": []string{"-c", script, server, file}}
}

func TestAResultIsComparedWithTheLastThatTheSameRequestGave(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	file := h.Path("answer")
	answer := func(text string) { kit.Write(t, file, `{"content":[{"type":"text","text":"`+text+`"}]}`) }
	answer(`kept\nold`)
	w := openWorkbench(t, h, answering(t, file), false)

	first := call(t, w, `{"a":1,"b":2}`)
	kit.Equal(t, first.Earlier, nil)
	kit.Equal(t, call(t, w, `{"a":2,"b":2}`).Earlier, nil)
	kit.Equal(t, call(t, w, `{ "b": 2, "a": 1 }`).Earlier, &view.EarlierRun{Time: first.Time})

	answer(`kept\nnew`)
	restarted, err := w.Runner.Restart()
	kit.OK(t, err)
	kit.Equal(t, restarted.Earlier, nil)
	changed := call(t, w, `{"a":1,"b":2}`)
	kit.Equal(t, changed.Earlier.Differs, true)
	diff, err := w.Runner.Changes(changed.ID)
	kit.OK(t, err)
	kit.Contains(t, diff, " kept\n-old\n+new")

	w.Runner.Attach("global:b", false)
	kit.Equal(t, call(t, w, `{"a":1,"b":2}`).Earlier, nil)
}

func TestLongResultsAreOnlySaidToBeAlike(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, kit.NewHome(t), kit.Stdio(t), false)
	arguments := `{"text":"` + strings.Repeat("x", toolresult.MaxCompared) + `"}`
	call(t, w, arguments)
	again := call(t, w, arguments)
	kit.Equal(t, again.Earlier.Differs, false)
	_, err := w.Runner.Changes(again.ID)
	kit.Equal(t, w.Explain(err).Code, problem.OverLimit)
}

func TestAMalformedPromptIsNamedAndComparedByItsArguments(t *testing.T) {
	t.Parallel()
	reply := `prompts/get={"messages":[{"role":"system","content":"Hi"}]}`
	w := openWorkbench(t, kit.NewHome(t), kit.Stdio(t, "-reply", reply), false)
	preview := func(city string) view.Outcome {
		outcome, err := w.Runner.Fetch(view.Item{Kind: view.PromptItem, Key: "trip"}, map[string]string{"city": city})
		kit.OK(t, err)
		return outcome
	}
	kit.Contains(t, kit.JSON(preview("Oslo").Flaws), "messages[0].role is neither", "content is a string")
	kit.Equal(t, preview("Rome").Earlier, nil)
	kit.Equal(t, preview("Rome").Earlier.Differs, false)
}
