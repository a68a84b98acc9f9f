package usage

import (
	"cmp"
	"fmt"
	"slices"

	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/sessions"
	"patchbay/backend/view"
)

const maxFailures = 20

var errCallGone = problem.New(problem.NotFound, "That call is no longer in Pi's session files.")

// A failure is a failed call and its file.
type failure struct {
	call
	path string
}

func (f failure) id() string { return fmt.Sprintf("%d-%x-%d", f.time, f.entry, f.step) }

func (h *History) failuresIn(scope Scope) (found []failure) {
	for r := range h.sessionsIn(scope) {
		for made := range h.callsIn(r, scope) {
			if made.failed {
				found = append(found, failure{made, r.path})
			}
		}
	}
	return found
}

// Failures returns the latest failed calls, of one server or with "" of all. Their errors come from the files.
func (h *History) Failures(scope Scope, server string, mask func(string) string) []view.FailedCall {
	found := slices.DeleteFunc(h.failuresIn(scope), func(f failure) bool {
		return server != "" && h.identities[f.name].Server != server
	})
	slices.SortFunc(found, func(a, b failure) int {
		return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(b.line, a.line), cmp.Compare(b.step, a.step))
	})
	shown := []view.FailedCall{}
	for _, f := range found[:min(len(found), maxFailures)] {
		text, err := sessions.ErrorText(f.path, f.place())
		if err != nil {
			text = errCallGone.Cause
		}
		tool := h.identities[f.name]
		shown = append(shown, view.FailedCall{
			ID:       f.id(),
			Time:     formatTime(f.time),
			Server:   tool.Server,
			ServerID: h.cardOf(tool.Server),
			Tool:     tool.Tool,
			Label:    redact.Inert(tool.Tool),
			Error:    mask(text),
			InScript: f.step > 0,
		})
	}
	return shown
}

// Arguments returns a failed call's as JSON text, or "" if Pi did not keep them whole. They are not masked.
func (h *History) Arguments(scope Scope, id string) (string, error) {
	for _, f := range h.failuresIn(scope) {
		if f.id() != id {
			continue
		}
		arguments, err := sessions.Arguments(f.path, f.place())
		if err != nil {
			return "", errCallGone
		}
		return arguments, nil
	}
	return "", errCallGone
}
