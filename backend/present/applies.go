package present

import (
	"reflect"
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/forecast"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/rules"
)

// whenItApplies says what a running Pi needs before it follows a change, or "" if nothing changes for it.
// Pi decides on trust once, as it starts. Its /reload only adds to the active tools, apart from those that are gone.
func whenItApplies(effects edit.Effects) string {
	var changesSettings, dropsTool bool
	for before, after := range effects.Workspaces {
		if before.Trust.Trusted && !after.Trust.Trusted {
			return "A Pi that is running there keeps trusting it until you restart it."
		}
		if !before.Trust.Trusted && after.Trust.Trusted {
			return "A Pi that is running there follows once you restart it."
		}
		changesSettings = changesSettings || !reflect.DeepEqual(before.Preferences(""), after.Preferences(""))
		dropsTool = dropsTool || dropsAnActiveTool(before, after)
	}
	switch {
	case slices.ContainsFunc(effects.Servers, lowersExposure), dropsTool && changesSettings:
		return "A running Pi sees all of this only after /new."
	case dropsTool:
		return "A running Pi sees this after /reload, but keeps codemode and tool search until /new."
	case changesSettings || len(effects.Servers) > 0:
		return "A running Pi sees this after /reload."
	}
	return ""
}

// lowersExposure reports whether a tool that was declared in every request is now to be found on demand.
func lowersExposure(effect edit.Effect) bool {
	before, after := effect.Before, effect.After
	if before == nil || after == nil || !before.Enabled || !after.Enabled {
		return false
	}
	isLowered := func(was, is pi.Exposure) bool { return was == pi.Direct && (is == pi.Codemode || is == pi.Deferred) }
	if effect.Tools != nil {
		return slices.ContainsFunc(effect.Tools, func(tool edit.ToolEffect) bool {
			return isLowered(tool.Before, tool.After)
		})
	}
	was, is := before.Decider(), after.Decider()
	return slices.ContainsFunc(rules.Probes(nil, before.Policy, after.Policy), func(name string) bool {
		return isLowered(was(name).Exposure, is(name).Exposure)
	})
}

// dropsAnActiveTool reports whether codemode or tool search is no longer called for, though Pi still has it.
func dropsAnActiveTool(before, after *plan.Plan) bool {
	was, is := activeTools(before), activeTools(after)
	builtins := after.Preferences("").Builtin
	return (was.Codemode && !is.Codemode && builtins[pi.BuiltinCodemode].Value) ||
		(was.Search && !is.Search && builtins[pi.BuiltinToolSearch].Value)
}

func activeTools(there *plan.Plan) forecast.Forecast {
	var servers []forecast.Server
	for _, server := range edit.Loaded(there) {
		if server.Enabled {
			servers = append(servers, forecast.Server{Name: server.Name, Policy: server.Policy})
		}
	}
	return forecast.Predict(servers, forecast.Conditions{Settings: there.Preferences("")})
}
