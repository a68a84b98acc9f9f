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

// Pi's figures for the lock that is held across a refresh.
const (
	refreshLockStale = 20 * time.Second
	refreshLockWait  = 25 * time.Second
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
	return Slot{agent: agent, key: pi.Namespace(name) + "|" + url, url: url}
}

// In returns the slot's credential in a store's content, which is empty if it was made for another URL.
func (s Slot) In(store *jsonedit.Object) Credential {
	if stored := store.Object(s.keyIn(store)); stored.Text("serverUrl") == s.url {
		return Credential{stored}
	}
	return Credential{}
}

// keyIn returns the key under which a store holds the credential: the older form only if that alone is there.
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

// update changes the credential as it is stored at that moment. It creates none that would hold only the URL.
func (s Slot) update(revise func(Credential)) error {
	return s.edit(func(document *jsonedit.Document) {
		s.moveIn(document, s)
		before := s.In(document.Object())
		credential := Credential{before.Clone().Set("serverUrl", s.url)}
		revise(credential)
		if before.Object != nil || credential.Len() > 1 {
			document.Set(credential.Object, s.key)
		}
	})
}

// checkWritable fails if an update would, as far as that can be known beforehand.
func (s Slot) checkWritable(ctx context.Context) error {
	return s.storeProblem(safefile.CheckWritable(ctx, s.agent.Credentials()))
}

// moveIn gives the credential in a store's document, if there is one, the key of another slot.
func (s Slot) moveIn(document *jsonedit.Document, to Slot) {
	store := document.Object()
	if key := s.keyIn(store); store.Has(key) && key != to.key {
		document.Delete(to.key)
		document.Rename(to.key, key)
	}
}

// Remove deletes the credential, and returns a function that puts it back; nil if there was none.
func (s Slot) Remove(ctx context.Context) (restore func() error, err error) {
	var removed *jsonedit.Object
	err = s.editUntil(ctx, func(document *jsonedit.Document) {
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
// one displaced. The caller holds LockRefresh throughout, so no refresh can save a newer token under the old name.
func (s Slot) Move(to Slot, leave Credential, rename func() error) (Credential, error) {
	displaced, err := s.shift(to, leave)
	if err != nil {
		return displaced, err
	}
	if err := rename(); err != nil {
		_, _ = to.shift(s, displaced) // the first error is the one to report
		return displaced, err
	}
	return displaced, nil
}

func (s Slot) shift(to Slot, leave Credential) (displaced Credential, err error) {
	err = s.edit(func(document *jsonedit.Document) {
		displaced = Credential{document.Object(to.key)}
		s.moveIn(document, to)
		if leave.Object != nil {
			document.Set(leave.Object, s.key)
		}
	})
	return displaced, err
}

// edit changes the store. Nothing cancels it, since it saves or puts back a credential.
func (s Slot) edit(apply func(*jsonedit.Document)) error {
	return s.editUntil(context.Background(), apply)
}

func (s Slot) editUntil(ctx context.Context, apply func(*jsonedit.Document)) error {
	edit := change.JSON(s.agent.Credentials(), pi.CredentialsFormat, func(document *jsonedit.Document) error {
		apply(document)
		return nil
	})
	_, err := change.CommitContext(ctx, edit)
	return s.storeProblem(err)
}

// LockRefresh takes the lock that Pi holds while it refreshes this credential.
func (s Slot) LockRefresh(ctx context.Context) (release func(), err error) {
	hash := sha256.Sum256([]byte(s.key))
	lock := safefile.Lock{
		Path:  filepath.Join(safefile.EnsureFolder(s.agent.Dir), fmt.Sprintf("mcp-auth-refresh-%x.lock", hash[:8])),
		Stale: refreshLockStale,
		Wait:  refreshLockWait,
	}
	release, err = lock.Acquire(ctx)
	return release, s.storeProblem(err)
}

// storeProblem words a problem with the file as one with the sign-ins.
func (s Slot) storeProblem(err error) error {
	if err == nil {
		return nil
	}
	switch fault := problem.From(err); fault.Code {
	case problem.FileLocked:
		return problem.New(problem.StoreLocked, "Another program holds the lock on Pi's sign-ins.").
			Seen(fault.Cause).
			Try("Try again in a moment; a lock left by a crash expires after 20 s.")
	case problem.FileSyntax, problem.FileShape, problem.FileNotStrictJSON, problem.FileUTF16, problem.FileUnreadable:
		const cause = "Pi's sign-ins in %s cannot be read, so the file is left alone."
		return problem.New(problem.StoreUnreadable, cause, s.agent.Credentials()).
			Seen(fault.Cause).
			Try("Mend the file, or move it away and sign in again.")
	}
	return err
}
