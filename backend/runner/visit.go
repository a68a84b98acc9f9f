package runner

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

var (
	errNotConnected = problem.New(problem.Waiting, "The server is not connected.").Try("Restart it first.")
	errCancelled    = problem.New(problem.Cancelled, "It was cancelled before anything was sent.")
)

// A visit is the workbench's stay on one server.
type visit struct {
	id        string
	withInput bool
	life      context.Context
	leave     context.CancelFunc

	opening chan struct{} // holds a value while someone opens or asks the connection of its own
	own     atomic.Pointer[ownConnection]
	used    *conn.Session // the last to get a request; visits.mu guards it
}

// visits keeps track of where the workbench is, and of what it holds there.
//
// A server keeps what a call opened, such as a browser or a lock, for as long as its session lasts, and Pi's copy
// of the server may need the same thing. Nothing in the protocol releases it, so the session is ended.
type visits struct {
	board       Board
	connections Connections
	tasks       Tasks

	mu  sync.Mutex // nothing else is called under it
	now *visit
}

// current returns the visit under way. Where there is none, its ID names no server.
func (s *visits) current() *visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.now, &visit{life: context.Background(), leave: func() {}})
}

func (s *visits) moveTo(id string, withInput bool) {
	next := &visit{id: id, withInput: withInput, opening: make(chan struct{}, 1)}
	next.life, next.leave = context.WithCancel(s.tasks.Life())
	if server, err := s.board.Server(id); err == nil {
		context.AfterFunc(next.life, server.Log.KeepWhole())
	}
	s.mu.Lock()
	last := s.now
	s.now = next
	s.mu.Unlock()
	if last != nil {
		last.leave()
		s.release(last)
	}
	s.publish()
}

// release ends the session that got the user's requests. The card's is replaced by a fresh one.
func (s *visits) release(v *visit) {
	s.mu.Lock()
	used := v.used
	v.used = nil
	s.mu.Unlock()
	switch {
	case used == nil:
	case v.withInput:
		used.Close()
	default:
		s.connections.Renew(v.id, used)
	}
	s.publish()
}

// hold notes that a session is about to get a request. It fails if the workbench has moved on, and so would never
// release it.
func (s *visits) hold(v *visit, server *status.Server, session *conn.Session) error {
	keepsNothing := server.IsHTTP() && session.Info.Protocol == pi.StatelessProtocol
	s.mu.Lock()
	hasLeft := s.now != v
	isNew := !hasLeft && !keepsNothing && v.used != session
	if isNew {
		v.used = session
	}
	s.mu.Unlock()
	if hasLeft {
		return errCancelled
	}
	if isNew {
		s.publish()
		go func() {
			<-session.Done()
			s.publish()
		}()
	}
	return nil
}

func (s *visits) publish() {
	s.board.Show(func(activity *view.Activity) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if v := s.now; v != nil {
			activity.Workbench = view.Workbench{CardID: v.id, Held: v.used != nil && !hasEnded(v.used)}
		}
	})
}

func hasEnded(session *conn.Session) bool {
	select {
	case <-session.Done():
		return true
	default:
		return false
	}
}

// session returns the connection for a visit's requests. It waits for a server that is starting.
func (s *visits) session(ctx context.Context, v *visit) (*status.Server, *conn.Session, error) {
	server, err := s.connections.Settled(ctx, v.id)
	switch {
	case ctx.Err() != nil:
		return nil, nil, errCancelled
	case err != nil:
		return nil, nil, err
	case server.Status.Session == nil:
		return nil, nil, whyNotConnected(server)
	case !v.withInput:
		return server, server.Status.Session, nil
	}
	own, err := s.ownConnection(ctx, v, server)
	if err != nil {
		return nil, nil, err
	}
	return server, own.Session, nil
}

func whyNotConnected(server *status.Server) error {
	if server.Fault == nil && !server.Enabled {
		return problem.New(problem.BadInput, "%s is disabled.", server.Name)
	}
	return cmp.Or(server.Fault, server.Status.Problem, errNotConnected)
}

// tools returns what a visit's server offers, or what it was last seen to offer. It does not wait.
func (s *visits) tools(v *visit) []pi.Tool {
	if own := v.own.Load(); own != nil {
		return *own.tools.Load()
	}
	if server, err := s.board.Server(v.id); err == nil {
		return server.Tools()
	}
	return nil
}
