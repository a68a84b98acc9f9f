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

// screenWith adds the sign-ins that no server uses. It asks for every workspace's plan only if the open one leaves any.
func (d *Doctor) screenWith(allPlans func() edit.Plans) present.Screen {
	screen := d.screens.forDoctor()
	here := edit.Plans{Current: screen.Plan}
	if len(here.UnusedSignIns()) > 0 {
		screen.Surroundings.UnusedSignIns = allPlans().UnusedSignIns()
	}
	return screen
}

// Findings returns one server's problems or, with no ID, all of them, errors first.
func (d *Doctor) Findings(id string) []view.Finding {
	return d.screenWith(d.files.Plans).Findings(id, d.screens.host.Pi().Version())
}

// Diagnostics returns a report on one server or, with no ID, on all, with secrets masked.
func (d *Doctor) Diagnostics(id string) string {
	return d.screens.forDoctor().Diagnostics(id, d.screens.host.Pi().Version())
}

// PreviewFix returns what the fixes of some findings, all in one file, would change.
func (d *Doctor) PreviewFix(findingIDs []string) (view.FixPreview, error) {
	d.files.Reread()
	return repair.Preview(d.screenWith(d.files.Plans), findingIDs)
}

// Fix mends the findings, if the preview with that digest still holds.
func (d *Doctor) Fix(findingIDs []string, digest string) (view.Done, error) {
	return present.Done(d.files.Apply(func(plans edit.Plans) (edit.Change, error) {
		return repair.Change(d.screenWith(func() edit.Plans { return plans }), findingIDs, digest)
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
