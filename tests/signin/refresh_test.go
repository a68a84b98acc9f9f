package signin

import (
	"context"
	"net/http"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"patchbay/backend/conn"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

// account returns an account that shares only the files with any other, as one in another process does.
func (u *user) account(url string) *oauth.Account {
	keeper := &oauth.Keeper{Secrets: &redact.Redactor{}, Document: oauth.PiDocument}
	return keeper.Account(name, conn.Spec{
		Launch:  pi.Launch{URL: url},
		Agent:   pi.Agent{Dir: u.Agent},
		HTTP:    conn.NewTransport(nil),
		Secrets: keeper.Secrets,
	})
}

func TestContendedRefreshesLoseNoGrant(t *testing.T) {
	t.Parallel()
	url := startOIDC(t, "29") // always within 30 s of expiry, so every request wants a refresh
	u := newUser(t, kit.Object{"url": url})
	u.login(patchbay)

	var processes, accounts sync.WaitGroup
	for _, p := range []program{currentPi, oldestPi, patchbay, patchbay} {
		processes.Go(func() {
			u.finds(p, "connected")
			u.finds(p, "connected")
		})
	}
	running, stop := context.WithCancel(t.Context())
	go func() { processes.Wait(); stop() }()
	// Pi tries the lock only every 100 ms, and must find it free at times.
	pace := time.NewTicker(50 * time.Millisecond)
	defer pace.Stop()
	needsMore := func() bool {
		counts := tallyOf(url)
		return counts.byPatchbay+counts.byPi < 200 && counts.refused == 0 && !t.Failed()
	}
	for running.Err() == nil || needsMore() {
		for range 3 {
			accounts.Go(func() {
				if token, err := u.account(url).Token(t.Context()); token == "" || err != nil {
					t.Errorf("an account has no token: %v", err)
				}
			})
		}
		accounts.Wait()
		if running.Err() == nil {
			pace.Reset(50 * time.Millisecond)
			<-pace.C
		}
	}
	if counts := tallyOf(url); counts.refused > 0 || counts.byPi == 0 {
		t.Errorf("Pi must take part, and nothing be refused: %+v", counts)
	}
	u.refreshes(patchbay)
}

func TestQuitInMidRefreshKeepsTheGrant(t *testing.T) {
	t.Parallel()
	for how, start := range map[string]func(*user) (quit func()){
		"window": func(u *user) func() { return u.Open().Close },
		"command": func(u *user) func() {
			cmd := u.command(patchbay, "list")
			kit.OK(u.t, cmd.Start())
			return func() {
				_ = cmd.Process.Signal(syscall.SIGINT)
				_ = cmd.Wait()
				kit.Equal(u.t, cmd.ProcessState.ExitCode(), 130)
			}
		},
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			s := authsite.New(t)
			u := signedIn(t, s)
			u.expire()
			awaitSpent, release := s.HoldGrants(t)
			quit, gone := start(u), make(chan struct{})
			awaitSpent()
			go func() { quit(); close(gone) }()
			select {
			case <-gone:
				t.Fatal("it quit while the new tokens were on their way")
			case <-time.After(500 * time.Millisecond): // nothing signals that it is not quitting
			}
			release()
			<-gone
			locks, _ := filepath.Glob(filepath.Join(u.Agent, "*.lock"))
			kit.Equal(t, locks, nil)
			u.refreshes(patchbay)
		})
	}
}

func TestWindowKeepsTryingAFailedRefresh(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	s.RevokeAccess()
	s.Route("/token", authsite.Answer(http.StatusBadGateway, "down"))
	w := u.Open()
	card := w.Card(id, "retrying", func(card view.Card) bool { return card.Retrying })
	kit.Problem(t, card.Problem, problem.RefreshFailed, "is kept")
	s.Route("/token", s.Grant)
	w.State(id, "connected")
}

func TestRotatedTokenOutlastsALockedStore(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	u.expire()
	awaitSpent, answerGrant := s.HoldGrants(t)
	w := u.Open()
	awaitSpent()
	release, err := safefile.Lock{Path: u.store + ".lock", Stale: time.Second}.Acquire(t.Context())
	kit.OK(t, err)
	answerGrant()
	attempts := map[string]bool{} // each stages a copy of its own
	kit.EventuallyAfter(t, 12*time.Second, "the first save to give up", func() bool {
		staged, _ := filepath.Glob(filepath.Join(u.Agent, ".mcp-auth.json.*"))
		for _, name := range staged {
			attempts[name] = true
		}
		return len(attempts) > 1
	})
	release()
	w.State(id, "connected")
	kit.Equal(t, s.Refreshes(), 1)
}
