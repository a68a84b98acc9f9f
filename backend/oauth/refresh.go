package oauth

import (
	"context"
	"errors"

	"patchbay/backend/problem"
)

// refresh replaces a stale access token under Pi's lock, unless another process already has.
func (a *Account) refresh(ctx context.Context, stale string) error {
	a.keeper.refreshing.RLock()
	defer a.keeper.refreshing.RUnlock()
	if a.keeper.closed {
		return context.Canceled
	}
	release, err := a.slot.LockRefresh(ctx)
	if err != nil {
		return err
	}
	defer release()
	stored, err := a.slot.Load()
	if err != nil || stored.AccessToken() != stale {
		return err
	}
	d, err := a.discoveryForRefresh(ctx, stored)
	if err != nil {
		return refreshFailed(err)
	}
	c, err := a.knownClient(ctx, d, stored.client(), defaultRedirect)
	if err != nil {
		return err
	}
	if c.id == "" || stored.RefreshToken() == "" {
		return errSignInNeeded
	}
	// A refresh token works once, so from here on nothing may cut the refresh short.
	return a.redeem(context.WithoutCancel(ctx), d, c, stored)
}

// discoveryForRefresh returns the authorization server that issued the stored tokens. A refresh token must go to
// that one, even if the MCP server now names another, so discovery starts afresh only where none is on record or
// the user has configured one.
func (a *Account) discoveryForRefresh(ctx context.Context, stored Credential) (discovery, error) {
	d := stored.discovery()
	switch {
	case a.settings.MetadataURL != "" || d.issuerURL == "":
		return a.discover(ctx, a.challenge())
	case d.server == nil:
		return a.discoverServer(ctx, d)
	}
	return d, nil
}

// redeem spends the stored refresh token, and stores the outcome. Only a definite refusal ends the sign-in.
func (a *Account) redeem(ctx context.Context, d discovery, c client, stored Credential) error {
	tokens, err := a.requestTokens(ctx, d, c, refreshGrant(stored.RefreshToken()))
	if err == nil {
		return a.slot.saveRefresh(stored, func(current Credential) {
			current.setTokens(tokens, stored.Scope(), stored.RefreshToken())
		})
	}
	refused, ok := errors.AsType[*refusal](err)
	if !ok || !refused.isFinal() {
		return refreshFailed(err)
	}
	err = a.slot.saveRefresh(stored, func(current Credential) {
		current.drop("tokens", "tokensExpireAt")
		if refused.blamesClient() {
			current.drop("clientInformation", "discovery")
		}
	})
	if err != nil {
		return err
	}
	return problem.New(problem.SignInNeeded, "The sign-in has expired or was withdrawn.").Seen(refused.Evidence)
}

func refreshFailed(err error) error {
	cause := problem.From(err)
	return problem.New(problem.RefreshFailed, "The sign-in could not be renewed just now, and is kept.").
		Seen(cause.Cause + " " + cause.Evidence).
		Try("Patchbay keeps trying. Sign in again if it lasts.")
}
