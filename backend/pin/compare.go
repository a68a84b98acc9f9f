package pin

import (
	"slices"

	"patchbay/backend/conn"
	"patchbay/backend/edit"
	"patchbay/backend/lastseen"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// compare returns what would differ if a server with some tools answered as a new version has.
func compare(
	screen present.Screen, version pi.Version, plans edit.Plans,
	server *status.Server, tools []pi.Tool, found conn.Status,
) view.Update {
	old, updated := *server, *server
	old.Status = found // but for its tools, so that only they make the difference
	old.Status.Tools = tools
	old.Changes = nil
	updated.Status = found
	updated.Changes = lastseen.Memory{Differs: true, Acknowledged: tools, Tools: found.Tools}.Changes()
	before, after := screenWith(screen, &old), screenWith(screen, &updated)

	shown := after.Details(&updated, view.AtSource, version).Tools
	update := view.Update{
		DeadRules:     deadRules(plans, server.Server, tools, found.Tools),
		TokensBefore:  tokensOf(before.Details(&old, view.AtSource, version).Tools),
		TokensAfter:   tokensOf(shown),
		RequestTokens: after.Context(version).Total - before.Context(version).Total,
	}
	for _, tool := range shown {
		if tool.Change == view.ToolUnchanged {
			update.Unchanged++
		} else {
			update.Tools = append(update.Tools, tool)
		}
	}
	return update
}

// screenWith returns a screen on which a server takes the place of the one with its ID.
func screenWith(screen present.Screen, server *status.Server) present.Screen {
	screen.Servers = slices.Clone(screen.Servers)
	for i, other := range screen.Servers {
		if other.ID() == server.ID() {
			screen.Servers[i] = server
		}
	}
	return screen
}

func tokensOf(tools []view.Tool) (tokens int) {
	for _, tool := range tools {
		if tool.Change != view.ToolRemoved && tool.Exposure != pi.Hidden {
			tokens += tool.Tokens
		}
	}
	return tokens
}

// deadRules returns the rules that decide one of some tools and none of some others: the server's own,
// and those of its override in each known project.
func deadRules(plans edit.Plans, server plan.Server, before, after []pi.Tool) (dead []view.DeadRule) {
	audit := func(policy pi.Policy, path string) {
		then, now := policy.Audit(before), policy.Audit(after)
		for i, use := range then {
			if use.Decided > 0 && now[i].Decided == 0 {
				rule := view.Rule{Pattern: redact.Inert(use.Pattern), Exposure: use.Exposure}
				dead = append(dead, view.DeadRule{Rule: rule, Path: path})
			}
		}
	}
	audit(server.Defined().Policy, server.Source)
	for _, there := range plans.Known {
		if overridden, ok := there.Server(server.ID()); ok && overridden.Override.Has("toolExposure") {
			audit(overridden.Policy, there.ProjectConfig.Path)
		}
	}
	return dead
}
