package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
)

const refreshEarly = 30 * time.Second

var errSignInNeeded = problem.New(problem.SignInNeeded, "The server needs a sign-in.")

// A Keeper is what all accounts share.
type Keeper struct {
	HTTP     http.RoundTripper
	Secrets  *redact.Redactor
	Pi       *piprobe.Pi
	Document func(callbackID string) string // PiDocument

	refreshing sync.RWMutex // read-locked by each refresh
	closed     bool
	stepUps    sync.Map // Slot to stepUp
}

// A stepUp is a demand for more scope. One tool alone may make it, so it outlasts the connection that heard it.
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
	resolve  func(context.Context, pi.Pair) (string, error)

	mu        sync.Mutex
	asked     challenge
	lastToken string
}

// Account returns the account of the server with a name and a spec.
func (k *Keeper) Account(name string, spec conn.Spec) *Account {
	return &Account{keeper: k, slot: SlotOf(spec.Agent, name, spec.URL), settings: spec.OAuth, resolve: spec.Resolve}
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
	if expiry := stored.Expiry(); err == nil && !expiry.IsZero() && time.Until(expiry) <= refreshEarly &&
		stored.RefreshToken() != "" {
		_ = a.refresh(ctx, stored.AccessToken()) // the old token may do, and if not a 401 decides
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
	if stored, err := a.slot.Load(); err != nil || (stored.AccessToken() == token && stored.RefreshToken() == "") {
		return cmp.Or(err, error(errSignInNeeded))
	}
	return a.refresh(ctx, token)
}

// NeedsMoreScope reports whether the server has told any connection that the stored token falls short.
func (a *Account) NeedsMoreScope() bool { return a.challenge().needsMoreScope }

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

// refresh replaces a stale access token under Pi's lock, unless another process already has.
func (a *Account) refresh(ctx context.Context, stale string) error {
	a.keeper.refreshing.RLock()
	defer a.keeper.refreshing.RUnlock()
	if a.keeper.closed {
		return context.Canceled
	}
	release, err := a.slot.lockRefresh(ctx)
	if err != nil {
		return err
	}
	defer release()
	stored, err := a.slot.Load()
	if err != nil || stored.AccessToken() != stale {
		return err
	}
	d := storedDiscovery(stored)
	if a.settings.MetadataURL != "" || d.issuerURL == "" {
		d, err = a.discover(ctx, a.challenge())
	} else if d.server == nil { // the refresh token goes to its issuer, whichever the MCP server names now
		d, err = a.discoverServer(ctx, d)
	}
	if err != nil {
		return refreshFailed(err)
	}
	c, err := a.knownClient(ctx, d, stored.client(), defaultRedirect)
	if err != nil || c.id == "" || stored.RefreshToken() == "" {
		return cmp.Or(err, error(errSignInNeeded))
	}
	return a.redeem(context.WithoutCancel(ctx), d, c, stored)
}

func (a *Account) redeem(ctx context.Context, d discovery, c client, stored Credential) error {
	tokens, err := a.requestTokens(
		ctx,
		d,
		c,
		url.Values{"grant_type": {"refresh_token"}, "refresh_token": {stored.RefreshToken()}},
	)
	refused, _ := errors.AsType[*refusal](err)
	if err != nil && (refused == nil || (refused.code != "invalid_grant" && !refused.blamesClient())) {
		return refreshFailed(err)
	}
	saveErr := a.slot.insist(func(current Credential) {
		switch {
		case current.RefreshToken() != stored.RefreshToken(): // signed out, or in again, meanwhile
		case err == nil:
			current.setTokens(tokens, stored.Scope(), stored.RefreshToken())
		case refused.blamesClient():
			current.drop("tokens", "tokensExpireAt", "clientInformation", "discovery")
		default:
			current.drop("tokens", "tokensExpireAt")
		}
	})
	if saveErr == nil && err != nil {
		return problem.New(problem.SignInNeeded, "The sign-in has expired or was withdrawn.").Seen(refused.Evidence)
	}
	return saveErr
}

func refreshFailed(err error) error {
	cause := problem.From(err)
	return problem.New(problem.RefreshFailed, "The sign-in could not be renewed just now, and is kept.").
		Seen(cause.Cause + " " + cause.Evidence).Try("Patchbay keeps trying. Sign in again if it lasts.")
}
