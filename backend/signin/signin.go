// Package signin takes the user through signing in to a server, and out of it, for Pi too.
package signin

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/desktop"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Limit is how long a sign-in waits for the user.
const Limit = 300 * time.Second

const task = "sign-in"

// Needs are the parts of the core that signing in uses.
type Needs struct {
	Tasks interface {
		Begin(name string) (ctx context.Context, end func())
		Cancel(name string)
	}
	Spec        func(id string) (*status.Server, conn.Spec, error)
	Reread      func() *plan.Plan
	Exclusively func(work func(context.Context, *plan.Plan) error) error
	Show        func(revise func(*view.Activity))
	Mask        present.Mask
	Note        func(summary string) // puts a change that cannot be undone into the history
}

// SignIns runs one sign-in at a time. The window binds all of its methods.
type SignIns struct {
	needs   Needs
	pending atomic.Pointer[attempt]
}

// An attempt is the sign-in under way.
type attempt struct {
	flow atomic.Pointer[oauth.SignIn] // nil until the page is known
}

// New returns the feature, with no sign-in under way.
func New(needs Needs) *SignIns { return &SignIns{needs: needs} }

// Run signs in through the browser, and returns when that is over.
func (s *SignIns) Run(id string) (view.Done, error) {
	return Login(s, id, Limit, func(link string) {
		if err := desktop.OpenURL(link); err != nil {
			fault := s.needs.Mask.Problem(problem.From(err).Try("Copy the link into a browser yourself."))
			s.revise(s.pending.Load(), func(shown *view.SignIn) { shown.Problem = fault })
		}
	})
}

// Login signs in, calling visit with the page that the user must open.
// It is no method, since the window cannot bind one that takes a function.
func Login(s *SignIns, id string, limit time.Duration, visit func(link string)) (view.Done, error) {
	ctx, end := s.needs.Tasks.Begin(task)
	defer end()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	server, spec, err := s.needs.Spec(id)
	if err != nil {
		return view.Done{}, err
	}
	if err := checkOAuth(server.Server); err != nil {
		return view.Done{}, err
	}
	own := s.begin(view.SignIn{CardID: id, EndsAt: time.Now().Add(limit).UnixMilli()})
	defer s.end(own)

	account, _ := spec.Credentials.(*oauth.Account)
	switch need, err := account.Need(ctx); {
	case err != nil:
		return view.Done{}, oauth.Explain(ctx, err)
	case need == oauth.Met:
		return view.Done{Message: fmt.Sprintf("%s needs no new sign-in.", server.Name)}, nil
	case need == oauth.NotOffered:
		return view.Done{Message: fmt.Sprintf("%s needs no sign-in, and offers none.", server.Name)}, nil
	}
	err = account.SignIn(ctx, func(flow *oauth.SignIn) {
		own.flow.Store(flow)
		s.revise(own, func(shown *view.SignIn) {
			shown.URL = flow.URL
			shown.Site = pi.ParseURL(flow.URL).Host()
			shown.Scopes = strings.Fields(redact.Inert(strings.Join(flow.Scopes, " ")))
		})
		visit(flow.URL)
	})
	s.needs.Reread()
	if err != nil {
		return view.Done{}, oauth.Explain(ctx, err)
	}
	return s.done("Signed in to " + server.Name + "."), nil
}

func (s *SignIns) done(summary string) view.Done {
	s.needs.Note(summary)
	return view.Done{Message: summary}
}

func checkOAuth(server plan.Server) error {
	if server.Provider != "" {
		return problem.New(problem.BadInput, "%s uses Pi's credential for %s.", server.Name, server.Provider).
			Try("Run /login %s in Pi.", server.Provider)
	}
	if !server.UsesOAuth() {
		return problem.New(problem.BadInput,
			"%s does not use OAuth; only HTTP servers without an Authorization header do.", server.Name)
	}
	return nil
}

func (s *SignIns) begin(shown view.SignIn) *attempt {
	own := &attempt{}
	s.pending.Store(own)
	s.needs.Show(func(activity *view.Activity) { activity.SignIn = &shown })
	return own
}

// revise changes what the window shows of an attempt, unless a later one has taken its place.
func (s *SignIns) revise(own *attempt, change func(*view.SignIn)) {
	s.needs.Show(func(activity *view.Activity) {
		if s.pending.Load() == own && activity.SignIn != nil {
			activity.SignIn = new(*activity.SignIn)
			change(activity.SignIn)
		}
	})
}

func (s *SignIns) end(own *attempt) {
	s.pending.CompareAndSwap(own, nil)
	s.needs.Show(func(activity *view.Activity) {
		if s.pending.Load() == nil {
			activity.SignIn = nil
		}
	})
}

// Paste finishes the sign-in with the address that a browser elsewhere ended on.
func (s *SignIns) Paste(redirected string) error {
	pending := s.pending.Load()
	if pending == nil || pending.flow.Load() == nil {
		return problem.New(problem.BadInput, "No sign-in is waiting.")
	}
	return pending.flow.Load().Deliver(redirected)
}

// Cancel ends the sign-in under way.
func (s *SignIns) Cancel() { s.needs.Tasks.Cancel(task) }

// SignOut deletes a server's credential, for Pi too.
func (s *SignIns) SignOut(id string) (view.Done, error) {
	var name string
	var wasSignedIn bool
	err := s.needs.Exclusively(func(ctx context.Context, current *plan.Plan) error {
		server, ok := current.Server(id)
		if !ok {
			return status.ErrGone
		}
		if err := checkOAuth(server); err != nil {
			return err
		}
		restore, err := status.SlotOf(current, server).Remove(ctx)
		name = server.Name
		wasSignedIn = restore != nil
		return err
	})
	switch {
	case err != nil:
		return view.Done{}, err
	case !wasSignedIn:
		return view.Done{Message: name + " had no sign-in."}, nil
	}
	return s.done("Signed out of " + name + "."), nil
}
