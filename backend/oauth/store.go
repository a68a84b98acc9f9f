// Package oauth signs in to MCP servers and keeps the tokens in Pi's mcp-auth.json,
// so that one sign-in serves both programs.
package oauth

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"time"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
)

// A Slot is the place of one server's credential in the store.
type Slot struct {
	agent pi.Agent
	key   string
	url   string // normalised; also the key that older versions of Pi used
}

// SlotOf returns the slot of a server. It is tied to the URL, so an edited URL starts signed out.
func SlotOf(agent pi.Agent, name, serverURL string) Slot {
	url := pi.NormalURL(serverURL)
	return Slot{agent, pi.Namespace(name) + "|" + url, url}
}

// A Credential is a slot's content. Fields that Patchbay does not know stay in it.
type Credential struct{ *jsonedit.Object }

// AccessToken returns the token, or "" when signed out.
func (c Credential) AccessToken() string { return c.Object.Object("tokens").Text("access_token") }

// RefreshToken returns the refresh token, or "".
func (c Credential) RefreshToken() string { return c.Object.Object("tokens").Text("refresh_token") }

// Scope returns the scopes granted, separated by spaces.
func (c Credential) Scope() string { return c.Object.Object("tokens").Text("scope") }

// Expiry returns when the access token expires, or the zero time.
func (c Credential) Expiry() time.Time {
	if milliseconds, ok := c.Number("tokensExpireAt"); ok {
		return time.UnixMilli(int64(milliseconds))
	}
	return time.Time{}
}

// Secrets returns what must never be shown.
func (c Credential) Secrets() []string {
	return []string{
		c.AccessToken(),
		c.RefreshToken(),
		c.Object.Object("tokens").Text("id_token"),
		c.client().Text("client_secret"),
		c.Text("codeVerifier"),
	}
}

func (c Credential) client() *jsonedit.Object { return c.Object.Object("clientInformation") }

func (c Credential) drop(keys ...string) {
	for _, key := range keys {
		c.Delete(key)
	}
}

// In returns the slot's credential in a store's content, which is empty if it was made for another URL.
func (s Slot) In(store *jsonedit.Object) Credential {
	if stored := store.Object(s.keyIn(store)); stored.Text("serverUrl") == s.url {
		return Credential{stored}
	}
	return Credential{}
}

func (s Slot) keyIn(store *jsonedit.Object) string {
	if store.Object(s.key) == nil && store.Object(s.url) != nil {
		return s.url
	}
	return s.key
}

// Load reads the credential. One under the older key is taken over, as Pi does.
func (s Slot) Load() (Credential, error) {
	content, err := safefile.ReadJSON(s.agent.Credentials())
	if err != nil {
		return Credential{}, s.storeProblem(err)
	}
	_, store, err := pi.CredentialsFormat.Open(content)
	if err == nil && s.keyIn(store) != s.key {
		err = s.edit(func(document *jsonedit.Document) {
			store = document.Object()
			s.moveIn(document, s)
		})
	}
	return s.In(store), s.storeProblem(err)
}

func (s Slot) update(revise func(Credential)) error {
	return s.edit(func(document *jsonedit.Document) {
		s.moveIn(document, s)
		before := s.In(document.Object())
		credential := Credential{before.Clone().Set("serverUrl", s.url)}
		if revise(credential); before.Object != nil || credential.Len() > 1 {
			document.Set(credential.Object, s.key)
		}
	})
}

// insist is update for the outcome of a refresh. The old token is spent, so the new one is worth a long wait for the lock.
func (s Slot) insist(revise func(Credential)) error {
	for deadline := time.Now().Add(2 * time.Minute); ; {
		err := s.update(revise) // waits before it fails in either way
		if (!problem.Is(err, problem.StoreLocked) && !problem.Is(err, problem.EditConflict)) ||
			time.Now().After(deadline) {
			return err
		}
	}
}

func (s Slot) moveIn(document *jsonedit.Document, to Slot) {
	if store := document.Object(); store.Has(s.keyIn(store)) && s.keyIn(store) != to.key {
		document.Delete(to.key)
		document.Rename(to.key, s.keyIn(store))
	}
}

// Remove deletes the credential, and returns a function that puts it back; nil if there was none.
func (s Slot) Remove() (restore func() error, err error) {
	var removed *jsonedit.Object
	err = s.edit(func(document *jsonedit.Document) {
		key := s.keyIn(document.Object())
		removed = document.Object(key)
		document.Delete(key)
	})
	if err != nil || removed == nil {
		return nil, err
	}
	return func() error {
		return s.edit(func(document *jsonedit.Document) {
			if document.Object(s.key) == nil {
				document.Set(removed, s.key)
			}
		})
	}, nil
}

// Move gives the credential to another slot if rename succeeds, leaves another in its place, and returns the
// one displaced. It holds the refresh lock throughout, so no refresh can save a newer token under the old name.
func (s Slot) Move(
	ctx context.Context,
	to Slot,
	leave Credential,
	rename func() error,
) (displaced Credential, err error) {
	release, err := s.lockRefresh(ctx)
	if err != nil {
		return displaced, err
	}
	defer release()
	if displaced, err = s.shift(to, leave); err != nil {
		return displaced, err
	}
	if err = rename(); err != nil {
		_, _ = to.shift(s, displaced) // the first error is the one to report
	}
	return displaced, err
}

func (s Slot) shift(to Slot, leave Credential) (displaced Credential, err error) {
	err = s.edit(func(document *jsonedit.Document) {
		displaced = Credential{document.Object(to.key)}
		if s.moveIn(document, to); leave.Object != nil {
			document.Set(leave.Object, s.key)
		}
	})
	return displaced, err
}

func (s Slot) edit(apply func(*jsonedit.Document)) error {
	_, err := change.Commit(
		change.JSON(s.agent.Credentials(), pi.CredentialsFormat, func(document *jsonedit.Document) error {
			apply(document)
			return nil
		}),
	)
	return s.storeProblem(err)
}

func (s Slot) lockRefresh(ctx context.Context) (release func(), err error) {
	hash := sha256.Sum256([]byte(s.key))
	path := filepath.Join(safefile.EnsureFolder(s.agent.Dir), fmt.Sprintf("mcp-auth-refresh-%x.lock", hash[:8]))
	release, err = safefile.Lock{Path: path, Stale: 20 * time.Second, Wait: 25 * time.Second}.Acquire(ctx)
	return release, s.storeProblem(err)
}

func (s Slot) storeProblem(err error) error {
	if err == nil {
		return nil
	}
	switch cause := problem.From(err); cause.Code {
	case problem.FileLocked:
		return problem.New(problem.StoreLocked, "Another program holds the lock on Pi's sign-ins.").
			Seen(cause.Cause).
			Try("Try again in a moment; a lock left by a crash expires after 20 s.")
	case problem.FileSyntax, problem.FileShape, problem.FileNotStrictJSON, problem.FileUTF16, problem.FileUnreadable:
		return problem.New(problem.StoreUnreadable, "Pi's sign-ins in %s cannot be read, so the file is left alone.", s.agent.Credentials()).
			Seen(cause.Cause).
			Try("Mend the file, or move it away and sign in again.")
	}
	return err
}
