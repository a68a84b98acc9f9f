package panel

import (
	"patchbay/backend/desktop"
	"patchbay/backend/safefile"
	"patchbay/backend/store"
)

// AcceptLaunches opens the folder of any later launch here, and calls raise, until stop is called.
func (p *Panel) AcceptLaunches(raise func()) (stop func()) {
	safefile.EnsureFolder(p.store.Dir)
	return desktop.AcceptLaunches(p.store.NewSocket(), func(launch desktop.Launch) bool {
		agentDir := p.core.Files.Reread().Agent.Dir
		if launch.AgentDir != "" && launch.AgentDir != agentDir {
			return false
		}
		if launch.Folder != "" && (p.Workspaces.SetDemo(false) != nil || p.Workspaces.Open(launch.Folder) != nil) {
			return false
		}
		raise()
		return true
	})
}

// RememberSize keeps the window's size for the next launch. That is only a convenience, so a failure is ignored.
func (p *Panel) RememberSize(width, height int) {
	_, _ = p.store.Update(func(state *store.State) {
		state.Width = width
		state.Height = height
	})
}
