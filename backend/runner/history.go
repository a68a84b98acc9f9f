package runner

import (
	"os"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/status"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
)

const (
	maxHistory = 30
	maxKept    = 64 << 20
)

var errNotKept = problem.New(problem.NotFound, "That result is no longer kept.")

// A record is an outcome with all that came of its request. Nobody changes one once it is finished.
type record struct {
	view.Outcome
	server        string // as keyOf gives it
	asked         fingerprint
	result        gjson.Result
	earlierResult gjson.Result // of Earlier, unless one of the two is too long to compare
	trace         *trace
}

// keyOf tells a server from one of the same name in another project.
func keyOf(server *status.Server) string { return server.Source + " " + server.ID() }

// A history is the latest records.
type history struct {
	mu          sync.Mutex
	finished    []*record // newest first
	latestID    int
	latestTrace *trace // of the request that began last, finished or not
}

// begin numbers a request and starts its trace, which ends that of the last.
func (h *history) begin(server *status.Server, asked view.Outcome) *record {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.latestTrace != nil {
		h.latestTrace.end()
	}
	h.latestID++
	h.latestTrace = newTrace(server.Log)
	asked.ID = h.latestID
	return &record{Outcome: asked, server: keyOf(server), asked: fingerprintOf(asked), trace: h.latestTrace}
}

func (h *history) finish(made *record) {
	h.mu.Lock()
	defer h.mu.Unlock()
	made.compareWith(h.finished)
	// A read or a restart replaces the last of its kind, so that watching a resource does not push the calls out.
	others := slices.DeleteFunc(h.finished, func(past *record) bool {
		isAlike := past.server == made.server && past.Kind == made.Kind && past.Subject == made.Subject
		return isAlike && made.Kind != view.CallRequest
	})
	h.finished = slices.Insert(others, 0, made)
	size := 0
	for i, past := range h.finished {
		size += len(past.result.Raw)
		if i >= maxHistory || size > maxKept {
			h.finished = slices.Delete(h.finished, i, len(h.finished))
			break
		}
	}
}

func (h *history) all() []*record {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.finished)
}

func (h *history) find(outcomeID int) (*record, error) {
	for _, past := range h.all() {
		if past.ID == outcomeID {
			return past, nil
		}
	}
	return nil, errNotKept
}

func (h *history) traceOf(outcomeID int) (*trace, error) {
	h.mu.Lock()
	latestID := h.latestID
	latest := h.latestTrace
	h.mu.Unlock()
	if outcomeID == latestID && latest != nil {
		return latest, nil
	}
	past, err := h.find(outcomeID)
	if err != nil {
		return nil, err
	}
	return past.trace, nil
}

func (h *history) partOf(outcomeID, index int) (toolresult.Part, error) {
	past, err := h.find(outcomeID)
	if err != nil {
		return toolresult.Part{}, err
	}
	parts := toolresult.Parts(past.result)
	if index < 0 || index >= len(parts) {
		return toolresult.Part{}, errNotKept
	}
	return parts[index], nil
}

// History returns a server's past requests, newest first and without their results.
func (r *Runner) History(id string) []view.Outcome {
	outcomes := []view.Outcome{}
	server, err := r.board.Server(id)
	for _, past := range r.history.all() {
		if err == nil && past.server == keyOf(server) {
			outcome := past.Outcome
			outcome.Blocks = nil
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes
}

// Past returns an outcome from the history.
func (r *Runner) Past(outcomeID int) (view.Outcome, error) {
	past, err := r.history.find(outcomeID)
	if err != nil {
		return view.Outcome{}, err
	}
	return past.Outcome, nil
}

// Raw returns a result's own JSON, indented and masked.
func (r *Runner) Raw(outcomeID int) (string, error) {
	past, err := r.history.find(outcomeID)
	if err != nil {
		return "", err
	}
	return toolresult.ShortJSON(r.mask.Text(toolresult.Indent(past.result.Raw))), nil
}

// SavePart writes one part of a result as the file that it stands for: an image as an image, text as text.
func (r *Runner) SavePart(outcomeID, index int, path string) (view.Done, error) {
	part, err := r.history.partOf(outcomeID, index)
	if err != nil {
		return view.Done{}, err
	}
	return save(path, part.Content)
}

// SaveRaw writes a result's own JSON.
func (r *Runner) SaveRaw(outcomeID int, path string) (view.Done, error) {
	past, err := r.history.find(outcomeID)
	if err != nil {
		return view.Done{}, err
	}
	return save(path, []byte(past.result.Raw))
}

// save writes what is whole and unmasked, so only the user can read the file.
func save(path string, content []byte) (view.Done, error) {
	_ = os.Chmod(path, 0o600) // a file that is replaced would keep its mode
	return view.Done{Message: "Saved " + path + "."}, safefile.WritePrivate(path, content)
}
