package live

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/conn"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// Approvals say what a project's file may start. A checkout or a pull can change that file while the window is open,
// and what it brings must not run unseen. The value is immutable.
//
// The file starts a server in two ways: by defining it, and by switching on one that the user's own file has off.
// Each thing that it asks for has a standing, which lasts as long as the window.
type Approvals struct {
	file      string              // the project file that was last read under trust
	standings map[string]standing // by Key
}

type standing int

const (
	unknown  standing = iota
	approved          // it may run
	dormant           // it was approved, and then switched off; only the user may switch it on again
	waiting           // it came from outside; only Approve releases it, whatever is renamed, undone or reopened
)

// fingerprint identifies what a server starts or reaches.
func fingerprint(launch pi.Launch) string { return fmt.Sprintf("%#v", launch) }

// Key identifies what the open project's file asks for a server. It changes whenever that does.
func (a Approvals) Key(server plan.Server) string {
	asked := fingerprint(server.Launch)
	if server.Scope != plan.Project {
		asked = server.ID() // the launch is the user's own
	} else if server.Fault != nil {
		asked = jsonedit.Compact(server.Entry) // it has no launch yet
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(a.file+"\x00"+asked)))
}

// Hold returns why a server may not start yet, or NoHold.
func (a Approvals) Hold(current *plan.Plan, server plan.Server) view.Hold {
	switch {
	case a.lacks(server):
		return view.HeldForApproval
	case !current.Trust.Trusted && conn.NeedsWorkspace(current.Agent, server.Launch):
		return view.HeldForTrust
	}
	return view.NoHold
}

func (a Approvals) lacks(server plan.Server) bool {
	if !comesFromProject(server) {
		return false
	}
	standing := a.standings[a.Key(server)]
	return standing != approved && standing != dormant
}

// comesFromProject reports whether a server would not run but for the project's file.
func comesFromProject(server plan.Server) bool {
	isOffGlobally := jsonedit.AsObject(server.Entry).Get("enabled") == false
	return server.Scope == plan.Project || (isSwitchedOnByOverride(server) && isOffGlobally)
}

func isSwitchedOnByOverride(server plan.Server) bool { return server.Override.Get("enabled") == true }

func isOff(server plan.Server) bool { return server.Fault == nil && !server.Enabled }

func (a Approvals) with(keys []string, standing standing) Approvals {
	next := a.copyFor(a.file)
	for _, key := range keys {
		next.standings[key] = standing
	}
	return next
}

func (a Approvals) copyFor(file string) Approvals {
	next := Approvals{file: file, standings: map[string]standing{}}
	maps.Copy(next.standings, a.standings)
	return next
}

// After returns the approvals once one plan has followed another, given the writes that the user made in between.
// Opening a trusted workspace, or trusting it for the first time, approves what it holds. An edit made here approves
// what it wrote. Neither releases what is already waiting.
func (a Approvals) After(before, now *plan.Plan, written change.Receipt) Approvals {
	if !now.Trust.Trusted {
		return a // kept, so that trust which goes and comes back does not count as a first time
	}
	next := a.copyFor(now.ProjectConfig.Path)
	isOpening := a.file != next.file
	isOwnEdit := isOwnEdit(written, before.ProjectConfig, now.ProjectConfig)
	waitingNames := map[string]bool{} // mending a waiting entry changes its key, but not its name
	for _, server := range before.Servers {
		waitingNames[server.Name] = waitingNames[server.Name] || a.lacks(server)
	}

	isOn := map[string]bool{} // by key, which copies of one entry share
	for _, server := range now.Servers {
		if server.Scope != plan.Project && !isSwitchedOnByOverride(server) {
			continue
		}
		key := next.Key(server)
		isOn[key] = isOn[key] || !isOff(server)
		standing := next.standings[key]
		switch {
		case standing == approved || standing == waiting:
		case isOpening || (isOwnEdit && !waitingNames[server.Name]):
			next.standings[key] = approved
		case standing == dormant && isOff(server):
		case comesFromProject(server):
			next.standings[key] = waiting
		}
	}

	// A file that is missing may be in the middle of a save, so what that switches off stays approved.
	if now.ProjectConfig.Content == nil && !isOwnEdit {
		return next
	}
	for _, server := range now.Servers {
		if !isOff(server) {
			continue
		}
		if key := next.Key(server); !isOn[key] && next.standings[key] == approved {
			next.standings[key] = dormant
		}
	}
	return next
}

// isOwnEdit reports whether one of the user's writes is all that has happened to a file. The repair of a broken file
// does not count, since the user has not seen its entries.
func isOwnEdit(written change.Receipt, before, now plan.File) bool {
	explains := func(write change.Write) bool {
		return safefile.Same(write.Before, before.Content) && safefile.Same(write.After, now.Content)
	}
	return before.Fault == nil && slices.ContainsFunc(written, explains)
}
