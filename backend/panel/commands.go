package panel

import (
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// List connects to every server once and reports as `pi mcp list` does.
func (p *Panel) List() view.Listing {
	p.core.Connections.CheckAll()
	return p.screens.now().Listing()
}

// ListNamed is List for some servers. It starts no other, and reports nothing of any other.
func (p *Panel) ListNamed(names []string) (view.Listing, error) {
	isNamed := map[string]bool{}
	for _, name := range names {
		id, err := edit.Find(p.Plan(), name, edit.AsLoaded)
		if err != nil {
			return view.Listing{}, err
		}
		isNamed[id] = true
	}
	p.core.Connections.Check(func(id string) bool { return isNamed[id] })
	screen := p.screens.now()
	isOther := func(server *status.Server) bool { return !isNamed[server.ID()] }
	screen.Servers = slices.DeleteFunc(slices.Clone(screen.Servers), isOther)
	return screen.Listing(), nil
}

// Survey finds out, for a command, what a window would already know, and returns it ready to be worded.
func (p *Panel) Survey() (present.Screen, pi.Version) {
	p.core.Extensions.EnsureAsked()
	p.core.Connections.CheckAll()
	return p.screens.withVersion()
}

// Offline returns the problems that show without running anything, and the user's choices. As nothing runs, it
// reads the project's file even if that is not trusted; a fix to such a file is refused.
func (p *Panel) Offline() (findings []view.Finding, choices []problem.Problem) {
	screen := p.screens.forDoctor()
	choices = screen.Choices()
	workspace := screen.Plan.Workspace
	screen.Plan = screen.Plan.Global().In(workspace, map[string]bool{workspace: true})
	return screen.OfflineFindings(), choices
}
