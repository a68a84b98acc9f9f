package oauth

import (
	"context"
	"sync"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// refreshEarly is how long before its expiry a token is refreshed, as in Pi.
const refreshEarly = 30 * time.Second

var errSignInNeeded = problem.New(problem.SignInNeeded, "The server needs a sign-in.")

// An Account is one server's sign-in, as a connection uses it. It never opens a browser.
type Account struct {
	keeper   *Keeper
	name     string
	slot     Slot
	record   *record
	settings pi.OAuth
	spec     conn.Spec
	web      web

	mu        sync.Mutex
	lastToken string
}

// Account returns the account of the server with a name and a spec.
func (k *Keeper) Account(name string, spec conn.Spec) *Account {
	slot := SlotOf(spec.Agent, name, spec.URL)
	return &Account{
		keeper:   k,
		name:     name,
		slot:     slot,
		record:   k.recordOf(slot),
		settings: spec.OAuth,
		spec:     spec,
		web:      web{spec.HTTP},
	}
}

// credential returns the stored credential, with a renewal applied that the store has not taken yet.
func (a *Account) credential() (Credential, error) {
	unsaved := a.record.unsavedRenewal() // first, since it is dropped only once it is stored
	current, err := a.slot.Load()
	if err == nil && unsaved != nil {
		current = Credential{current.Clone()}
		unsaved.applyTo(current)
	}
	return current, err
}

// HasMissedSignIn reports whether a token was stored while the account was being refused.
func (a *Account) HasMissedSignIn() bool {
	current, _ := a.credential()
	return current.AccessToken() != "" && a.IsBehind(current)
}

// IsBehind reports whether a stored credential is not the one that the account last used.
func (a *Account) IsBehind(stored Credential) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return stored.AccessToken() != a.lastToken
}

// Token returns the access token, refreshed first if it is about to expire.
func (a *Account) Token(ctx context.Context) (string, error) {
	current, err := a.credential()
	if err == nil && current.isDue() {
		_ = a.refresh(ctx, current.AccessToken()) // if that fails the old token may still do, and a 401 decides
		current, err = a.credential()
	}
	if !current.isDue() && a.record.unsavedRenewal() == nil {
		a.record.warn(nil) // nothing waits for the store
	}
	a.keeper.Secrets.Add(current.Secrets()...)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.lastToken = current.AccessToken()
	return a.lastToken, err
}

// Rejected refreshes after the server has refused a token, or says that a sign-in is needed.
func (a *Account) Rejected(ctx context.Context, token, header string) error {
	asked := parseChallenge(header)
	a.record.noteRefusal(token, asked)
	if asked.needsMoreScope {
		return problem.New(problem.SignInNeeded, "The server needs a new sign-in, with more permissions.").
			Seen(asked.scope)
	}
	current, err := a.credential()
	if err != nil {
		return err
	}
	if current.AccessToken() == token && current.RefreshToken() == "" {
		return errSignInNeeded
	}
	return a.refresh(ctx, token)
}

// Warning says when the sign-in still works, but its renewal waits for a store that cannot be written.
func (a *Account) Warning() (current *problem.Problem, changed <-chan struct{}) {
	return a.record.currentWarning()
}
