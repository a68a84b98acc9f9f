// Package status holds the values that the live core publishes. Nobody changes one once it is published.
package status

import (
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/lastseen"
	"patchbay/backend/logring"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

// ErrGone is the answer about a server that has left the files.
var ErrGone = problem.New(problem.NotFound, "That server is no longer configured.")

// ErrNeedsWorkspace is why a server waits for trust.
var ErrNeedsWorkspace = problem.New(problem.Waiting,
	"Its command or folder is relative to the workspace, so it waits until one is trusted.")

// A Snapshot is all that Patchbay knows at one revision.
type Snapshot struct {
	Revision int
	Ready    bool // Env is final
	Demo     bool
	Env      proc.Env // what servers get

	Plan       *plan.Plan
	Servers    []*Server // one for each of the plan's, in its order
	Extensions Extensions
	Remembered store.State
	ShellFault *problem.Problem // why the login shell gave no environment
}

// Server returns the server with an ID.
func (s Snapshot) Server(id string) (*Server, error) {
	for _, server := range s.Servers {
		if server.ID() == id {
			return server, nil
		}
	}
	return nil, ErrGone
}

// Extensions is what is known of Pi's extensions in the open workspace.
type Extensions struct {
	piprobe.Extensions
	Asked   bool
	Fault   *problem.Problem // why Pi gave no answer
	Handler string           // the extension that reads mcp.json in Pi's stead

	// The user, or the trusted project, has extensions whose servers are not known.
	OwnUnasked, ProjectUnasked bool
}

// A Server is one entry of the plan, with what running it has shown. Any change makes a new one with a new Stamp.
type Server struct {
	plan.Server
	Stamp int

	Status  conn.Status
	Log     *logring.Ring
	Account *oauth.Account  // that its connection uses, if it signs in
	Ended   <-chan struct{} // closed once its connection has stopped; nil if none was started

	// RestedAt is when the window stopped it for want of the focus. Until it has woken, Status has no session.
	RestedAt time.Time

	Hold        view.Hold // why it is not started, if it is enabled
	Barrier     view.Hold // what forbids any connection to it, enabled or not: approval or trust
	LastStarted any       // the entry that last ran, to show a change against

	Memory  lastseen.Memory
	Changes map[string]lastseen.Change // since the user last looked
}

// IsConnected reports whether the server answers now.
func (s *Server) IsConnected() bool { return s.Status.State == conn.Connected }

// Tools returns the live list, or failing that the one last seen.
func (s *Server) Tools() []pi.Tool {
	if s.IsConnected() {
		return s.Status.Tools
	}
	return s.Memory.Tools
}

// SlotOf returns the place of a server's sign-in.
func SlotOf(current *plan.Plan, server plan.Server) oauth.Slot {
	return oauth.SlotOf(current.Agent, server.Name, server.URL)
}

// CredentialOf returns what the store holds for a server, which is empty unless it uses OAuth.
func CredentialOf(current *plan.Plan, server plan.Server) oauth.Credential {
	if !server.UsesOAuth() || current.Credentials.Loaded().Len() == 0 {
		return oauth.Credential{}
	}
	return SlotOf(current, server).In(current.Credentials.Loaded())
}
