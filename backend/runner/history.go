package runner

import (
	"os"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
)

const (
	maxHistory = 30
	maxKept    = 64 << 20
)

// A record is an outcome with what is needed to repeat it or save it whole.
type record struct {
	view.Outcome
	cardID    string
	tool      string // "" for a read of a resource or a prompt
	arguments string
	result    gjson.Result
}

// A history is the latest records, newest first.
type history struct {
	mu      sync.Mutex
	records []record
	lastID  int
}

func (h *history) add(made record) view.Outcome {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastID++
	made.ID = h.lastID
	// Only the latest read is kept, so that watching a resource does not push the calls out.
	calls := slices.DeleteFunc(h.records, func(past record) bool { return past.tool == "" })
	h.records = slices.Insert(calls, 0, made)
	size := 0
	for i, past := range h.records {
		size += len(past.result.Raw)
		if i >= maxHistory || size > maxKept {
			h.records = slices.Delete(h.records, i, len(h.records))
			break
		}
	}
	return made.Outcome
}

func (h *history) all() []record {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.records)
}

func (h *history) find(outcomeID int) (record, error) {
	for _, past := range h.all() {
		if past.ID == outcomeID {
			return past, nil
		}
	}
	return record{}, problem.New(problem.NotFound, "That result is no longer kept.")
}

// record times a request, and keeps its outcome.
func (r *Runner) record(made record, request func() (gjson.Result, error)) view.Outcome {
	started := time.Now()
	result, err := request()
	made.result = result
	made.Outcome = view.Outcome{
		Tool:         made.tool,
		Arguments:    r.mask.Text(made.arguments),
		Time:         started.Format(time.TimeOnly),
		Milliseconds: time.Since(started).Milliseconds(),
		IsError:      result.Get("isError").Bool(),
		Problem:      r.mask.Secrets.Problem(err),
	}
	blocks := toolresult.Blocks(result)
	for i, block := range blocks {
		blocks[i].Label = r.mask.Short(block.Label)
		if !toolresult.IsMedia(block) {
			blocks[i].Text = r.mask.Text(block.Text)
		}
	}
	made.Blocks, made.Shortened = toolresult.Shorten(blocks)
	return r.history.add(made)
}

// History returns a server's past calls, newest first and without their results.
func (r *Runner) History(id string) []view.Outcome {
	outcomes := []view.Outcome{}
	for _, past := range r.history.all() {
		if past.cardID == id && past.tool != "" {
			past.Blocks = nil
			outcomes = append(outcomes, past.Outcome)
		}
	}
	return outcomes
}

// Past returns an outcome from the history.
func (r *Runner) Past(outcomeID int) (view.Outcome, error) {
	past, err := r.history.find(outcomeID)
	return past.Outcome, err
}

// Save writes a whole result, unmasked, to a file that only the user can read.
func (r *Runner) Save(outcomeID int, path string) (view.Done, error) {
	past, err := r.history.find(outcomeID)
	if err != nil {
		return view.Done{}, err
	}
	_ = os.Chmod(path, 0o600) // a file that is replaced would keep its mode
	err = safefile.WritePrivate(path, []byte(toolresult.Whole(past.result)))
	return view.Done{Message: "Saved " + path + "."}, err
}
