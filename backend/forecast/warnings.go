package forecast

import (
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// SwitchedOff says what the model loses while any of Pi's built-in extensions is off, or is nil.
func SwitchedOff(settings pi.Settings) *problem.Problem {
	codemode := settings.Builtin[pi.BuiltinCodemode].Value
	search := settings.Builtin[pi.BuiltinToolSearch].Value
	var cause string
	switch {
	case settings.LightMode().Value:
		cause = "Light Mode is on, so the model can reach no MCP tool, and has no codemode or tool search."
	case !settings.Builtin[pi.BuiltinMCP].Value:
		cause = "Pi's MCP extension is off, so the model can reach none of these servers."
	case !codemode && !search:
		cause = "Pi's codemode and tool search are off, so the model can reach only direct tools."
	case !codemode:
		cause = "Pi's codemode is off, so the model reaches codemode tools only while tool search is active."
	case !search:
		cause = "Pi's tool search is off, so the model reaches deferred tools only while codemode is active."
	default:
		return nil
	}
	return problem.New(problem.BuiltinOff, "%s", cause)
}

// Warnings returns what in a forecast the user is unlikely to have meant.
func (f Forecast) Warnings(settings pi.Settings) []*problem.Problem {
	var unreachable, demoted []string
	wantsCodemode := false
	for _, tool := range f.Tools {
		if tool.Demoted {
			demoted = append(demoted, tool.CallName)
		}
		if tool.Route == Unreachable {
			unreachable = append(unreachable, tool.CallName)
			wantsCodemode = wantsCodemode || tool.Rule.Exposure != pi.Deferred
		}
	}
	var warnings []*problem.Problem
	if len(unreachable) > 0 && settings.Builtin[pi.BuiltinMCP].Value {
		const cause = "Some tools cannot be reached: neither codemode nor tool search will be active for them."
		remedy := wayBack(settings, wantsCodemode)
		warnings = append(
			warnings,
			problem.New(problem.ToolsUnreachable, cause).Seen(sample(unreachable)).Try("%s", remedy),
		)
	}
	if len(demoted) > 0 {
		const cause = "Pi will reach some direct tools through codemode instead, " +
			"since model providers reject their parameter names."
		const remedy = "Only the server's maker can rename the parameters."
		warnings = append(warnings, problem.New(problem.ToolDemoted, cause).Seen(sample(demoted)).Try(remedy))
	}
	return warnings
}

// wayBack names the setting that keeps tools out of reach, in the file where it is set.
func wayBack(settings pi.Settings, wantsCodemode bool) string {
	builtin := pi.BuiltinToolSearch
	if wantsCodemode {
		builtin = pi.BuiltinCodemode
	}
	state := settings.Builtin[builtin]
	var step string
	switch {
	case !state.Value && state.Source == pi.FromProject:
		step = "Switch " + builtin + ` back on under "extensions" in this project's .pi/settings.json`
	case !state.Value:
		step = "Switch " + builtin + ` back on under "extensions" in your settings.json`
	case settings.AutoEnableCodemode.Source == pi.FromProject:
		step = `Set "autoEnableCodemode" to true in this project's .pi/mcp.json`
	default:
		step = "Turn on Auto-enable Codemode in Preferences"
	}
	if settings.Builtin[pi.BuiltinToolSearch].Value {
		return step + ", or make their server deferred or direct."
	}
	return step + ", or make their server direct."
}

func sample(names []string) string {
	const most = 8
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
