package oauth

import (
	"context"
	"errors"
	"sync"
	"time"

	"patchbay/backend/piprobe"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
)

// lastSaveGrace is how long closing waits for a store that cannot take a renewed sign-in.
const lastSaveGrace = 5 * time.Second

// A Keeper is what all accounts share.
type Keeper struct {
	Secrets  *redact.Redactor
	Pi       *piprobe.Pi
	Document func(callbackID string) string // PiDocument, but for the conformance suite

	busy   sync.RWMutex // read-locked by work that must not be abandoned
	saving sync.WaitGroup

	mu       sync.Mutex
	closedAt time.Time
	records  map[Slot]*record
	lost     error
}

// Close waits for refreshes under way and allows no more, since one abandoned midway would lose the grant.
// It fails if a renewed sign-in could not be saved even then.
func (k *Keeper) Close() error {
	k.busy.Lock()
	k.mu.Lock()
	if k.closedAt.IsZero() {
		k.closedAt = time.Now()
	}
	k.mu.Unlock()
	k.busy.Unlock()

	k.saving.Wait()
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.lost
}

// uninterrupted does work that spends or saves a token. Close waits for it, and after Close it is not begun.
func (k *Keeper) uninterrupted(work func() error) error {
	k.busy.RLock()
	defer k.busy.RUnlock()
	if _, isClosed := k.closedFor(); isClosed {
		return context.Canceled
	}
	return work()
}

// closedFor returns how long ago Close was called, and whether it was.
func (k *Keeper) closedFor() (time.Duration, bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return time.Since(k.closedAt), !k.closedAt.IsZero()
}

func (k *Keeper) noteLost(err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.lost = errors.Join(k.lost, err)
}

func (k *Keeper) recordOf(slot Slot) *record {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.records == nil {
		k.records = map[Slot]*record{}
	}
	if k.records[slot] == nil {
		k.records[slot] = &record{refreshTurn: make(chan struct{}, 1), warningChanged: make(chan struct{})}
	}
	return k.records[slot]
}

// A record is what Patchbay knows of one sign-in beyond what is stored. It outlasts connections, because a new one
// may not learn the same again: a server may refuse only calls, or want more scope for a single tool.
type record struct {
	refreshTurn chan struct{} // held by the one connection that is refreshing

	mu sync.Mutex

	wasRefused   bool
	asked        challenge // with the server's last refusal
	refusedToken string

	unsaved *renewal // that the store has not taken yet

	warning        *problem.Problem
	warningChanged chan struct{}
}

func (r *record) noteRefusal(token string, asked challenge) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wasRefused = true
	r.refusedToken = token
	r.asked = asked
}

// hasRefused reports whether the server's last refusal was of a credential's token, or of none if it has none.
func (r *record) hasRefused(current Credential) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.wasRefused && r.refusedToken == current.AccessToken()
}

// challenge returns what a sign-in must satisfy. A demand for more scope lapses with the token that fell short.
func (r *record) challenge(current Credential) challenge {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.asked.needsMoreScope && r.refusedToken != current.AccessToken() {
		return challenge{metadataURL: r.asked.metadataURL}
	}
	return r.asked
}

func (r *record) unsavedRenewal() *renewal {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.unsaved
}

func (r *record) setUnsaved(unsaved *renewal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsaved = unsaved
}

func (r *record) currentWarning() (*problem.Problem, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.warning, r.warningChanged
}

// warn sets the warning, or with nil clears it.
func (r *record) warn(warning *problem.Problem) {
	r.mu.Lock()
	defer r.mu.Unlock()
	isSame := warning == r.warning || (warning != nil && r.warning != nil && *warning == *r.warning)
	if !isSame {
		r.warning = warning
		close(r.warningChanged)
		r.warningChanged = make(chan struct{})
	}
}
