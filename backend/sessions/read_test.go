package sessions

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A record describes what it is told, one line each.
type record struct {
	lines  []string
	places []Place
}

func (r *record) Call(call Call) {
	const format = "%s %s/%s step %d failed %t %d ms %d chars"
	r.places = append(r.places, call.Place)
	r.lines = append(r.lines, fmt.Sprintf(format,
		call.Name, call.Server, call.Tool, call.Step, call.Failed, call.Milliseconds, call.Characters))
}

func (r *record) Mention(kind Mention, name string) {
	r.lines = append(r.lines, []string{"listed ", "declared ", "loaded "}[kind]+name)
}

func message(fields ...string) string {
	const start = `{"type":"message","id":"e1","parentId":null,"timestamp":"2027-01-03T00:00:00.000Z","message":{`
	return start + strings.Join(fields, ",") + "}}\n"
}

func toolResult(name, text string, fields ...string) string {
	const format = `"role":"toolResult","toolCallId":"c1","toolName":%q,"content":[{"type":"text","text":%q}]`
	return message(append([]string{fmt.Sprintf(format, name, text)}, fields...)...)
}

func goodCall(text string) string {
	return toolResult("mcp__a_b__x", text, `"details":{"server":"a-b","tool":"x"},"isError":false,"durationMs":7`)
}

const goodLine = "mcp__a_b__x a-b/x step 0 failed false 7 ms 2 chars"

func readAll(t *testing.T, lines ...string) (string, Reading, *record) {
	t.Helper()
	path := write(t, filepath.Join(t.TempDir(), "s.jsonl"), lines...)
	told := &record{}
	reading, err := Reading{}.Advance(path, told)
	if err != nil {
		t.Fatal(err)
	}
	return path, reading, told
}

func (r *record) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(r.lines, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(r.lines, "\n"), strings.Join(want, "\n"))
	}
}

var everyKind = []string{
	header("/w"),
	message(`"role":"system"`,
		`"sections":{"mcp_servers":"<s>\n- mcp__one (codemode): - mcp__no\n- mcp__two: x\n</s>","codemode":null}`,
		`"toolsAdded":[{"name":"read"},{"name":"mcp__a_b__x"}]`),
	message(`"role":"user","content":"\"role\":\"toolResult\",\"toolName\":\"mcp__a__x\""`),
	goodCall("é\n"),
	toolResult("bash", "mcp__a__x", `"details":{"server":"a","tool":"x"},"isError":false`),
	toolResult("mcp__a__gone", "no", `"details":{},"isError":true`),
	toolResult("tool_search", "", `"details":{"loaded":["mcp__two__y"]},"isError":false`),
	toolResult("list_mcp_resources", "", `"details":{"server":"","tool":"list_mcp_resources"},"isError":false`),
	toolResult("codemode", "", `"details":{"calls":[{"name":"read","status":"ok"}`,
		`{"name":"mcp__one__z","status":"error","durationMs":1.6}`,
		`{"name":"read_mcp_resource","args":"{\"server\":\"one\",\"uri\":\"cut…","status":"cancelled"}]}`,
		`"isError":false,"nestedCalls":{"calls":[{"name":"read","status":"ok"}],"complete":false}`),
	toolResult("helper", "", `"isError":false`,
		`"nestedCalls":{"calls":[{"name":"mcp__one__z","status":"unfinished"}],"complete":false}`),
}

var everyKindTold = []string{
	"listed mcp__one", "listed mcp__two", "declared mcp__a_b__x", goodLine,
	"mcp__a__gone / step 0 failed true -1 ms 2 chars",
	"loaded mcp__two__y",
	"mcp__one__z / step 2 failed true 2 ms -1 chars",
	"read_mcp_resource one/read_mcp_resource step 3 failed false -1 ms -1 chars",
	"mcp__one__z / step 1 failed false -1 ms -1 chars",
}

func TestEveryKindOfEntryIsReadHoweverTheFileWasSaved(t *testing.T) {
	clean := strings.Join(everyKind, "")
	for _, text := range []string{
		clean,
		"\uFEFF" + clean,
		strings.ReplaceAll(clean, "}\n", "} \r\n\r\n"),
		strings.TrimSuffix(clean, "\n"),
	} {
		_, reading, told := readAll(t, text)
		told.expect(t, everyKindTold...)
		if reading.Workspace != "/w" || reading.Skipped != (Skipped{}) || reading.IsTorn || reading.Last.Day() != 3 {
			t.Errorf("got %+v", reading)
		}
	}
}

