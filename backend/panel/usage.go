package panel

import (
	"patchbay/backend/live"
	"patchbay/backend/pi"
	"patchbay/backend/usage"
)

func newUsage(core *live.Core, screens screens) *usage.Usage {
	return usage.New(usage.Needs{
		Tasks:         core.Tasks,
		Screen:        screens.now,
		Await:         core.Board.Await,
		Version:       func() pi.Version { return core.Host.Pi().Version() },
		Plans:         core.Files.Plans,
		Store:         core.Files.Store,
		Remember:      core.Files.Remember,
		Apply:         core.Files.Apply,
		Connect:       core.Connections.Connect,
		AskExtensions: core.Extensions.EnsureAsked,
	})
}
