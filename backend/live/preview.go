package live

import (
	"patchbay/backend/change"
	"patchbay/backend/edit"
)

// Preview returns the outcome that a request would have now. It writes nothing, and runs none of its steps.
func (f *Files) Preview(request edit.Request) (edit.Outcome, error) {
	before := f.Plans()
	wanted, err := request(before)
	if err != nil {
		return edit.Outcome{}, err
	}
	receipt, err := change.Preview(wanted.Edits...)
	if err != nil {
		return edit.Outcome{}, err
	}
	return edit.Outcome{
		Change:  wanted,
		Effects: edit.Compare(before, before.With(receipt)),
		Files:   receipt.Paths(),
	}, nil
}
