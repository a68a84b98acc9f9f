package panel

import (
	"fmt"
	"path/filepath"
	"strconv"

	"patchbay/backend/change"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/plan"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

// Preferences reads and changes Pi's settings for MCP, and Patchbay's own.
type Preferences struct{ p *Panel }

// Preferences returns that facet.
func (p *Panel) Preferences() *Preferences { return &Preferences{p} }

// Get returns each preference with its source.
func (s *Preferences) Get() view.Preferences {
	conditions, current := s.p.conditions(), s.p.Plan()
	s.p.mu.Lock()
	remembered := s.p.remembered
	s.p.mu.Unlock()
	preferences := view.Preferences{
		Pi: byKey(
			conditions.Settings,
		),
		PiVersion:     string(conditions.Version),
		PiPath:        s.p.keeper.Pi.Path,
		AgentDir:      current.Agent.Dir,
		AskExtensions: !remembered.SkipExtensions,
		RegistryURL:   s.p.registryURL(),
	}
	preferences.CanAskProject = preferences.AskExtensions && preferences.PiPath != "" && current.Trust.Trusted &&
		piprobe.HasExtensions(filepath.Dir(current.ProjectSettings.Path), current.ProjectSettings.Loaded())
	for key, global := range byKey(pi.ReadSettings(current.GlobalLayers(), pi.Layers{}, conditions.Version)) {
		preference := preferences.Pi[key]
		preference.GlobalValue, preference.SetGlobally = global.Value, global.Source == pi.FromGlobal
		preferences.Pi[key] = preference
	}
	return preferences
}

func byKey(settings pi.Settings) map[string]view.Preference {
	onOff := func(setting pi.Setting[bool]) view.Preference {
		return view.Preference{Value: strconv.FormatBool(setting.Value), Source: setting.Source}
	}
	return map[string]view.Preference{
		change.AutoEnableCodemode: onOff(settings.AutoEnableCodemode),
		change.CodemodeByDefault:  onOff(settings.CodemodeByDefault),
		change.LightMode:          onOff(settings.LightMode()),
		change.CodemodeMode:       {Value: settings.CodemodeMode.Value, Source: settings.CodemodeMode.Source},
		change.InlineBudget: {
			Value:  strconv.FormatFloat(settings.InlineBudget.Value, 'f', -1, 64),
			Source: settings.InlineBudget.Source,
		},
	}
}

// Set changes one of Pi's preferences in the global files; the value "default" resets it.
func (s *Preferences) Set(key, value string) (view.Done, error) {
	return s.p.perform(func(current *plan.Plan) (deed, error) {
		edit, err := change.Preference(current.Agent, key, value)
		return deed{message: fmt.Sprintf("Set %s to %s.", key, value), edits: []change.Edit{edit}}, err
	})
}

// SetTheme chooses "light" or "dark", or with "" the system's.
func (s *Preferences) SetTheme(theme string) error {
	return s.setOwn(func(state *store.State) { state.Theme = theme })
}

// SetAskExtensions says whether Pi may be started to ask about its extensions.
func (s *Preferences) SetAskExtensions(ask bool) error {
	err := s.setOwn(func(state *store.State) { state.SkipExtensions = !ask })
	s.p.askExtensionsSoon()
	return err
}

func (s *Preferences) setOwn(change func(*store.State)) error {
	_, unlock := s.p.lockFiles()
	defer unlock()
	return s.p.remember(change)
}
