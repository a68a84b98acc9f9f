package panel

import (
	"patchbay/backend/edit"
	"patchbay/backend/live"
	"patchbay/backend/present"
	"patchbay/backend/view"
)

// Projects shows and switches servers across workspaces. It starts none.
type Projects struct {
	files *live.Files
	mask  present.Mask
}

// Grid returns each server's state in each known workspace.
func (p *Projects) Grid() view.Grid { return p.mask.Grid(p.files.Plans()) }

// Adjust changes a server in one workspace only.
func (p *Projects) Adjust(workspace, name string, wanted view.Adjustment) (view.Done, error) {
	return present.Done(p.files.Apply(edit.AdjustIn(workspace, name, wanted)))
}

// Reset removes a workspace's override of a global server.
func (p *Projects) Reset(workspace, name string) (view.Done, error) {
	return present.Done(p.files.Apply(edit.ResetIn(workspace, name)))
}
