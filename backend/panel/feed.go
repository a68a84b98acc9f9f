package panel

import (
	"patchbay/backend/live"
	"patchbay/backend/pin"
	"patchbay/backend/present"
	"patchbay/backend/view"
)

// Feed tells the window what to show.
type Feed struct {
	screens     screens
	files       *live.Files
	connections *live.Connections
	extensions  *live.Extensions
	pins        *pin.Pins
	cards       present.CardCache
}

// Next waits for a state newer than a revision, 0 at first. The window asks when
// it is ready for more, so it is never flooded and never behind.
func (f *Feed) Next(after int) view.Snapshot {
	f.screens.board.Await(after)
	snapshot := f.cards.Since(after, f.screens.now)
	snapshot.Activity = f.screens.board.Activity()
	return snapshot
}

// Reread looks at the files again, for changes that the system did not report.
func (f *Feed) Reread() {
	f.files.Reread()
	pin.NoticeMissing(f.pins)
}

// SetFocused says whether the window has the focus. Without it, servers rest after a while.
func (f *Feed) SetFocused(hasFocus bool) { f.connections.Rest.SetFocused(hasFocus) }

// Refresh rereads the files, and tries again the servers that have failed.
func (f *Feed) Refresh() {
	f.Reread()
	f.extensions.AskSoon()
	f.connections.RetryFailed()
}

// RestartAll starts every server afresh, but for those that the user has disconnected.
func (f *Feed) RestartAll() {
	f.files.Reread()
	f.connections.ReconnectAll()
}

// Search returns the servers whose name, description, address or tools hold every word of a query.
func (f *Feed) Search(query string) []view.Match { return f.cards.Search(query, f.screens.now) }

// FindTools returns the few tools that a query names best, across all servers.
func (f *Feed) FindTools(query string) []view.FoundTool {
	return f.cards.FindTools(query, f.screens.now)
}
