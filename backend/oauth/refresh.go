package oauth

import (
	"context"
	"errors"
	"time"

	"patchbay/backend/problem"
)

// saveRetryPause is the time between attempts to save a renewal.
const saveRetryPause = time.Second

// A renewal is the outcome of spending a refresh token.
type renewal struct {
	spent  string
	revise func(Credential)
	ended  error // why the sign-in is over, if the authorization server refused
}

// applyTo changes a credential, unless the user has signed out, or in again, since the token was spent.
func (r *renewal) applyTo(current Credential) {
	if current.RefreshToken() == r.spent {
		r.revise(current)
	}
}

// refresh replaces a stale access token under Pi's lock, unless another process already has.
func (a *Account) refresh(ctx context.Context, stale string) error {
	select {
	case a.record.refreshTurn <- struct{}{}:
		defer func() { <-a.record.refreshTurn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if a.record.unsavedRenewal() != nil {
		return a.whileUnsaved(stale)
	}
	return a.keeper.uninterrupted(func() error { return a.renewAndSave(ctx, stale) })
}

func (a *Account) renewAndSave(ctx context.Context, stale string) error {
	release, err := a.slot.LockRefresh(ctx)
	if err != nil {
		return a.postpone(err)
	}
	renewed, err := a.renew(ctx, stale)
	if renewed == nil {
		release()
		return err
	}
	a.save(renewed, release)
	return renewed.ended
}

// whileUnsaved is refresh while the last renewal still waits for the store. No further token is spent then.
func (a *Account) whileUnsaved(stale string) error {
	current, err := a.credential()
	if err != nil || current.AccessToken() != stale {
		return err
	}
	if warning, _ := a.Warning(); warning != nil {
		return warning
	}
	return errSignInNeeded
}

// renew spends the stored refresh token. It returns nil if it has not, or if nothing came of it.
func (a *Account) renew(ctx context.Context, stale string) (*renewal, error) {
	stored, err := a.slot.Load()
	if err != nil || stored.AccessToken() != stale {
		return nil, err
	}
	d, err := a.discoveryForRefresh(ctx, stored)
	if err != nil {
		return nil, refreshFailed(err)
	}
	c, err := a.knownClient(ctx, d, stored.client(), defaultRedirect)
	if err != nil {
		return nil, err
	}
	if c.id == "" || stored.RefreshToken() == "" {
		return nil, errSignInNeeded
	}
	// A refresh token works once. So it is spent only if its successor can be saved, and then nothing may interrupt.
	if err := a.slot.checkWritable(ctx); err != nil {
		return nil, a.postpone(err)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return a.redeem(context.WithoutCancel(ctx), d, c, stored)
}

// postpone explains a refresh that was not begun. If the store cannot be written, that is also a warning.
func (a *Account) postpone(err error) error {
	fault := problem.From(err)
	if fault.Code == problem.StoreLocked || errors.Is(err, context.Canceled) {
		return err
	}
	const cause = "The sign-in is due for renewal, which waits until Pi's sign-ins can be written."
	warning := problem.New(problem.RefreshFailed, cause).Seen(fault.Cause).Try("%s", storeRemedy(fault))
	a.record.warn(warning)
	return warning
}

// discoveryForRefresh returns the authorization server that issued the stored tokens. A refresh token must go to
// that one, even if the MCP server now names another, so discovery starts afresh only where none is on record or
// the user has configured one.
func (a *Account) discoveryForRefresh(ctx context.Context, stored Credential) (discovery, error) {
	d := stored.discovery()
	switch {
	case a.settings.MetadataURL != "" || d.issuerURL == "":
		return a.discover(ctx, a.record.challenge(stored))
	case d.server == nil:
		return a.discoverServer(ctx, d)
	}
	return d, nil
}

// redeem makes the refresh grant. Only a definite refusal ends the sign-in.
func (a *Account) redeem(ctx context.Context, d discovery, c client, stored Credential) (*renewal, error) {
	spent := stored.RefreshToken()
	tokens, err := a.requestTokens(ctx, d, c, refreshGrant(spent))
	if err == nil {
		grantedAt := time.Now()
		keep := func(current Credential) { current.setTokens(tokens, grantedAt, stored.Scope(), spent) }
		return &renewal{spent: spent, revise: keep}, nil
	}
	refused, ok := errors.AsType[*refusal](err)
	if !ok || !refused.isFinal() {
		return nil, refreshFailed(err)
	}
	signOut := func(current Credential) {
		current.drop("tokens", "tokensExpireAt")
		if refused.blamesClient() {
			current.drop("clientInformation", "discovery")
		}
	}
	ended := problem.New(problem.SignInNeeded, "The sign-in has expired or was withdrawn.").Seen(refused.Evidence)
	return &renewal{spent: spent, revise: signOut, ended: ended}, nil
}

// save stores a renewal, and then releases the refresh lock. If the store fails, the new tokens are used from memory
// while saving goes on in the background. The lock stays held meanwhile, so that Pi does not send the spent token.
func (a *Account) save(renewed *renewal, release func()) {
	err := a.slot.update(renewed.applyTo)
	if err == nil || renewed.ended != nil { // a refused token that stays stored is only refused again
		release()
		return
	}
	a.record.setUnsaved(renewed)
	a.record.warn(unsavedWarning(err))
	a.keeper.saving.Go(func() {
		defer release()
		if err := a.keepSaving(renewed); err != nil {
			a.keeper.noteLost(problem.New(problem.RefreshFailed, "A renewed sign-in could not be saved, and is lost.").
				Seen(problem.From(err).Cause).
				Try("Once the file can be written, sign in to %s again.", a.name))
		}
		a.record.setUnsaved(nil)
		a.record.warn(nil)
	})
}

// keepSaving tries until it succeeds, or until lastSaveGrace after the keeper is closed.
func (a *Account) keepSaving(renewed *renewal) error {
	for {
		time.Sleep(saveRetryPause)
		err := a.slot.update(renewed.applyTo)
		waited, isClosed := a.keeper.closedFor()
		if err == nil || (isClosed && waited > lastSaveGrace) {
			return err
		}
		a.record.warn(unsavedWarning(err))
	}
}

func unsavedWarning(err error) *problem.Problem {
	fault := problem.From(err)
	return problem.New(problem.RefreshFailed, "The sign-in was renewed but is not saved yet, so Pi cannot use it.").
		Seen(fault.Cause).
		Try("%s Quitting before then signs you out.", storeRemedy(fault))
}

func storeRemedy(fault *problem.Problem) string {
	switch fault.Code {
	case problem.DiskFull:
		return "Free some space; Patchbay keeps trying."
	case problem.FileReadOnly:
		return "Make the file and its folder writable; Patchbay keeps trying."
	}
	return "Patchbay keeps trying."
}

func refreshFailed(err error) error {
	cause := problem.From(err)
	return problem.New(problem.RefreshFailed, "The sign-in could not be renewed just now, and is kept.").
		Seen(cause.Cause + " " + cause.Evidence).
		Try("Patchbay keeps trying. Sign in again if it lasts.")
}
