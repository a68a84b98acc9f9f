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
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Details returns a server's tools and configuration, with the rules that a change in some place would edit.
func (s Screen) Details(server *status.Server, where view.Where, version pi.Version) view.Details {
	details := view.Details{Entry: s.Mask.Entry(server.Entry), Tools: s.toolsOf(server, version)}
	if server.Override != nil {
		details.Override = s.Mask.Entry(server.Override)
	}
	if info := server.Status.Info; server.Status.Session != nil {
		details.Program = s.Mask.Text(info.Program)
		details.Folder = s.Mask.Text(info.Folder)
		details.Protocol = info.Protocol
		details.Identity = s.Mask.Short(strings.TrimSpace(info.Name + " " + info.Version))
	}
	policy := server.Policy
	if where == view.Everywhere {
		policy = server.Defined().Policy
	}
	for _, use := range policy.Audit(server.Tools()) {
		rule := view.RuleUse{Pattern: use.Pattern, Exposure: use.Exposure, Matched: use.Matched, Decided: use.Decided}
		details.Rules = append(details.Rules, rule)
	}
	return details
}

func (s Screen) toolsOf(server *status.Server, version pi.Version) []view.Tool {
	// Other servers matter here only for whether codemode is active and for clashing names.
	own := offerOf(server)
	others, _ := s.offers()
	others = slices.DeleteFunc(others, func(other forecast.Server) bool { return other.ID == own.ID })
	for i := range others {
		others[i].Tools = nil
	}
	predicted := forecast.Predict(append(others, own), s.conditions(version)).Tools

	var tools []view.Tool
	for i, tool := range own.Tools {
		shown := s.toolOf(tool, server.Changes[tool.Name])
		shown.Exposure = predicted[i].Rule.Exposure
		shown.Rule = predicted[i].Rule.Pattern
		shown.CallName = predicted[i].CallName
		shown.Tokens = predicted[i].Tokens
		shown.Demoted = predicted[i].Demoted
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

// Matching returns the tools that a pattern would match.
func Matching(server *status.Server, pattern string) []string {
	names := []string{}
	for _, tool := range server.Tools() {
		if (pi.Rule{Pattern: pattern}).Matches(tool.Name) {
			names = append(names, redact.Inert(tool.Name))
		}
	}
	return names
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
