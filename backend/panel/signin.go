package panel

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/desktop"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// SignInLimit is how long a sign-in waits for the user.
const SignInLimit = 300 * time.Second

const signInTask = "sign-in"

// SignIns signs in and out of servers that use OAuth.
type SignIns struct{ p *Panel }

// SignIns returns that facet.
func (p *Panel) SignIns() *SignIns { return &SignIns{p} }

// A pendingSignIn is the one sign-in under way.
type pendingSignIn struct {
	shown view.SignIn
	flow  *oauth.SignIn
}

// Run signs in through the browser, and returns when that is over.
func (s *SignIns) Run(id string) (view.Done, error) {
	return s.p.Login(id, SignInLimit, func(link string) {
		if err := desktop.OpenURL(link); err != nil {
			s.p.update(func() {
				if pending := s.p.signIn; pending != nil {
					pending.shown.Problem = s.p.Explain(problem.From(err).Try("Copy the link into a browser yourself."))
				}
			})
		}
	})
}

// Login signs in, calling visit with the page that the user must open.
func (p *Panel) Login(id string, limit time.Duration, visit func(link string)) (view.Done, error) {
	ctx, end := p.begin(signInTask)
	defer end()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	l, spec, err := p.connectable(id)
	if err = cmp.Or(err, checkOAuth(l.server)); err != nil {
		return view.Done{}, err
	}
	pending := &pendingSignIn{shown: view.SignIn{CardID: id, EndsAt: time.Now().Add(limit).UnixMilli()}}
	p.update(func() { p.signIn = pending })
	defer p.update(func() {
		if p.signIn == pending {
			p.signIn = nil
		}
	})

	account := l.account // it knows what the server last asked for, such as more scope
	if l.status.State != conn.NeedsAuth || account == nil {
		account, _ = spec.Credentials.(*oauth.Account)
		status := conn.Check(ctx, spec)
		if status.State == conn.Connected && !account.NeedsMoreScope() {
			return view.Done{Message: fmt.Sprintf("%s needs no new sign-in.", l.server.Name)}, nil
		} else if status.State != conn.Connected && status.State != conn.NeedsAuth {
			return view.Done{}, oauth.Explain(ctx, status.Problem)
		}
	}
	err = account.SignIn(ctx, func(flow *oauth.SignIn) {
		p.update(func() {
			pending.flow, pending.shown.URL, pending.shown.Site = flow, flow.URL, pi.ParseURL(flow.URL).Host()
			pending.shown.Scopes = strings.Fields(redact.Inert(strings.Join(flow.Scopes, " ")))
		})
		visit(flow.URL)
	})
	p.Feed().Reread()
	return view.Done{Message: fmt.Sprintf("Signed in to %s.", l.server.Name)}, oauth.Explain(ctx, err)
}

func checkOAuth(server plan.Server) error {
	if server.Provider != "" {
		return problem.New(problem.BadInput, "%s uses Pi's credential for %s.", server.Name, server.Provider).
			Try("Run /login %s in Pi.", server.Provider)
	}
	if !server.UsesOAuth() {
		return problem.New(
			problem.BadInput,
			"%s does not use OAuth; only HTTP servers without an Authorization header do.",
			server.Name,
		)
	}
	return nil
}

// Paste finishes the sign-in with the address that a browser elsewhere ended on.
func (s *SignIns) Paste(redirected string) error {
	s.p.mu.Lock()
	defer s.p.mu.Unlock()
	if s.p.signIn == nil || s.p.signIn.flow == nil {
		return problem.New(problem.BadInput, "No sign-in is waiting.")
	}
	return s.p.signIn.flow.Deliver(redirected)
}

// Cancel ends the sign-in under way.
func (s *SignIns) Cancel() { s.p.cancel(signInTask) }

// SignOut deletes a server's credential, for Pi too.
func (s *SignIns) SignOut(id string) (view.Done, error) {
	current, unlock := s.p.lockFiles()
	defer unlock()
	server, ok := current.Server(id)
	if !ok {
		return view.Done{}, errGone
	}
	if err := checkOAuth(server); err != nil {
		return view.Done{}, err
	}
	restore, err := slotOf(current, server).Remove()
	s.p.reload(byUser)
	if restore == nil {
		return view.Done{Message: fmt.Sprintf("%s had no sign-in.", server.Name)}, err
	}
	return view.Done{Message: fmt.Sprintf("Signed out of %s.", server.Name)}, nil
}

func slotOf(current *plan.Plan, server plan.Server) oauth.Slot {
	return oauth.SlotOf(current.Agent, server.Name, server.URL)
}

// credentialOf returns what the store holds for a server, which is empty unless it uses OAuth.
func credentialOf(current *plan.Plan, server plan.Server) oauth.Credential {
	if !server.UsesOAuth() || current.Credentials.Loaded().Len() == 0 {
		return oauth.Credential{}
	}
	return slotOf(current, server).In(current.Credentials.Loaded())
}

func accountOf(credential oauth.Credential) *view.Account {
	account := &view.Account{
		SignedIn: credential.AccessToken() != "",
		Scopes:   strings.Fields(redact.Inert(credential.Scope())),
		Renews:   credential.RefreshToken() != "",
	}
	if !credential.Expiry().IsZero() {
		account.ExpiresAt = credential.Expiry().UnixMilli()
	}
	return account
}

// followSignIns restarts the servers that were signed in to or out of. The caller holds p.mu.
func (p *Panel) followSignIns() {
	for _, l := range p.links {
		if !l.server.UsesOAuth() {
			continue
		}
		l.touch()
		stored := credentialOf(p.plan, l.server)
		p.secrets.Add(stored.Secrets()...)
		if l.account == nil || l.status.State == conn.Connecting || p.plan.Credentials.Fault != nil {
			continue
		}
		mended := l.status.Problem != nil && l.status.Problem.Code == problem.StoreUnreadable
		if mended || (l.account.IsBehind(stored) && (l.status.State != conn.Connected || stored.AccessToken() == "")) {
			p.stop(l)
			p.steer(l, byUser)
		}
	}
}

// withSignInMoved makes a rename, and its undoing, take the server's sign-in along.
func (p *Panel) withSignInMoved(d deed, current *plan.Plan, server plan.Server, name string) deed {
	from, to := slotOf(current, server), oauth.SlotOf(current.Agent, name, server.URL)
	if !server.UsesOAuth() || from == to {
		return d
	}
	isEmpty := func(slot oauth.Slot) bool {
		stored, err := slot.Load()
		return err == nil && stored.Object == nil
	}
	var leftover oauth.Credential // of an earlier server with the new name
	adopted := false
	d.around = func(commit func() error) (err error) {
		if isEmpty(from) {
			adopted = !isEmpty(to)
			return commit()
		}
		leftover, err = from.Move(p.life, to, oauth.Credential{}, commit)
		return err
	}
	d.aroundUndo = func(commit func() error) error {
		if adopted || (isEmpty(to) && leftover.Object == nil) {
			return commit()
		}
		_, err := to.Move(p.life, from, leftover, commit)
		return err
	}
	return d
}

// withSignInRemoved makes a removal delete the server's sign-in, and its undoing restore it.
func withSignInRemoved(d deed, slot oauth.Slot) deed {
	var restore func() error
	d.around = func(commit func() error) (err error) {
		if restore, err = slot.Remove(); err == nil {
			if err = commit(); err != nil && restore != nil {
				_ = restore() // the first error is the one to report
			}
		}
		return err
	}
	d.aroundUndo = func(commit func() error) error {
		if err := commit(); err != nil || restore == nil {
			return err
		}
		return restore()
	}
	return d
}
