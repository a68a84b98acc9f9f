package present

import (
	"strconv"

	"patchbay/backend/change"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/view"
)

// PiPreferences returns each of Pi's settings for MCP by its key, as in effect and as set globally.
func PiPreferences(current *plan.Plan, version pi.Version) map[string]view.Preference {
	preferences := byKey(current.Preferences(version))
	for key, global := range byKey(current.Global().Preferences(version)) {
		preference := preferences[key]
		preference.GlobalValue = global.Value
		preference.SetGlobally = global.Source == pi.FromGlobal
		preferences[key] = preference
	}
	return preferences
}

func byKey(settings pi.Settings) map[string]view.Preference {
	onOff := func(setting pi.Setting[bool]) view.Preference {
		return view.Preference{Value: strconv.FormatBool(setting.Value), Source: setting.Source}
	}
	mode, budget := settings.CodemodeMode, settings.InlineBudget
	return map[string]view.Preference{
		change.AutoEnableCodemode: onOff(settings.AutoEnableCodemode),
		change.CodemodeByDefault:  onOff(settings.CodemodeByDefault),
		change.LightMode:          onOff(settings.LightMode()),
		change.CodemodeMode:       {Value: mode.Value, Source: mode.Source},
		change.InlineBudget:       {Value: strconv.FormatFloat(budget.Value, 'f', -1, 64), Source: budget.Source},
	}
}
