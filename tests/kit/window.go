package kit

import (
	"maps"
	"sync"
	"testing"

	"patchbay/backend/keychain"
	"patchbay/backend/panel"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

// A Window is a running panel, followed as the frontend follows it.
type Window struct {
	*panel.Panel
	t testing.TB

	mu     sync.Mutex
	screen Screen
}

// A Screen is what a window shows: the latest snapshot, and every card by its ID.
type Screen struct {
	view.Snapshot
	Cards map[string]view.Card
}

// Options returns those of a window on the workspace.
func (h *Home) Options() panel.Options {
	return panel.Options{
		Workspace: h.Workspace,
		Env:       h.Env,
		Store:     store.Store{Dir: h.Path(".config/patchbay")},
		Keychain:  keychain.None{Why: "this test has started none"},
		Window:    true,
	}
}

// Open opens a window on the workspace, and waits until it is ready.
func (h *Home) Open() *Window {
	h.T.Helper()
	w := Open(h.T, h.Options())
	w.Feed.Reread() // returns once the start has finished
	w.Await("the window to be ready", func(s Screen) bool { return s.Ready })
	return w
}

// Open starts a panel, until the test ends.
func Open(t testing.TB, options panel.Options) *Window {
	t.Helper()
	p, err := panel.Open(options)
	OK(t, err)
	w := &Window{Panel: p, t: t}
	w.show(p.Feed.Next(0))
	p.Start()
	var following sync.WaitGroup
	following.Go(func() {
		for revision := w.Screen().Revision; ; {
			snapshot := p.Feed.Next(revision)
			if snapshot.Revision == revision { // the panel has closed
				return
			}
			revision = snapshot.Revision
			w.show(snapshot)
		}
	})
	t.Cleanup(func() {
		p.Close()
		following.Wait()
	})
	return w
}

// show keeps only what the snapshots say, so a card that the feed fails to send stays stale.
func (w *Window) show(snapshot view.Snapshot) {
	w.mu.Lock()
	defer w.mu.Unlock()
	known, cards := map[string]view.Card{}, map[string]view.Card{}
	maps.Copy(known, w.screen.Cards)
	for _, card := range snapshot.Changed {
		known[card.ID] = card
	}
	for _, id := range snapshot.Order {
		cards[id] = known[id]
	}
	w.screen = Screen{snapshot, cards}
}

// Screen returns what the window shows now.
func (w *Window) Screen() Screen {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.screen
}

// Current waits for the window to catch up with the panel, and returns what it shows.
func (w *Window) Current() Screen {
	w.t.Helper()
	revision := w.Feed.Next(0).Revision
	return w.Await("the latest revision", func(s Screen) bool { return s.Revision >= revision })
}

// Await waits until the window shows something.
func (w *Window) Await(what string, holds func(Screen) bool) (screen Screen) {
	w.t.Helper()
	if !waitFor(Patience, func() bool { screen = w.Screen(); return holds(screen) }) {
		screen.Changed = nil
		w.t.Fatalf("gave up waiting for %s; the window shows %s", what, JSON(screen))
	}
	return screen
}

// Card waits until a card, such as "global:files", meets a condition. It never returns one from before the call.
func (w *Window) Card(id, what string, holds func(view.Card) bool) view.Card {
	w.t.Helper()
	w.Current()
	return w.Await(id+" to be "+what, func(s Screen) bool {
		card, ok := s.Cards[id]
		return ok && holds(card)
	}).Cards[id]
}

// State waits until a card is in a state.
func (w *Window) State(id string, state view.State) view.Card {
	w.t.Helper()
	return w.Card(id, string(state), func(card view.Card) bool { return card.State == state })
}

// Gone waits until there is no such card.
func (w *Window) Gone(id string) {
	w.t.Helper()
	w.Current()
	w.Await(id+" to go", func(s Screen) bool { _, ok := s.Cards[id]; return !ok })
}
