package present

import (
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// Replayed is Done for an Undo or a Redo.
func Replayed(outcome edit.Outcome, err error) (view.Done, error) {
	done, err := Done(outcome, err)
	done.RedoID = outcome.RedoID
	return done, err
}

// History lists records, newest first.
func History(records []edit.Record) []view.PastChange {
	changes := []view.PastChange{}
	for _, record := range slices.Backward(records) {
		changes = append(changes, view.PastChange{
			ID:        record.ID,
			At:        record.At.UnixMilli(),
			Summary:   redact.Inert(record.Summary),
			Files:     record.Receipt.Paths(),
			Undone:    record.IsUndone,
			Permanent: record.IsPermanent(),
		})
	}
	return changes
}
