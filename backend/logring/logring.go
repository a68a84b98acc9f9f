// Package logring keeps the newest lines of one server's output.
package logring

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	maxBytes      = 1 << 20
	maxLine       = 4 << 10
	entryOverhead = 64 // counted for each entry, so that many empty lines are bounded too
)

// A Kind says where a line came from.
type Kind string

// The kinds.
const (
	Stderr       Kind = "stderr"
	Stdout       Kind = "stdout" // what a server printed there that is not a protocol message
	Notification Kind = "log"
	Sent         Kind = "sent"
	Received     Kind = "received"
	Note         Kind = "note" // Patchbay's own
)

// An Entry is one line, not yet redacted.
type Entry struct {
	Seq  int
	Time time.Time
	Kind Kind
	Text string
}

// A Ring holds at most 1 MiB of entries, and what KeepWhole adds. The zero value is ready.
type Ring struct {
	mu      sync.Mutex
	entries []Entry
	size    int
	seq     int
	wholes  *wholes // nil unless someone asks for whole messages
}

// Add appends a line, and drops the oldest ones that no longer fit.
func (r *Ring) Add(kind Kind, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(kind, text)
}

func (r *Ring) add(kind Kind, text string) {
	text = strings.Clone(Shorten(text, maxLine))
	r.seq++
	r.entries = append(r.entries, Entry{Seq: r.seq, Time: time.Now(), Kind: kind, Text: text})
	r.size += len(text) + entryOverhead
	for r.size > maxBytes {
		r.size -= len(r.entries[0].Text) + entryOverhead
		r.entries[0] = Entry{} // so that its text can be freed
		r.entries = r.entries[1:]
	}
}

// AddLines appends each line of source until it ends. Of a very long line, only the start is held in memory.
func (r *Ring) AddLines(kind Kind, source io.Reader) {
	reader := bufio.NewReaderSize(source, 2*maxLine)
	atLineStart := true
	for {
		piece, err := reader.ReadSlice('\n')
		if text := strings.TrimRight(string(piece), "\r\n"); text != "" && atLineStart {
			r.Add(kind, text)
		}
		lineGoesOn := errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !lineGoesOn {
			return
		}
		atLineStart = !lineGoesOn
	}
}

// Since returns the entries after seq that are still held.
func (r *Ring) Since(seq int) []Entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	newer := max(0, r.seq-seq)
	first := max(0, len(r.entries)-newer)
	entries := slices.Clone(r.entries[first:])
	r.wholes.restore(entries)
	return entries
}

// Last returns the newest entry's Seq.
func (r *Ring) Last() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.seq
}

// Shorten cuts text to about limit bytes. It cuts between words, since half of
// a secret would no longer be recognised and masked.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if end := strings.LastIndexAny(text[:limit], " \t\n\","); end > 0 {
		return text[:end] + " …"
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
