package panel

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/samber/lo"

	"patchbay/backend/catalog"
	"patchbay/backend/edit"
	"patchbay/backend/live"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

// Preferences reads and changes Pi's settings for MCP, and Patchbay's own.
type Preferences struct {
	screens    screens
	files      *live.Files
	extensions *live.Extensions
}

// Get returns each preference with its source.
func (p *Preferences) Get() view.Preferences {
	screen, version := p.screens.withVersion()
	preferences := view.Preferences{
		Pi:            present.PiPreferences(screen.Plan, version),
		PiVersion:     string(version),
		PiPath:        p.screens.host.Pi().Path,
		AgentDir:      screen.Plan.Agent.Dir,
		AskExtensions: !screen.Remembered.SkipExtensions,
		KeepRunning:   screen.Remembered.KeepRunning,
		ReadSessions:  !screen.Remembered.SkipUsage,
		RegistryURL:   catalog.RegistryURL(screen.Remembered),
	}
	if preferences.AskExtensions && preferences.PiPath != "" && screen.Plan.Trust.Trusted {
		settings := screen.Plan.ProjectSettings
		preferences.CanAskProject = piprobe.HasExtensions(filepath.Dir(settings.Path), settings.Loaded())
	}
	return preferences
}

// Set changes one of Pi's preferences in the global files; the value "default" resets it.
func (p *Preferences) Set(key, value string) (view.Done, error) {
	return present.Done(p.files.Apply(edit.SetPreference(key, value)))
}

// SetTheme chooses "light" or "dark", or with "" the system's.
func (p *Preferences) SetTheme(theme string) error {
	return p.files.Remember(func(state *store.State) { state.Theme = theme })
}

// SetPane remembers the side pane's size.
func (p *Preferences) SetPane(pane view.Pane) error {
	return p.files.Remember(func(state *store.State) {
		state.PaneShare = pane.Share
		state.PaneExpanded = pane.Expanded
	})
}

// SetDivider remembers the share, in percent, that lies before one of the workbench's dividers.
func (p *Preferences) SetDivider(name string, share float64) error {
	return p.files.Remember(func(state *store.State) {
		state.Dividers = lo.Assign(state.Dividers, map[string]float64{name: share})
	})
}

// SetWrapping remembers in which logs long lines are wrapped.
func (p *Preferences) SetWrapping(wrapping view.Wrapping) error {
	return p.files.Remember(func(state *store.State) {
		state.UnwrapsLog = !wrapping.Log
		state.WrapsOutput = wrapping.Output
	})
}

// SetRegistryURL says where the MCP Registry is; "" means the official one.
func (p *Preferences) SetRegistryURL(address string) error {
	address = strings.TrimSpace(address)
	if address != "" && !pi.IsSecureURL(address) {
		return problem.New(problem.BadInput, "The Registry's URL must be https, or http on this machine.")
	}
	return p.files.Remember(func(state *store.State) { state.RegistryURL = address })
}

// SetKeepRunning says whether servers keep running while the window is without the focus.
func (p *Preferences) SetKeepRunning(keep bool) error {
	return p.files.Remember(func(state *store.State) { state.KeepRunning = keep })
}

// SetAskExtensions says whether Pi may be started to ask about its extensions.
func (p *Preferences) SetAskExtensions(ask bool) error {
	defer p.extensions.AskSoon()
	return p.files.Remember(func(state *store.State) { state.SkipExtensions = !ask })
}

// AskProjectExtensions loads the trusted project's extensions in Pi, to find their servers too.
func (p *Preferences) AskProjectExtensions() (view.Done, error) {
	err := p.extensions.Ask(true)
	found := len(p.screens.now().Extensions.Servers)
	return view.Done{Message: fmt.Sprintf("Servers that extensions register here: %d.", found)}, err
}
