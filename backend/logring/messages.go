package logring

import (
	"slices"
	"strings"
)

// A window holds a log for every server, so a log keeps only the start of each protocol message. Whole ones are kept
// on request, beside the lines, so that they push out no stderr.
const (
	maxMessageStart = 2 << 10
	maxWholeMessage = 256 << 10
	maxWholeBytes   = 2 << 20
)

// wholes are the full texts of a ring's newest long messages.
type wholes struct {
	keepers int
	entries []Entry // with only Seq and Text, oldest first
	size    int
}

// AddMessage appends a protocol message under a heading, which may be "".
func (r *Ring) AddMessage(kind Kind, heading, message string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(kind, heading+Shorten(message, maxMessageStart))
	if r.wholes != nil && len(message) > maxMessageStart {
		r.wholes.add(r.seq, strings.Clone(heading+Shorten(message, maxWholeMessage)))
	}
}

// KeepWhole makes Since return long messages whole, from now until every caller has called its stop once.
func (r *Ring) KeepWhole() (stop func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.wholes == nil {
		r.wholes = &wholes{}
	}
	r.wholes.keepers++
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.wholes.keepers--
		if r.wholes.keepers == 0 {
			r.wholes = nil
		}
	}
}

func (w *wholes) add(seq int, text string) {
	w.entries = append(w.entries, Entry{Seq: seq, Text: text})
	w.size += len(text)
	for w.size > maxWholeBytes {
		w.size -= len(w.entries[0].Text)
		w.entries = slices.Delete(w.entries, 0, 1)
	}
}

// restore puts the full texts into a run of consecutive entries.
func (w *wholes) restore(entries []Entry) {
	if w == nil || len(entries) == 0 {
		return
	}
	for _, whole := range w.entries {
		if at := whole.Seq - entries[0].Seq; at >= 0 {
			entries[at].Text = whole.Text
		}
	}
}
