package panel

import (
	"patchbay/backend/installs"
	"patchbay/backend/pin"
	"patchbay/backend/plan"
)

func (p *Panel) openPins(isWindow bool) {
	core := p.core
	p.keeper = &installs.Keeper{
		Plan:     core.Board.Plan,
		Projects: func() []*plan.Plan { return core.Files.Plans().Known },
		HasUndo:  isWindow,
	}
	p.Pins = pin.New(pin.Needs{
		Tasks:       core.Tasks,
		Connections: core.Connections,
		Aside:       core.Connections.Rest.Aside,
		Snapshot:    core.Board.Snapshot,
		Screen:      p.screens.withVersion,
		Plans:       core.Files.Plans,
		Apply:       core.Files.Apply,
		Show:        core.Board.Show,
		Keeper:      p.keeper,
		Mask:        p.screens.mask,
	})
	p.Costs = pin.NewCosts(core.Board.Snapshot)
}

// keepInstalls holds a window's installs for Undo, and clears the unused ones when it opens and closes.
func (p *Panel) keepInstalls() {
	life, end := p.core.Tasks.Begin("installs")
	defer end()
	if life.Err() == nil {
		p.core.Files.Reread() // the login shell may have moved the agent folder
		p.keeper.Run(p.core.Board.NextPlan)
	}
}

// ClearInstalls removes the installs that nothing needs.
func (p *Panel) ClearInstalls() { p.keeper.Clear() }
