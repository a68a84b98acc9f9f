package panel

import (
	"patchbay/backend/edit"
	"patchbay/backend/editor"
	"patchbay/backend/live"
	"patchbay/backend/present"
	"patchbay/backend/repair"
	"patchbay/backend/view"
)

// Doctor lists problems and mends them.
type Doctor struct {
	screens     screens
	files       *live.Files
	connections *live.Connections
	editor      *editor.Editor
}

// Findings returns one server's problems or, with no ID, all of them, errors first.
func (d *Doctor) Findings(id string) []view.Finding {
	return d.screens.forDoctor().Findings(id, d.screens.host.Pi().Version())
}

// Diagnostics returns a report on one server or, with no ID, on all, with secrets masked.
func (d *Doctor) Diagnostics(id string) string {
	return d.screens.forDoctor().Diagnostics(id, d.screens.host.Pi().Version())
}

// PreviewFix returns what the fixes of some findings, all in one file, would change.
func (d *Doctor) PreviewFix(findingIDs []string) (view.FixPreview, error) {
	d.files.Reread()
	return repair.Preview(d.screens.forDoctor(), findingIDs)
}

// Fix mends the findings, if the preview with that digest still holds.
func (d *Doctor) Fix(findingIDs []string, digest string) (view.Done, error) {
	return present.Done(d.files.Apply(func(edit.Plans) (edit.Change, error) {
		return repair.Change(d.screens.forDoctor(), findingIDs, digest)
	}))
}

// TestMinimal connects once with only the basic variables and the entry's own.
func (d *Doctor) TestMinimal(id string) (view.Trial, error) {
	server, _, err := d.connections.Spec(id)
	if err != nil {
		return view.Trial{}, err
	}
	return editor.Try(d.editor, server.Server, true)
}
