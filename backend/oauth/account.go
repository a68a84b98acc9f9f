package oauth

import (
	"context"
	"net/http"
	"sync"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
)

// refreshEarly is how long before its expiry a token is refreshed, as in Pi.
const refreshEarly = 30 * time.Second

var errSignInNeeded = problem.New(problem.SignInNeeded, "The server needs a sign-in.")

// A Keeper is what all accounts share.
type Keeper struct {
	HTTP     http.RoundTripper
	Secrets  *redact.Redactor
	Pi       *piprobe.Pi
	Document func(callbackID string) string // PiDocument, but for the conformance suite

	refreshing sync.RWMutex // read-locked by each refresh
	closed     bool
	stepUps    sync.Map // Slot to stepUp
}

// A stepUp is a server's demand for more scope. It may come from a single tool, and a new
// connection would not hear it again, so it is kept for as long as the same token is stored.
type stepUp struct {
	token string // that fell short
	asked challenge
}

// Close waits for refreshes under way and allows no more. One abandoned midway would lose the grant.
func (k *Keeper) Close() {
	k.refreshing.Lock()
	defer k.refreshing.Unlock()
	k.closed = true
}

// An Account is one server's sign-in, as a connection uses it. It never opens a browser.
type Account struct {
	keeper   *Keeper
	slot     Slot
	settings pi.OAuth
	web      web
	resolve  func(context.Context, pi.Pair) (string, error)

	mu        sync.Mutex
	asked     challenge // with the server's last refusal
	lastToken string
}

// Account returns the account of the server with a name and a spec.
func (k *Keeper) Account(name string, spec conn.Spec) *Account {
	return &Account{
		keeper:   k,
		slot:     SlotOf(spec.Agent, name, spec.URL),
		settings: spec.OAuth,
		web:      web{k.HTTP},
		resolve:  spec.Resolve,
	}
}

// HasMissedSignIn reports whether a token was stored while the account was being refused.
func (a *Account) HasMissedSignIn() bool {
	stored, _ := a.slot.Load()
	return stored.AccessToken() != "" && a.IsBehind(stored)
}

// IsBehind reports whether a stored credential is not the one that the account last used.
func (a *Account) IsBehind(stored Credential) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return stored.AccessToken() != a.lastToken
}

// Token returns the stored access token, refreshed first if it is about to expire.
func (a *Account) Token(ctx context.Context) (string, error) {
	stored, err := a.slot.Load()
	if err == nil && stored.isDue() {
		_ = a.refresh(ctx, stored.AccessToken()) // if that fails the old token may still do, and a 401 decides
		stored, err = a.slot.Load()
	}
	a.keeper.Secrets.Add(stored.Secrets()...)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.lastToken = stored.AccessToken()
	return a.lastToken, err
}

// Rejected refreshes after the server has refused a token, or says that a sign-in is needed.
func (a *Account) Rejected(ctx context.Context, token, header string) error {
	asked := parseChallenge(header)
	a.mu.Lock()
	a.asked = asked
	a.mu.Unlock()
	if asked.needsMoreScope {
		a.keeper.stepUps.Store(a.slot, stepUp{token, asked})
		return problem.New(problem.SignInNeeded, "The server needs a new sign-in, with more permissions.").
			Seen(asked.scope)
	}
	stored, err := a.slot.Load()
	if err != nil {
		return err
	}
	if stored.AccessToken() == token && stored.RefreshToken() == "" {
		return errSignInNeeded
	}
	return a.refresh(ctx, token)
}

// NeedsMoreScope reports whether the server has told any connection that the stored token falls short.
func (a *Account) NeedsMoreScope() bool { return a.challenge().needsMoreScope }

// challenge returns what a sign-in must satisfy: an open demand for more scope, else this account's last refusal.
func (a *Account) challenge() challenge {
	heard, _ := a.keeper.stepUps.Load(a.slot)
	if demand, ok := heard.(stepUp); ok {
		if stored, _ := a.slot.Load(); stored.AccessToken() == demand.token {
			return demand.asked
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.asked
}
