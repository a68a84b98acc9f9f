package panel

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"patchbay/backend/change"
	"patchbay/backend/forecast"
	"patchbay/backend/lastseen"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// inspect returns a copy of a server's link, to read without the lock.
func (p *Panel) inspect(id string) (copied link, err error) {
	err = p.withLink(id, func(l *link) { copied = *l })
	return copied, err
}

// Details returns a server's tools and configuration, with the rules in effect here.
func (s *Servers) Details(id string) (view.Details, error) { return s.DetailsFor(id, inProject) }

// DetailsFor is Details with the rules that a change "everywhere" or in the "project" would edit.
func (s *Servers) DetailsFor(id, where string) (view.Details, error) {
	p := s.p
	l, err := p.inspect(id)
	if err != nil {
		return view.Details{}, err
	}
	details := view.Details{Entry: p.entryText(l.server.Entry)}
	if l.server.Override != nil {
		details.Override = p.entryText(l.server.Override)
	}
	if info := l.status.Info; l.status.Session != nil {
		details.Program, details.Folder, details.Protocol = p.text(info.Program), p.text(info.Folder), info.Protocol
		details.Identity = p.shortText(strings.TrimSpace(info.Name + " " + info.Version))
	}
	details.Tools = p.toolsOf(l)
	policy := l.server.Policy
	if where == everywhere {
		defined, _ := pi.Validate(l.server.Name, l.server.Entry)
		policy = defined.Policy
		p.files.Lock()
		details.OtherFiles = p.overrideFiles(p.Plan(), l.server)
		p.files.Unlock()
	}
	for _, use := range policy.Audit(l.tools()) {
		details.Rules = append(
			details.Rules,
			view.RuleUse{
				Pattern:  use.Pattern,
				Exposure: string(use.Exposure),
				Matched:  use.Matched,
				Decided:  use.Decided,
			},
		)
	}
	return details, nil
}

func (p *Panel) toolsOf(l link) []view.Tool {
	// Other servers matter here only for whether codemode is active and for clashing names.
	offers, _ := p.offers()
	own := l.offer()
	offers = slices.DeleteFunc(offers, func(other forecast.Server) bool { return other.ID == own.ID })
	for i := range offers {
		offers[i].Tools = nil
	}
	predicted := forecast.Predict(append(offers, own), p.conditions()).Tools
	var tools []view.Tool
	describe := func(tool pi.Tool) view.Tool {
		shown := view.Tool{
			Name:        tool.Name,
			Label:       redact.Inert(tool.Name),
			Description: p.shortText(cmp.Or(tool.Description, tool.Title)),
			ReadOnly:    tool.ReadOnly,
			Destructive: tool.Destructive,
			Change:      l.changes[tool.Name].Kind,
		}
		if difference := l.changes[tool.Name]; difference.Kind == "changed" {
			shown.Diff = p.text(change.Diff(lastseen.Text(difference.Before), lastseen.Text(difference.After)))
		}
		return shown
	}
	for i, tool := range own.Tools {
		shown, forecast := describe(tool), predicted[i]
		shown.Exposure, shown.Rule = string(forecast.Rule.Exposure), forecast.Rule.Pattern
		shown.CallName, shown.Tokens, shown.Demoted = forecast.CallName, forecast.Tokens, forecast.Demoted
		tools = append(tools, shown)
	}
	for _, name := range slices.Sorted(maps.Keys(l.changes)) {
		if l.changes[name].Kind == "removed" {
			tools = append(tools, describe(l.changes[name].Before))
		}
	}
	return tools
}

// Matching returns the tools that a pattern would match.
func (s *Servers) Matching(id, pattern string) ([]string, error) {
	l, err := s.p.inspect(id)
	names := []string{}
	for _, tool := range l.tools() {
		if (pi.Rule{Pattern: pattern}).Matches(tool.Name) {
			names = append(names, redact.Inert(tool.Name))
		}
	}
	return names, err
}

// Log returns a server's log lines after a sequence number.
func (s *Servers) Log(id string, after int) ([]view.LogLine, error) {
	l, err := s.p.inspect(id)
	if err != nil {
		return nil, err
	}
	lines := []view.LogLine{}
	for _, entry := range l.log.Since(after) {
		lines = append(lines, s.p.logLine(entry))
	}
	return lines, nil
}

func (p *Panel) logLine(entry logring.Entry) view.LogLine {
	return view.LogLine{
		Seq:  entry.Seq,
		Time: entry.Time.Format(time.TimeOnly),
		Kind: string(entry.Kind),
		Text: redact.Inert(p.secrets.Output(entry.Text)),
	}
}

// PiLog returns the newest of a server's lines in Pi's own mcp.log.
func (s *Servers) PiLog(id string) ([]view.LogLine, error) {
	const most = 2000
	l, err := s.p.inspect(id)
	if err != nil {
		return nil, err
	}
	text, err := safefile.Read(s.p.Plan().Agent.Log(), safefile.MaxSize)
	entries, lines := pi.LogEntries(string(text), l.server.Name), []view.LogLine{}
	for i, entry := range entries[max(0, len(entries)-most):] {
		line := s.p.logLine(logring.Entry{Seq: i, Time: entry.Time, Kind: "pi", Text: entry.Text})
		line.Text = logring.Shorten(line.Text, maxCardText)
		lines = append(lines, line)
	}
	return lines, err
}
