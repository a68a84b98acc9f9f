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

// SecretsIn describes the literal secrets in a workspace's own server, which Copy must be told what to do with.
func (p *Projects) SecretsIn(workspace, name string) (view.CopySecrets, error) {
	return edit.SecretsIn(p.files.Plans(), workspace, name)
}

// Copy gives one workspace the server that another defines.
func (p *Projects) Copy(wanted view.Copy) (view.Done, error) {
	outcome, err := p.files.Apply(edit.Copy(wanted))
	return present.Copied(wanted, outcome, err)
}
