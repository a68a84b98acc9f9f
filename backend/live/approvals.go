package live

import (
	"fmt"
	"maps"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// Approvals are the launches in a project's file that the user has let run. A checkout or a pull can
// change that file while the window is open, and what it brings must not run unseen. The value is immutable.
type Approvals struct {
	file     string
	launches map[string]bool
}

// fingerprint identifies what a server starts or reaches.
func fingerprint(launch pi.Launch) string { return fmt.Sprintf("%#v", launch) }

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
	return server.Scope == plan.Project && !a.launches[fingerprint(server.Launch)]
}

// With returns the approvals after the user has let some servers run.
func (a Approvals) With(servers ...plan.Server) Approvals {
	launches := map[string]bool{}
	maps.Copy(launches, a.launches)
	for _, server := range servers {
		if server.Scope == plan.Project {
			launches[fingerprint(server.Launch)] = true
		}
	}
	return Approvals{file: a.file, launches: launches}
}

// After returns the approvals once one plan has followed another, given the writes that the user made in between.
// Opening or trusting a workspace approves all that it holds, and an edit made here approves what it wrote.
func (a Approvals) After(before, now *plan.Plan, written change.Receipt) Approvals {
	switch {
	case now.Trust.Basis == plan.Unreadable && now.Workspace == before.Workspace:
		return a // kept, so that mending trust.json does not count as trusting the workspace afresh
	case a.file != now.ProjectConfig.Path:
		return Approvals{file: now.ProjectConfig.Path}.With(now.Servers...)
	case before.ProjectConfig.Fault != nil:
		return a // repairing a broken file approves nothing, since the user has not seen its entries
	case !explains(written, before.ProjectConfig, now.ProjectConfig):
		return a
	}
	// An entry that was waiting still waits after it is renamed (same launch) or mended (same name).
	waitingNames, waitingLaunches := map[string]bool{}, map[string]bool{}
	for _, server := range before.Servers {
		if a.lacks(server) {
			waitingNames[server.Name] = true
			waitingLaunches[fingerprint(server.Launch)] = true
		}
	}
	wasWaiting := func(server plan.Server) bool {
		return waitingNames[server.Name] || waitingLaunches[fingerprint(server.Launch)]
	}
	return a.With(slices.DeleteFunc(slices.Clone(now.Servers), wasWaiting)...)
}

// explains reports whether one of the writes is all that happened to a file.
func explains(written change.Receipt, before, now plan.File) bool {
	return slices.ContainsFunc(written, func(write change.Write) bool {
		return safefile.Same(write.Before, before.Content) && safefile.Same(write.After, now.Content)
	})
}
