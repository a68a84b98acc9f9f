package edit

import (
	"slices"

	"patchbay/backend/oauth"
	"patchbay/backend/plan"
)

// Pi keeps one sign-in for each name and URL, whichever file defines the server. So a global server and a project's
// replacement can share one, as can two projects, and a sign-in is left behind when its server's URL changes.

// SignIns are the stored sign-ins that have to do with one server.
type SignIns struct {
	Own        []oauth.Slot // what the server uses, unless that is shared
	SharedWith *plan.Server // another server that uses the same sign-in
	Earlier    []oauth.Slot // for its name at other URLs, and used by nothing
}

// SignInsOf returns the sign-ins that renaming or removing a server bears on.
func (p Plans) SignInsOf(server plan.Server) SignIns {
	var found SignIns
	others := p.otherServers(server)
	for _, slot := range p.signedIn() {
		other := userOf(slot, others)
		isOwn := server.UsesOAuth() && slot.Serves(server.Name, server.URL)
		switch {
		case isOwn && other != nil:
			found.SharedWith = other
		case isOwn:
			found.Own = append(found.Own, slot)
		case other == nil && slot.IsNamed(server.Name):
			found.Earlier = append(found.Earlier, slot)
		}
	}
	return found
}

// UnusedSignIns returns the sign-ins that no server uses in any known workspace.
// While a file that might define such a server is not loaded, that cannot be said of any.
func (p Plans) UnusedSignIns() []oauth.Slot {
	isBroken := func(there *plan.Plan) bool { return there.Config.Fault != nil || there.ProjectConfig.Fault != nil }
	stored := p.signedIn()
	if stored == nil || IgnoredNote(p.Current) != "" || slices.ContainsFunc(p.withCurrent(), isBroken) {
		return nil
	}
	servers := p.servers()
	return slices.DeleteFunc(stored, func(slot oauth.Slot) bool { return userOf(slot, servers) != nil })
}

// AbandonedSignIns returns the sign-ins that a server used before a change, and that none uses after it.
func (e Effects) AbandonedSignIns() []oauth.Slot {
	unused := e.After.UnusedSignIns()
	if len(unused) == 0 {
		return nil
	}
	before := e.Before.servers()
	return slices.DeleteFunc(unused, func(slot oauth.Slot) bool { return userOf(slot, before) == nil })
}

func (p Plans) signedIn() []oauth.Slot {
	return oauth.SignedIn(p.Current.Agent, p.Current.Credentials.Loaded())
}

func (p Plans) withCurrent() []*plan.Plan { return slices.Concat([]*plan.Plan{p.Current}, p.Known) }

// servers returns the servers of every known workspace, and the global ones even if each workspace replaces them.
func (p Plans) servers() []plan.Server {
	all := slices.Clone(p.Current.Global().Servers)
	for _, there := range p.withCurrent() {
		for _, server := range there.Servers {
			if server.Scope != plan.Global {
				all = append(all, server)
			}
		}
	}
	return all
}

// otherServers is servers without one.
func (p Plans) otherServers(apart plan.Server) []plan.Server {
	isIt := func(server plan.Server) bool { return server.Source == apart.Source && server.Name == apart.Name }
	return slices.DeleteFunc(p.servers(), isIt)
}

// userOf returns one of some servers that a slot serves, or nil. A disabled server counts, and so does an invalid
// entry of the slot's name, whose URL is not known.
func userOf(slot oauth.Slot, servers []plan.Server) *plan.Server {
	for i := range servers {
		server := &servers[i]
		mayUse := server.Fault != nil && slot.IsNamed(server.Name)
		if mayUse || (server.UsesOAuth() && slot.Serves(server.Name, server.URL)) {
			return server
		}
	}
	return nil
}

// signInAfterRename returns how a sign-in follows a rename, or nil if it must not: it would be taken from another
// server, or replace another's under the new name. A copy is no way out, since a refresh token works only once.
func (p Plans) signInAfterRename(server plan.Server, name string) *SignIn {
	if !server.UsesOAuth() || p.SignInsOf(server).SharedWith != nil {
		return nil
	}
	destination := oauth.SlotOf(p.Current.Agent, name, server.URL)
	isTaken := destination.In(p.Current.Credentials.Loaded()).AccessToken() != ""
	if isTaken && userOf(destination, p.otherServers(server)) != nil {
		return nil
	}
	return &SignIn{URL: server.URL, Name: server.Name, NewName: name}
}
