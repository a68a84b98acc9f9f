package panel

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"patchbay/backend/doctor"
	"patchbay/backend/forecast"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Feed tells the window what to show.
type Feed struct{ p *Panel }

// Feed returns that facet.
func (p *Panel) Feed() *Feed { return &Feed{p} }

// Next waits for a state newer than a revision, 0 at first. The window asks when
// it is ready for more, so it is never flooded and never behind.
func (f *Feed) Next(after int) view.Snapshot {
	p := f.p
	if after > 0 {
		p.paint()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.revision <= after && p.life.Err() == nil {
		changed := p.changed
		p.mu.Unlock()
		<-changed
		p.mu.Lock()
	}
	trust, files := p.plan.Trust, p.examiner().Files()
	snapshot := view.Snapshot{
		Revision:        p.revision,
		Ready:           isClosed(p.ready),
		Demo:            p.inDemo,
		Home:            p.plan.Agent.Home,
		Theme:           p.remembered.Theme,
		Notices:         p.notices(files),
		Synced:          p.syncProgress,
		ResourceChanges: p.resourceChanges,
		FileProblems:    len(files),
		Workspace: view.Workspace{
			Path: p.plan.Workspace, Parent: filepath.Dir(p.plan.Workspace), Recent: p.remembered.Recent,
			Trusted: trust.Trusted, Basis: trust.Basis, Folder: trust.Folder, Gated: trust.Gated,
		},
	}
	if p.call != nil {
		snapshot.Call = new(*p.call)
	}
	if p.signIn != nil {
		snapshot.SignIn = new(p.signIn.shown)
	}
	secretCount := p.secrets.Count()
	for _, server := range p.plan.Servers {
		l := p.links[server.ID()]
		if stamp := [2]int{l.stamp, secretCount}; stamp != l.cardStamp {
			if card := p.cardOf(l); !reflect.DeepEqual(card, l.card) {
				l.card, l.cardRevision = card, p.revision
			}
			l.cardStamp = stamp
		}
		if snapshot.Order = append(snapshot.Order, server.ID()); l.cardRevision > after {
			snapshot.Changed = append(snapshot.Changed, l.card)
		}
	}
	return snapshot
}

func (p *Panel) notices(findings []doctor.Finding) []view.Notice {
	var notices []view.Notice
	for _, file := range p.plan.Files() {
		if file.Fault != nil {
			notice := view.Notice{Path: file.Path, Problem: *p.shown(file.Fault)}
			if at := slices.IndexFunc(
				findings,
				func(finding doctor.Finding) bool { return finding.Path == file.Path && finding.Fix != nil },
			); at >= 0 {
				notice.FixID = diagnosis{Finding: findings[at]}.id()
			}
			notices = append(notices, notice)
		}
	}
	extensions := p.extensions.in(p.plan)
	for _, fault := range []*problem.Problem{p.shellFault, forecast.SwitchedOff(p.plan.Preferences("")), extensions.replacement(), extensions.fault} {
		if fault != nil {
			notices = append(notices, view.Notice{Problem: *p.shown(fault)})
		}
	}
	return notices
}

// Reread looks at the files again, for changes that the system did not report.
func (f *Feed) Reread() {
	_, unlock := f.p.lockFiles()
	unlock()
}

// Refresh rereads the files and reconnects every server that the user has not disconnected.
func (f *Feed) Refresh() {
	f.Reread()
	f.p.askExtensionsSoon()
	f.p.update(func() {
		for _, server := range f.p.plan.Servers {
			f.p.stop(f.p.links[server.ID()])
			f.p.steer(f.p.links[server.ID()], byUser)
		}
	})
}

// Search returns the servers whose name, description, address or tools hold every word of a query.
func (f *Feed) Search(query string) []view.Match {
	words := strings.Fields(strings.ToLower(query))
	f.p.mu.Lock()
	defer f.p.mu.Unlock()
	matches := []view.Match{}
	for _, server := range f.p.plan.Servers {
		l := f.p.links[server.ID()]
		missing := wordsNotIn(strings.ToLower(l.card.Name+" "+l.card.Description+" "+l.card.Target), words)
		match := view.Match{ID: server.ID()}
		if len(missing) > 0 {
			match.ToolCount, match.Chips = l.searchTools(missing)
		}
		if len(missing) == 0 || match.ToolCount > 0 {
			matches = append(matches, match)
		}
	}
	return matches
}

func (l *link) searchTools(words []string) (count int, chips []view.Chip) {
	tools := l.tools()
	if l.haystack == nil {
		for _, tool := range tools {
			l.haystack = append(l.haystack, strings.ToLower(tool.Name+" "+tool.Description))
		}
	}
	decide := l.server.Decider()
	for i, text := range l.haystack {
		if containsAll(text, words) {
			if count++; count <= maxChips {
				chips = append(chips, chipOf(tools[i], decide))
			}
		}
	}
	return count, chips
}

func wordsNotIn(text string, words []string) []string {
	var missing []string
	for _, word := range words {
		if !strings.Contains(text, word) {
			missing = append(missing, word)
		}
	}
	return missing
}

func containsAll(text string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// shown returns a problem with its secrets masked and its text inert.
func (p *Panel) shown(fault *problem.Problem) *problem.Problem {
	if fault == nil {
		return nil
	}
	return p.secrets.Problem(fault)
}
