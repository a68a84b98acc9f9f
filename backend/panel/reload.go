package panel

import (
	"reflect"
	"slices"
	"time"

	"patchbay/backend/change"
	"patchbay/backend/lastseen"
	"patchbay/backend/logring"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
)

// Who changed the files. What the user did in Patchbay takes effect at once.
type author bool

const (
	byUser   author = true
	byOthers author = false
)

// midSavePause is how long a file that has just broken gets to finish being written.
const midSavePause = 40 * time.Millisecond

func (p *Panel) watch() {
	for {
		select {
		case <-p.life.Done():
			return
		case <-p.watcher.Changes():
			_, unlock := p.lockFiles()
			unlock()
		}
	}
}

// reload reads the files and brings the connections into line, given any writes
// whose project entries the user vouches for. The caller holds p.files.
func (p *Panel) reload(changedBy author, vouched ...change.Write) *plan.Plan {
	if p.watcher != nil {
		p.watcher.Follow(plan.Inputs(p.site.agent, p.site.workspace))
	}
	previous := p.Plan()
	next := plan.Load(p.site.agent, p.site.workspace, p.windowTrust, previous)
	if p.watcher != nil &&
		(justVanished(previous.Config, next.Config) || justVanished(previous.ProjectConfig, next.ProjectConfig)) {
		time.Sleep(midSavePause)
		next = plan.Load(p.site.agent, p.site.workspace, p.windowTrust, previous)
	}
	next.Register(p.extensions.in(next).Servers) // written only under p.files
	handler := p.extensions.in(next).handler(next)
	if changedBy == byOthers && handler == p.handler && reflect.DeepEqual(previous, next) {
		return previous
	}
	runDir := next.Workspace
	if p.options.Window && !next.Trust.Trusted {
		if runDir = p.site.store.EmptyFolder(); isClosed(p.ready) {
			safefile.EnsureFolder(runDir)
		}
	}
	p.update(func() {
		if handler != p.handler || next.ConfigMode != previous.ConfigMode { // each card's warnings depend on these
			for _, l := range p.links {
				l.touch()
			}
		}
		p.plan, p.runDir, p.handler = next, runDir, handler
		if changedBy == byOthers &&
			(!safefile.Same(previous.Config.Content, next.Config.Content) || !safefile.Same(previous.ProjectConfig.Content, next.ProjectConfig.Content)) {
			p.lastSaved = time.Now()
		}
		p.approve(previous, vouched)
		p.reconcile(changedBy)
		if !safefile.Same(previous.Credentials.Content, next.Credentials.Content) {
			p.followSignIns()
		}
	})
	return next
}

// justVanished reports whether a file looks as it does halfway through a save in place or by rename.
func justVanished(before, now plan.File) bool {
	return now.Path == before.Path && before.Content != nil && before.Fault == nil &&
		(now.Content == nil || (now.Fault != nil && now.Fault.Code == problem.FileEmpty))
}

// approve lets project entries run that were there when the workspace was
// opened or trusted, or that the user has just written here.
func (p *Panel) approve(previous *plan.Plan, vouched []change.Write) {
	if p.plan.Trust.Basis == plan.Unreadable &&
		p.plan.Workspace == previous.Workspace { // mending trust.json is no new decision
		return
	}
	before, now := previous.ProjectConfig, p.plan.ProjectConfig
	opened := p.approvedIn != now.Path
	if opened || p.approved == nil {
		p.approved, p.approvedIn = map[string]bool{}, now.Path
	}
	isOwn := slices.ContainsFunc(vouched, func(write change.Write) bool {
		return safefile.Same(write.Before, before.Content) && safefile.Same(write.After, now.Content)
	})
	if !opened && (!isOwn || before.Fault != nil) { // a repair vouches for nothing in the file
		return
	}
	unapproved := map[string]bool{} // names and launches: renaming or mending a waiting entry does not release it
	for _, server := range previous.Servers {
		if launch := fingerprint(server.Launch); !opened && server.Scope == plan.Project && !p.approved[launch] {
			unapproved[launch], unapproved[server.Name] = true, true
		}
	}
	for _, server := range p.plan.Servers {
		if launch := fingerprint(
			server.Launch,
		); server.Scope == plan.Project && !unapproved[launch] &&
			!unapproved[server.Name] {
			p.approved[launch] = true
		}
	}
}

// reconcile gives each server a link, and starts or stops only those whose launch has changed.
func (p *Panel) reconcile(changedBy author) {
	links := make(map[string]*link, len(p.plan.Servers))
	var added []*link
	for _, server := range p.plan.Servers {
		l := p.links[server.ID()]
		if l == nil || l.server.Source != server.Source {
			l = &link{
				log:          &logring.Ring{},
				recollection: &recollection{path: lastseen.Path(p.site.store.Dir, server.Source, server.Name)},
			}
			added = append(added, l)
		}
		if !reflect.DeepEqual(l.server, server) {
			l.server = server
			l.touch()
			p.secrets.AddFound(slices.Concat(redact.InEntry(server.Entry), redact.InEntry(server.Override)))
		}
		links[server.ID()] = l
	}
	for id, l := range p.links {
		if links[id] != l {
			p.stop(l)
		}
	}
	p.links = links
	p.recall(added)
	for _, server := range p.plan.Servers {
		p.steer(links[server.ID()], changedBy)
	}
}