func TestAFileThatGrowsByteByByteGivesEachEntryOnce(t *testing.T) {
	clean := strings.Join(everyKind, "")
	path := filepath.Join(t.TempDir(), "s.jsonl")
	var reading Reading
	told := &record{}
	for size := range len(clean) + 1 {
		write(t, path, clean[:size])
		if !reading.Continues(path) {
			t.Fatalf("at %d bytes the file counts as rewritten", size)
		}
		var err error
		if reading, err = reading.Advance(path, told); err != nil {
			t.Fatal(err)
		}
	}
	told.expect(t, everyKindTold...)
	write(t, path, header("/other"), clean)
	if reading.Skipped != (Skipped{}) || reading.Continues(path) {
		t.Errorf("a rewritten file continues, or lines were skipped: %+v", reading)
	}
}

func TestBadLinesAreCountedAndCostNothingElse(t *testing.T) {
	half := goodCall("a result that was cut")
	half = half[:strings.Index(half, "cut")]
	_, reading, told := readAll(t,
		strings.Replace(header("/w"), `"version":3`, `"version":4`, 1),
		"garbage\n", half+"\n", half+message(`"role":"user"`), `{"type":"novel"}`+"\n", goodCall("ok"), half)
	told.expect(t, goodLine)
	if reading.Skipped != (Skipped{Damaged: 3, Unknown: 1}) || !reading.IsTorn || reading.Version != 4 {
		t.Errorf("got %+v", reading)
	}
}

func TestALongLineKeepsItsCall(t *testing.T) {
	huge := strings.Repeat("x", 2*MaxLine-len(goodCall(""))+20) // so that the fields at its end lie across two reads
	_, reading, told := readAll(t,
		header("/w"), goodCall(huge), message(`"role":"user","content":"`+huge+`"`), goodCall("ok"))
	told.expect(t, "mcp__a_b__x a-b/x step 0 failed false 7 ms -1 chars", goodLine)
	if reading.Skipped != (Skipped{Long: 2}) {
		t.Errorf("got %+v", reading.Skipped)
	}
}

func TestOnlyARegularFileWithAHeaderIsASession(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, write(t, filepath.Join(folder, "log.jsonl"), goodCall("ok"))} {
		if _, err := (Reading{}).Advance(path, &record{}); !errors.Is(err, ErrNotSession) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestErrorsAndArgumentsAreReadFromTheirPlace(t *testing.T) {
	ask := func(arguments string) string {
		return message(`"role":"assistant","content":[{"type":"toolCall","id":"c1","arguments":` + arguments + `}]`)
	}
	path, _, told := readAll(t, header("/w"), ask(`{"old":1}`), ask(`{"id":9007199254740993}`),
		toolResult("mcp__a__x", "direct", `"isError":true`), ask(`{"later":1}`),
		toolResult("codemode", "", `"details":{"calls":[`+
			`{"id":"1","name":"mcp__a__x","args":"{\"q\":\"lo…","error":"first"}`,
			`{"id":"2","name":"mcp__a__x","args":"{\"q\":2}","error":"second"}`,
			`{"id":"3","name":"mcp__a__x","args":"{\"q\":\"lo…","error":"third"}]}`,
			`"isError":false,"nestedCalls":{"calls":[{"id":"1","arguments":{"q":"long"}}],"complete":false}`))
	for i, want := range []string{`direct {"id":9007199254740993}`, `first {"q":"long"}`, `second {"q":2}`, `third `} {
		text, textErr := ErrorText(path, told.places[i])
		arguments, err := Arguments(path, told.places[i])
		if got := text + " " + arguments; got != want || errors.Join(textErr, err) != nil {
			t.Errorf("got %s, %v, %v; want %s", got, textErr, err, want)
		}
	}
	if err := os.Truncate(path, 10); err != nil {
		t.Fatal(err)
	}
	if _, err := ErrorText(path, told.places[0]); !errors.Is(err, ErrMoved) {
		t.Errorf("got %v", err)
	}
}
