package present

import (
	"reflect"
	"strings"
	"sync"

	"patchbay/backend/view"
)

// A CardCache words each server's card only when the server has changed, and knows the revision at which
// the card last did. It only saves work: its answers follow from the screens. The zero value is ready.
type CardCache struct {
	mu    sync.Mutex
	cards map[string]*cachedCard
}

type cachedCard struct {
	card     view.Card
	search   searchable
	secrets  int // how many were known when it was masked
	revision int
}

// Since returns the latest screen, with only the cards that have changed after a revision.
func (c *CardCache) Since(revision int, latest func() Screen) view.Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	screen := latest() // under the lock, so that the cache never goes back to an older one
	snapshot := screen.Frame()
	for _, cached := range c.update(screen) {
		snapshot.Order = append(snapshot.Order, cached.card.ID)
		if cached.revision > revision {
			snapshot.Changed = append(snapshot.Changed, cached.card)
		}
	}
	return snapshot
}

// Search returns the servers whose name, description, address or tools hold every word of a query.
func (c *CardCache) Search(query string, latest func() Screen) []view.Match {
	words := strings.Fields(strings.ToLower(query))
	c.mu.Lock()
	defer c.mu.Unlock()
	matches := []view.Match{}
	for _, cached := range c.update(latest()) {
		if match, found := cached.search.match(words); found {
			matches = append(matches, match)
		}
	}
	return matches
}

// update returns a screen's cards in order, and forgets those of servers that have gone.
func (c *CardCache) update(screen Screen) []*cachedCard {
	secrets := screen.Mask.Secrets.Count()
	ordered := make([]*cachedCard, len(screen.Servers))
	kept := make(map[string]*cachedCard, len(ordered))
	for i, server := range screen.Servers {
		id := server.ID()
		cached := c.cards[id]
		if cached == nil {
			cached = &cachedCard{}
		}
		if cached.card.DetailStamp != server.Stamp || cached.secrets != secrets {
			if card := screen.Card(server); !reflect.DeepEqual(card, cached.card) {
				*cached = cachedCard{card: card, search: newSearchable(server, card), revision: screen.Revision}
			}
			cached.secrets = secrets
		}
		ordered[i] = cached
		kept[id] = cached
	}
	c.cards = kept
	return ordered
}
