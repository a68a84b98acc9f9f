package present

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/forecast"
	"patchbay/backend/lastseen"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
	"patchbay/backend/rules"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Details returns a server's configuration, and its tools and rules: for Everywhere the global values,
// with a mark where the open project differs, and otherwise those in effect here.
func (s Screen) Details(server *status.Server, where view.Where, version pi.Version) view.Details {
	policy := server.Policy
	if where == view.Everywhere {
		policy = server.Defined().Policy
	}
	details := view.Details{
		Entry:              s.Mask.Entry(server.Entry),
		Tools:              s.toolsOf(server, policy, version),
		CanHideDestructive: CanHideDestructive(server.Tools(), policy),
	}
	if server.Override != nil {
		details.Override = s.Mask.Entry(server.Override)
	}
	if info := server.Status.Info; server.Status.Session != nil {
		details.Program = s.Mask.Text(info.Program)
		details.Folder = s.Mask.Text(info.Folder)
		details.Protocol = info.Protocol
		details.Identity = s.Mask.Short(strings.TrimSpace(info.Name + " " + info.Version))
	}
	details.Rules = rulesOf(policy, server.Tools(), details.Tools)
	return details
}

// CanHideDestructive reports whether hiding a server's destructive tools would change any of some policies.
func CanHideDestructive(tools []pi.Tool, policies ...pi.Policy) bool {
	hasAny := slices.ContainsFunc(tools, func(tool pi.Tool) bool { return tool.Destructive })
	return hasAny && slices.ContainsFunc(policies, func(policy pi.Policy) bool {
		return !rules.Agree(policy, rules.Edit{HideDestructive: true, Tools: tools}.Apply(policy), tools)
	})
}

func rulesOf(policy pi.Policy, tools []pi.Tool, shown []view.Tool) (uses []view.RuleUse) {
	differHere := map[string]int{}
	for _, tool := range shown {
		if tool.Here != "" {
			differHere[tool.Rule]++
		}
	}
	for _, use := range policy.Audit(tools) {
		uses = append(uses, view.RuleUse{
			Pattern:    use.Pattern,
			Exposure:   use.Exposure,
			Matched:    use.Matched,
			Decided:    use.Decided,
			DifferHere: differHere[use.Pattern],
			HidesLater: use.Rule == rules.HideRest,
		})
	}
	return uses
}

func (s Screen) toolsOf(server *status.Server, policy pi.Policy, version pi.Version) []view.Tool {
	// Other servers matter here only for whether codemode is active and for clashing names.
	own := offerOf(server)
	own.Policy = policy
	others, _ := s.offers()
	others = slices.DeleteFunc(others, func(other forecast.Server) bool { return other.ID == own.ID })
	for i := range others {
		others[i].Tools = nil
	}
	predicted := forecast.Predict(append(others, own), s.conditions(version)).Tools

	decideHere := server.Decider()
	var tools []view.Tool
	for i, tool := range own.Tools {
		shown := s.toolOf(tool, server.Changes[tool.Name])
		shown.Exposure = predicted[i].Rule.Exposure
		shown.Rule = predicted[i].Rule.Pattern
		shown.CallName = predicted[i].CallName
		shown.Tokens = predicted[i].Tokens
		shown.Demoted = predicted[i].Demoted
		if here := decideHere(tool.Name).Exposure; here != shown.Exposure {
			shown.Here = here
		}
		if predicted[i].Rule == rules.HideRest && policy.Exposure != pi.Hidden {
			shown.AllowAs = policy.Exposure
		}
		tools = append(tools, shown)
	}
	for _, name := range slices.Sorted(maps.Keys(server.Changes)) {
		if difference := server.Changes[name]; difference.Kind == view.ToolRemoved {
			tools = append(tools, s.toolOf(difference.Before, difference))
		}
	}
	return tools
}

func (s Screen) toolOf(tool pi.Tool, difference lastseen.Change) view.Tool {
	shown := view.Tool{
		Name:        tool.Name,
		Label:       redact.Inert(tool.Name),
		Description: s.Mask.Short(cmp.Or(tool.Description, tool.Title)),
		ReadOnly:    tool.ReadOnly,
		Destructive: tool.Destructive,
		Change:      difference.Kind,
	}
	if difference.Kind == view.ToolChanged {
		shown.Diff = s.Mask.Text(change.Diff(lastseen.Text(difference.Before), lastseen.Text(difference.After)))
	}
	return shown
}

// PiLog returns the newest of a server's lines in the content of Pi's own mcp.log.
func (m Mask) PiLog(content, server string) []view.LogLine {
	const most = 2000
	entries := pi.LogEntries(content, server)
	lines := []view.LogLine{}
	for i, entry := range entries[max(0, len(entries)-most):] {
		line := m.LogLine(logring.Entry{Seq: i, Time: entry.Time, Kind: view.PiLog, Text: entry.Text})
		line.Text = logring.Shorten(line.Text, maxShortText)
		lines = append(lines, line)
	}
	return lines
}
