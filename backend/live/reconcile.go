package live

import (
	"reflect"
	"slices"
	"time"

	"patchbay/backend/change"
	"patchbay/backend/conn"
	"patchbay/backend/logring"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
	"patchbay/backend/status"
	"patchbay/backend/store"
)

// An author is who changed the files. What the user did in Patchbay takes effect at once.
type author int

const (
	byOthers author = iota
	byUser
)

// A reading is the result of one look at the files.
type reading struct {
	plan       *plan.Plan
	extensions status.Extensions
	store      store.Store
	isDemo     bool
	author     author
	written    change.Receipt // by the user, since the last reading
}

// publish makes a reading current, and starts or stops only the servers whose launch has changed.
// The caller holds Files.mu, so the plan cannot change under it.
func (c *Connections) publish(read reading) {
	previous := c.board.Snapshot()
	before, now := previous.Plan, read.plan
	changed := changedServers(before, now)
	hasNewSignIns := !safefile.Same(before.Credentials.Content, now.Credentials.Content)
	learnSecrets(c.secrets, now, changed, hasNewSignIns)

	isReady := isClosed(c.host.ready)
	hasNewProxy := isReady && c.host.followProxy(read)
	runDir := now.Workspace
	if c.unattended && !now.Trust.Trusted {
		runDir = read.store.EmptyFolder()
	}
	affectsAll := previous.Extensions.Handler != read.extensions.Handler || !haveSameSurroundings(before, now)

	var added []*entry
	c.board.update(func(snapshot *status.Snapshot) {
		snapshot.Plan = now
		snapshot.Demo = read.isDemo
		snapshot.Extensions = read.extensions
		snapshot.Ready = isReady
		if hasNewProxy {
			snapshot.Env = c.host.Env()
		}
		c.runDir = runDir
		c.approvals = c.approvals.After(before, now, read.written)
		if read.author == byOthers && (hasNewProxy || !haveSameConfig(before, now)) {
			c.lastSaved = time.Now()
		}
		added = c.replaceEntries(read)
		for i, e := range c.board.entries {
			if isOff(e.Server.Server) && !isOff(now.Servers[i]) && len(read.written) > 0 {
				e.paused = false // the user has switched it on, so they want it running
			}
			if affectsAll || changed[e.ID()] {
				e.revise(func(server *status.Server) { server.Server = now.Servers[i] })
			}
			c.align(e, read.author)
			if hasNewSignIns && e.UsesOAuth() {
				c.followSignIn(e, before)
			}
		}
	})
	c.loadTools(added)
}

// changedServers returns the IDs of the servers that are new or different.
func changedServers(before, now *plan.Plan) map[string]bool {
	known := make(map[string]*plan.Server, len(before.Servers))
	for i := range before.Servers {
		known[before.Servers[i].ID()] = &before.Servers[i]
	}
	changed := map[string]bool{}
	for i := range now.Servers {
		if server := &now.Servers[i]; !reflect.DeepEqual(known[server.ID()], server) {
			changed[server.ID()] = true
		}
	}
	return changed
}

func haveSameConfig(a, b *plan.Plan) bool {
	return safefile.Same(a.Config.Content, b.Config.Content) &&
		safefile.Same(a.ProjectConfig.Content, b.ProjectConfig.Content)
}

// haveSameSurroundings compares what bears on every card, apart from the entries themselves.
func haveSameSurroundings(a, b *plan.Plan) bool {
	return a.Workspace == b.Workspace &&
		a.Trust.Trusted == b.Trust.Trusted &&
		a.ConfigMode == b.ConfigMode &&
		safefile.Same(a.Settings.Content, b.Settings.Content) &&
		safefile.Same(a.ProjectSettings.Content, b.ProjectSettings.Content)
}

// learnSecrets makes a plan's secrets known to the masks, before anything of it can be shown.
func learnSecrets(secrets *redact.Redactor, now *plan.Plan, changed map[string]bool, hasNewSignIns bool) {
	for _, server := range now.Servers {
		if changed[server.ID()] {
			secrets.AddFound(slices.Concat(redact.InEntry(server.Entry), redact.InEntry(server.Override)))
		}
		if hasNewSignIns {
			secrets.Add(status.CredentialOf(now, server).Secrets()...)
		}
	}
}

// replaceEntries gives each of a plan's servers an entry, stops those that have left, and returns the new ones.
func (c *Connections) replaceEntries(read reading) (added []*entry) {
	entries := make([]*entry, len(read.plan.Servers))
	byID := make(map[string]*entry, len(entries))
	for i, server := range read.plan.Servers {
		e := c.board.byID[server.ID()]
		if e == nil || e.Source != server.Source {
			e = &entry{
				Server:   &status.Server{Server: server, Log: &logring.Ring{}},
				toolFile: newToolFile(read.store, server),
				commands: &conn.CommandCache{},
			}
			added = append(added, e)
		}
		entries[i] = e
		byID[server.ID()] = e
	}
	var left []*entry
	for _, e := range c.board.entries {
		if byID[e.ID()] != e {
			c.stop(e)
			left = append(left, e)
		}
	}
	c.carryOver(left, added, read)
	c.board.entries = entries
	c.board.byID = byID
	return added
}

// followSignIn restarts a server that was signed in to or out of, or whose store of sign-ins was mended.
func (c *Connections) followSignIn(e *entry, before *plan.Plan) {
	e.touch()
	current := c.board.now.Plan
	if e.Account == nil || e.Status.State == conn.Connecting || current.Credentials.Fault != nil {
		return
	}
	stored := status.CredentialOf(current, e.Server.Server)
	wasMended := e.Status.Problem != nil && e.Status.Problem.Code == problem.StoreUnreadable
	needsNewToken := !e.IsConnected() || stored.AccessToken() == ""
	// A server that anyone may connect to can offer more to those who have signed in.
	isNewSignIn := stored.AccessToken() != "" && status.CredentialOf(before, e.Server.Server).AccessToken() == ""
	if wasMended || isNewSignIn || (needsNewToken && e.Account.IsBehind(stored)) {
		c.stop(e)
		c.align(e, byUser)
	}
}
