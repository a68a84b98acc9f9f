package edit

import (
	"slices"
	"time"

	"patchbay/backend/change"
	"patchbay/backend/problem"
)

const (
	maxRecords = 50

	// After this many conflicts in a row, a record is no longer taken for the latest. It would block all before it.
	maxRefusals = 2
)

// A Direction is which way a record is replayed.
type Direction int

// The directions.
const (
	Undo Direction = iota
	Redo
)

// A Record is a change that was made, with what is needed to take it back and to make it again.
type Record struct {
	ID      int
	At      time.Time
	Summary string
	Receipt change.Receipt
	Step    Step
	SignIn  *SignIn
	Trusted []string // the project files that could be edited then

	IsUndone bool
	turn     int // when it was last made, undone or redone
	refusals int
}

// IsPermanent reports whether the change left nothing by which to take it back, as a sign-out does.
func (r Record) IsPermanent() bool { return len(r.Receipt) == 0 && r.Step.Undo == nil }

// Replay returns the change that undoes or redoes the record. It fails if the record wrote to a project that has lost
// its trust since.
func (r Record) Replay(direction Direction, now Plans) (Change, error) {
	if r.IsPermanent() {
		return Change{}, problem.New(problem.CannotUndo, "This cannot be undone: %s", r.Summary).
			Try("Earlier changes can be undone from the list of recent ones.")
	}
	trusted := now.ProjectFiles()
	for _, path := range r.Receipt.Paths() {
		if slices.Contains(r.Trusted, path) && !slices.Contains(trusted, path) {
			return Change{}, ErrUntrusted(path)
		}
	}
	if direction == Redo {
		return Change{
			Summary: "Redone: " + r.Summary,
			Edits:   r.Receipt.Repeated(),
			SignIn:  r.SignIn,
			Step:    Step{Do: r.Step.Do},
		}, nil
	}
	return Change{
		Summary: "Undone: " + r.Summary,
		Edits:   r.Receipt.Reversed(),
		SignIn:  r.SignIn.reversed(),
		Step:    Step{Do: r.Step.Undo},
	}, nil
}

func (s *SignIn) reversed() *SignIn {
	if s == nil {
		return nil
	}
	back := *s
	back.Name, back.NewName = s.NewName, s.Name
	return &back
}

// A History is the latest changes, whether they stand or were undone. The zero value is empty.
type History struct {
	records []Record // oldest first
	turns   int      // counts changes, undos and redos; a record's ID is the turn at which it was made
}

// Add keeps a record, forgetting the oldest past the limit, and returns its ID.
func (h *History) Add(record Record) int {
	h.turns++
	record.ID = h.turns
	record.turn = h.turns
	excess := max(0, len(h.records)+1-maxRecords)
	h.records = append(slices.Delete(h.records, 0, excess), record)
	return record.ID
}

// SetAside empties the history, until restore puts its records back in place of those added meanwhile. IDs are not
// used again, so one from either set finds nothing in the other.
func (h *History) SetAside() (restore func()) {
	kept := h.records
	h.records = nil
	return func() { h.records = kept }
}

// Records returns a copy of the records, oldest first.
func (h *History) Records() []Record { return slices.Clone(h.records) }

// Find returns the record with an ID, if it can go in that direction. With the ID 0, it returns the one that was last
// made or redone, for Undo. For Redo it returns the one that was last undone, unless a change has been made since.
func (h *History) Find(direction Direction, id int) (found Record, ok bool) {
	for _, record := range h.records {
		if record.IsUndone != (direction == Redo) {
			continue
		}
		isOvertaken := direction == Redo && record.turn < h.records[len(h.records)-1].ID
		isLatest := record.turn > found.turn && record.refusals < maxRefusals && !isOvertaken
		if record.ID == id || (id == 0 && isLatest) {
			found = record
		}
	}
	return found, found.ID != 0
}

// Settle notes how replaying a record ended, and returns the error to show.
func (h *History) Settle(id int, err error) error {
	record := &h.records[slices.IndexFunc(h.records, func(record Record) bool { return record.ID == id })]
	if err == nil {
		h.turns++
		record.turn = h.turns
		record.IsUndone = !record.IsUndone
		record.refusals = 0
		return nil
	}
	if !problem.Is(err, problem.EditConflict) {
		return err
	}
	record.refusals++
	if record.refusals < maxRefusals {
		return problem.From(err).Try("Clear what is in the way, and try again.")
	}
	return problem.From(err).Try("The shortcut now passes over that change. It stays in the list of recent ones.")
}
