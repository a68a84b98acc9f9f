package oauth

import (
	"context"

	"patchbay/backend/conn"
)

// A Need is what a sign-in would do for a server.
type Need int

// The needs.
const (
	Useful     Need = iota // the server wants a sign-in, or offers one
	Met                    // it wants one, and takes the one that is stored
	NotOffered             // it works without one, and publishes no way to sign in
)

// Need connects to find out whether a sign-in would be of use.
//
// That a server connects settles nothing. It may list its tools for anyone and want a sign-in only for calls, or
// offer more to those who have one. Such a server also gives no sign of whether a stored token is still good. So
// a sign-in is useful there whenever the server publishes OAuth metadata.
func (a *Account) Need(ctx context.Context) (Need, error) {
	status := a.check(ctx, a)
	if status.State == conn.NeedsAuth {
		return Useful, nil
	}
	if status.State != conn.Connected {
		return Useful, status.Problem
	}
	current, err := a.credential()
	if err != nil || a.record.hasRefused(current) {
		return Useful, err
	}
	if current.AccessToken() != "" && a.check(ctx, nil).State != conn.Connected {
		return Met, nil
	}
	if a.publishesMetadata(ctx, a.record.challenge(current)) {
		return Useful, nil
	}
	return NotOffered, ctx.Err()
}

func (a *Account) check(ctx context.Context, credentials conn.Credentials) conn.Status {
	spec := a.spec
	spec.Credentials = credentials
	return conn.Check(ctx, spec)
}

// publishesMetadata also counts metadata that is unusable, so that the sign-in can say what is wrong with it.
// A site that answers every path with a web page or an error publishes none.
func (a *Account) publishesMetadata(ctx context.Context, asked challenge) bool {
	if resource, _ := a.discoverResource(ctx, asked); resource != nil || a.settings.MetadataURL != "" {
		return true
	}
	server, _, _ := a.web.firstDocument(ctx, metadataURLs(a.originAsIssuer()))
	return server.Text("authorization_endpoint") != ""
}
