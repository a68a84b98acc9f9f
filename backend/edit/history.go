package edit

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/problem"
)

const maxUndo = 50

// A Record is a change that was made, with what is needed to take it back.
type Record struct {
	ID      int
	Summary string
	Receipt change.Receipt
	Step    Step
	SignIn  *SignIn
	Trusted []string // the project files that could be edited then

	wasRefused bool
}

// CheckTrust fails if the change wrote to a project that has lost its trust since.
func (r Record) CheckTrust(now Plans) error {
	trusted := now.ProjectFiles()
	for _, write := range r.Receipt {
		if slices.Contains(r.Trusted, write.Path) && !slices.Contains(trusted, write.Path) {
			return ErrUntrusted(write.Path)
		}
	}
	return nil
}

// A History is the changes that can be undone, oldest first. The zero value is empty.
type History struct {
	records []Record
	lastID  int
}

// Add keeps a record, forgetting the oldest past the limit, and returns its ID.
func (h *History) Add(record Record) int {
	h.lastID++
	record.ID = h.lastID
	excess := max(0, len(h.records)+1-maxUndo)
	h.records = append(slices.Delete(h.records, 0, excess), record)
	return record.ID
}

// Clear forgets every record. IDs are not used again.
func (h *History) Clear() { h.records = nil }

// Find returns the record with an ID, or with 0 the latest.
func (h *History) Find(id int) (Record, bool) {
	for _, record := range slices.Backward(h.records) {
		if id == 0 || record.ID == id {
			return record, true
		}
	}
	return Record{}, false
}

// Settle notes how undoing a record ended, and returns the error to show. A record that meets a conflict
// twice is dropped, since it would otherwise block every earlier one.
func (h *History) Settle(id int, err error) error {
	at := slices.IndexFunc(h.records, func(record Record) bool { return record.ID == id })
	switch {
	case err == nil:
	case !problem.Is(err, problem.EditConflict):
		return err
	case !h.records[at].wasRefused:
		h.records[at].wasRefused = true
		return problem.From(err).Try("Clear what is in the way, and undo again.")
	default:
		err = problem.From(err).Try("That change can no longer be undone. The next Undo takes back the one before it.")
	}
	h.records = slices.Delete(h.records, at, at+1)
	return err
}
