package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/logring"
	"patchbay/backend/present"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
)

// lateOutput is how long a trace outlasts its request. Stderr comes through a pipe of its own, so what a server
// printed before it answered can arrive after the answer.
const lateOutput = 250 * time.Millisecond

// maxGist is how much of a message its row shows before it is opened.
const maxGist = 300

// A trace is the stretch of a server's log that belongs to one request.
type trace struct {
	log     *logring.Ring
	from    int
	started time.Time

	mu      sync.Mutex
	isOver  bool
	entries []logring.Entry // once it is over; the log moves on, and drops them
}

func newTrace(log *logring.Ring) *trace {
	return &trace{log: log, from: log.Last(), started: time.Now()}
}

func (t *trace) endSoon() { time.AfterFunc(lateOutput, t.end) }

func (t *trace) end() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.isOver {
		t.entries = t.log.Since(t.from)
		t.isOver = true
	}
}

// since returns the entries after a sequence number, and whether more may come.
func (t *trace) since(seq int) (entries []logring.Entry, isOpen bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.isOver {
		return t.log.Since(seq), true
	}
	return slices.DeleteFunc(slices.Clone(t.entries), func(entry logring.Entry) bool { return entry.Seq <= seq }), false
}

// Trace returns what was printed, sent and received during a request, after a sequence number.
func (r *Runner) Trace(outcomeID, after int) (view.Trace, error) {
	t, err := r.history.traceOf(outcomeID)
	if err != nil {
		return view.Trace{}, err
	}
	after = max(after, t.from)
	entries, isOpen := t.since(after)
	sinceStart := func(at time.Time) string { return fmt.Sprintf("+%d ms", at.Sub(t.started).Milliseconds()) }
	shown := traceOf(r.mask, entries, after, sinceStart)
	shown.Open = isOpen
	return shown, nil
}

// Log is Trace for all that a server's log holds.
func (r *Runner) Log(id string, after int) (view.Trace, error) {
	server, err := r.board.Server(id)
	if err != nil {
		return view.Trace{}, err
	}
	timeOfDay := func(at time.Time) string { return at.Format(time.TimeOnly) }
	shown := traceOf(r.mask, server.Log.Since(after), after, timeOfDay)
	shown.Open = true
	return shown, nil
}

func traceOf(mask present.Mask, entries []logring.Entry, after int, when func(time.Time) string) view.Trace {
	shown := view.Trace{Last: after}
	for _, entry := range entries {
		shown.Dropped += entry.Seq - shown.Last - 1
		shown.Last = entry.Seq
		line := view.TraceLine{Seq: entry.Seq, Kind: entry.Kind, When: when(entry.Time), Text: mask.LogLine(entry).Text}
		if entry.Kind == logring.Sent || entry.Kind == logring.Received {
			shown.Traffic = append(shown.Traffic, asMessage(line))
		} else {
			shown.Output = append(shown.Output, line)
		}
	}
	return shown
}

// asMessage takes a line of traffic apart. In the log, an answer has a heading before its JSON.
func asMessage(line view.TraceLine) view.TraceLine {
	heading, rest, _ := strings.Cut(line.Text, "{")
	if !strings.HasPrefix(strings.TrimSpace(rest), `"`) { // no JSON, such as the page with which a web server refuses
		line.Title = "answer"
		line.JSON = line.Text
		line.Text = logring.Shorten(line.Text, maxGist)
		line.IsError = true
		return line
	}
	text := "{" + rest
	message := gjson.Parse(text)
	line.Title = cmp.Or(strings.TrimSuffix(heading, ": "), message.Get("method").Str, "answer")
	gist := cmp.Or(gistOf(message.Get("params")), message.Get("error").Raw, message.Get("result").Raw)
	line.Text = logring.Shorten(gist, maxGist)
	line.IsError = message.Get("error").Exists() || message.Get("result.isError").Bool()
	line.IsCut = strings.HasSuffix(text, "…")
	line.JSON = text
	if line.IsCut || gjson.Valid(text) {
		line.JSON = toolresult.ShortJSON(toolresult.Indent(text))
	}
	return line
}

// gistOf returns a message's params without _meta, which comes first and is much the same in all.
func gistOf(params gjson.Result) string {
	var members []string
	for key, value := range params.ForEach {
		if key.Str != "_meta" {
			members = append(members, key.Raw+":"+value.Raw)
		}
	}
	if len(members) == 0 {
		return ""
	}
	return "{" + strings.Join(members, ",") + "}"
}
