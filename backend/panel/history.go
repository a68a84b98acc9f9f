package panel

import (
	"patchbay/backend/edit"
	"patchbay/backend/present"
	"patchbay/backend/view"
)

// Undo takes back a change, or with 0 the latest.
func (s *Servers) Undo(id int) (view.Done, error) {
	return present.Replayed(s.files.Replay(edit.Undo, id))
}

// Redo makes an undone change again, or with 0 the one that was last undone.
func (s *Servers) Redo(id int) (view.Done, error) {
	return present.Replayed(s.files.Replay(edit.Redo, id))
}

// RecentChanges lists what the user has done in this window, newest first.
func (s *Servers) RecentChanges() []view.PastChange { return present.History(s.files.Records()) }
