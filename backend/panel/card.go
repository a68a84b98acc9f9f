package panel

import (
	"cmp"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/conn"
	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

const (
	maxChips    = 5
	maxCardText = 2000
	disabled    = "disabled"
)

// text returns the user's or a server's words, safe to show.
func (p *Panel) text(text string) string { return redact.Inert(p.secrets.Text(text)) }

func (p *Panel) shortText(text string) string { return logring.Shorten(p.text(text), maxCardText) }

func (p *Panel) texts(texts []string) (shown []string) {
	for _, text := range texts {
		shown = append(shown, p.text(text))
	}
	return shown
}

// diffOf shows what some writes would change. A file that Pi cannot read has secrets that no plan knows, so they are looked for here.
func (p *Panel) diffOf(receipt change.Receipt) string {
	var diff strings.Builder
	var unparsed redact.Redactor // its guesses are too rough to apply elsewhere
	for _, write := range receipt {
		_, root, _ := pi.SettingsFormat.Open(write.After)
		for _, entry := range root.Object("mcpServers").All() {
			p.secrets.AddFound(redact.InEntry(entry))
		}
		before := string(jsonedit.DecodeText(write.Before))
		unparsed.AddFound(redact.InSource(before))
		diff.WriteString(change.Diff(before, string(jsonedit.DecodeText(write.After))))
	}
	return redact.Inert(unparsed.Text(p.secrets.Output(diff.String())))
}

// entryText returns an entry as JSON, with its secrets masked.
func (p *Panel) entryText(entry any) string {
	return redact.Inert(
		jsonedit.Pretty(jsonedit.MapStrings(entry, func(_, text string) string { return p.secrets.Text(text) })),
	)
}

// targetOf returns a server's URL, or its command line with quotes where a word needs them.
func targetOf(launch pi.Launch, mask func(string) string) string {
	if launch.IsHTTP() {
		return mask(launch.URL)
	}
	words := []string{mask(launch.Command)}
	for _, arg := range launch.Args {
		if arg = mask(arg); arg == "" || strings.ContainsAny(arg, " \t\n") {
			arg = jsonedit.Quote(arg)
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}

func (p *Panel) cardOf(l *link) view.Card {
	server := l.server
	card := view.Card{
		ID:           server.ID(),
		Name:         redact.Inert(server.Name),
		Scope:        string(server.Scope),
		Source:       server.Source,
		HTTP:         server.IsHTTP(),
		Target:       targetOf(server.Launch, p.shortText),
		Description:  p.shortText(server.Description),
		Enabled:      server.Enabled,
		Exposure:     string(server.Exposure),
		Overridden:   server.Override.Keys(),
		Replaces:     server.Replaces,
		LastGood:     server.LastGood,
		Invalid:      server.Fault != nil,
		Hold:         l.hold,
		Retrying:     l.status.Retrying,
		ToolCount:    len(l.tools()),
		DetailStamp:  l.stamp,
		Shadowed:     server.Shadowed,
		LastSeen:     l.status.State != conn.Connected && len(l.tools()) > 0,
		ChangeCount:  len(l.changes),
		HasResources: l.status.Info.HasResources,
		HasPrompts:   l.status.Info.HasPrompts,
		CanWatch:     l.status.Info.CanWatch,
	}
	state, fault := p.stateOf(l)
	card.State, card.Problem = state, p.shown(fault)
	for i, finding := range p.examiner().Server(server, l.observed()) {
		if finding.Fix != nil && card.FixID == "" && card.State == string(conn.Failed) && (i == 0 || card.Invalid) {
			card.FixID = diagnosis{finding, server}.id()
		}
		if i > 0 || (server.Fault == nil && l.status.Problem == nil) {
			card.Warnings = append(card.Warnings, p.text(finding.Cause))
		}
	}
	if server.Scope == plan.Extension {
		card.Extension = redact.Inert(piprobe.ExtensionName(server.Source))
	}
	if server.UsesOAuth() && server.Fault == nil {
		card.Account = accountOf(credentialOf(p.plan, server))
	}
	decide := server.Decider()
	for i, tool := range l.tools() {
		if decide(tool.Name).Exposure != pi.Hidden {
			card.ExposedCount++
		}
		if i < maxChips {
			card.Chips = append(card.Chips, chipOf(tool, decide))
		}
	}
	return card
}

func chipOf(tool pi.Tool, decide func(string) pi.Rule) view.Chip {
	return view.Chip{Name: logring.Shorten(redact.Inert(tool.Name), 200), Exposure: string(decide(tool.Name).Exposure)}
}

func (p *Panel) stateOf(l *link) (string, *problem.Problem) {
	switch {
	case l.server.Fault != nil:
		return string(conn.Failed), l.server.Fault
	case !l.server.Enabled:
		return disabled, nil
	case l.hold == heldForApproval:
		waiting, before := problem.New(
			problem.Waiting,
			"This project entry was added outside Patchbay, and has not run yet.",
		), ""
		if l.lastRun != nil {
			waiting, before = problem.New(
				problem.Waiting,
				"This project entry was changed outside Patchbay, and has not run since.",
			), p.entryText(
				l.lastRun,
			)+"\n"
		}
		return string(conn.Disconnected), waiting.Seen(change.Diff(before, p.entryText(l.server.Entry)+"\n"))
	case l.hold == heldForTrust:
		return string(conn.Disconnected), errNeedsWorkspace
	case l.hold == heldByUser:
		return string(conn.Disconnected), nil
	}
	return string(cmp.Or(l.status.State, conn.Connecting)), l.status.Problem
}

var errNeedsWorkspace = problem.New(
	problem.Waiting,
	"Its command or folder is relative to the workspace, so it waits until one is trusted.",
)
