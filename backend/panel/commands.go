package panel

import (
	"patchbay/backend/pi"
	"patchbay/backend/present"
	"patchbay/backend/view"
)

// List connects to every server once and reports as `pi mcp list` does.
func (p *Panel) List() view.Listing {
	p.core.Connections.CheckAll()
	return p.screens.now().Listing()
}

// Survey finds out, for a command, what a window would already know, and returns it ready to be worded.
func (p *Panel) Survey() (present.Screen, pi.Version) {
	p.core.Extensions.EnsureAsked()
	p.core.Connections.CheckAll()
	return p.screens.withVersion()
}
