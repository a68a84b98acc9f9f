package panel

import (
	"patchbay/backend/desktop"
	"patchbay/backend/safefile"
	"patchbay/backend/store"
)

// AcceptLaunches opens the folder of any later launch here, and calls raise, until stop is called.
func (p *Panel) AcceptLaunches(raise func()) (stop func()) {
	safefile.EnsureFolder(p.options.Store.Dir)
	return desktop.AcceptLaunches(p.options.Store.Socket(), func(launch desktop.Launch) bool {
		<-p.ready
		if launch.AgentDir != "" && launch.AgentDir != p.Plan().Agent.Dir {
			return false
		}
		if launch.Folder != "" && (p.Workspaces().SetDemo(false) != nil || p.Workspaces().Open(launch.Folder) != nil) {
			return false
		}
		raise()
		return true
	})
}

// RememberSize keeps the window's size for the next launch.
func (p *Panel) RememberSize(width, height int) {
	_, _ = p.options.Store.Update(
		func(state *store.State) { state.Width, state.Height = width, height },
	) // only a convenience
}
