package panel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/catalog"
	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

const (
	syncTask    = "registry"
	maxListings = 120
)

// Catalog finds servers to add.
type Catalog struct {
	p        *Panel
	mu       sync.Mutex
	registry catalog.Registry
}

// Catalog returns that facet, which keeps the Registry's list.
func (p *Panel) Catalog() *Catalog { return &Catalog{p: p} }

func (c *Catalog) cachePath() string { return filepath.Join(c.p.options.Store.Dir, "registry.json") }

func (c *Catalog) loaded() catalog.Registry {
	address := c.p.registryURL()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.registry.URL != address {
		c.registry = catalog.LoadRegistry(c.cachePath(), address)
	}
	return c.registry
}

func (p *Panel) registryURL() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return cmp.Or(p.remembered.RegistryURL, catalog.OfficialRegistry)
}

// Search looks in the bundled list, or in what has been fetched from the Registry.
func (c *Catalog) Search(query string, inRegistry bool) view.Listings {
	<-c.p.ready
	entries, listings := catalog.Bundled(), view.Listings{}
	if inRegistry {
		registry := c.loaded()
		if entries = registry.Entries; !registry.SyncedAt.IsZero() {
			listings.SyncedAt = registry.SyncedAt.UnixMilli()
		}
	}
	found, total := catalog.Search(entries, query, maxListings)
	listings.Total, listings.Known = total, len(entries)
	installed, missing := map[string]bool{}, map[string]bool{}
	for _, server := range c.p.Plan().Servers {
		installed[importer.Subject(jsonedit.AsObject(server.Entry))] = true
	}
	for _, entry := range found {
		filled := entry.Fill(nil)
		offer := view.Offer{
			ID:          entry.ID,
			Title:       entry.Title,
			Category:    entry.Category,
			Description: entry.Description,
			Docs:        entry.Docs,
			Runner: filled.Text(
				"command",
			),
			Installed:  installed[importer.Subject(filled)],
			Unreviewed: inRegistry,
			Deprecated: entry.Deprecated,
		}
		if _, checked := missing[offer.Runner]; !checked && offer.Runner != "" {
			_, err := proc.Find(offer.Runner, c.p.options.Store.EmptyFolder(), c.p.env)
			missing[offer.Runner] = err != nil
		}
		offer.Missing = missing[offer.Runner]
		for _, input := range entry.Inputs {
			offer.Inputs = append(offer.Inputs, view.OfferInput(input))
		}
		listings.Entries = append(listings.Entries, offer)
	}
	return listings
}

// Draft returns the editor's content for an entry and the values given so far, with its secrets masked.
func (c *Catalog) Draft(id string, values map[string]string) (view.Draft, error) {
	entries := catalog.Bundled()
	if strings.Contains(id, "/") {
		entries = c.loaded().Entries
	}
	at := slices.IndexFunc(entries, func(entry catalog.Entry) bool { return entry.ID == id })
	if at < 0 {
		return view.Draft{}, problem.New(problem.NotFound, "That entry is no longer in the catalog.")
	}
	filled := entries[at].Fill(values)
	if !strings.Contains(id, "/") { // the model reads a description, so an unreviewed one is not copied
		filled.Set("description", entries[at].Description)
	}
	draft := view.Draft{Name: freeName(c.p.Plan(), entries[at].Name), Scope: string(plan.Global)}
	return withEntry(draft, jsonedit.AsObject(c.p.secrets.Veil(filled))), nil
}

// Sync fetches the Registry's whole list or, given a search, the servers whose name holds it.
func (c *Catalog) Sync(search string) (view.Done, error) {
	ctx, end := c.p.begin(syncTask)
	defer end()
	progress := func(read int) { c.p.update(func() { c.p.syncProgress = read }) }
	defer progress(0)
	registry, err := c.loaded().Sync(ctx, c.p.transport, strings.TrimSpace(search), progress)
	if errors.Is(err, context.Canceled) {
		return view.Done{Message: "The sync was cancelled, and the list is as it was."}, nil
	}
	if err != nil {
		return view.Done{}, err
	}
	c.mu.Lock()
	c.registry = registry
	c.mu.Unlock()
	return view.Done{
			Message: fmt.Sprintf("Registry servers that Pi can use, so far: %d.", len(registry.Entries)),
		}, registry.Save(
			c.cachePath(),
		)
}

// CancelSync stops a running Sync.
func (c *Catalog) CancelSync() { c.p.cancel(syncTask) }

// SetRegistryURL says where the MCP Registry is; "" means the official one.
func (s *Preferences) SetRegistryURL(address string) error {
	if address = strings.TrimSpace(address); address != "" && !pi.IsSecureURL(address) {
		return problem.New(problem.BadInput, "The Registry's URL must be https, or http on this machine.")
	}
	return s.setOwn(func(state *store.State) { state.RegistryURL = address })
}
