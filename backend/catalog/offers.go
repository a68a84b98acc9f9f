package catalog

import (
	"maps"
	"slices"

	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/proc"
	"patchbay/backend/view"
)

const maxListings = 120

// Search looks in the bundled list: in one category, or with "" in all.
func (c *Catalog) Search(query, category string) view.Listings {
	entries := Bundled()
	found, _ := Search(entries, query, len(entries))
	found = slices.DeleteFunc(found, func(entry Entry) bool { return category != "" && entry.Category != category })
	return view.Listings{Entries: c.offers(found), Total: len(found), Known: len(entries)}
}

// Shelves returns the bundled list's categories and, until something is searched for, its featured entries.
func (c *Catalog) Shelves(query string) view.Shelves {
	entries := Bundled()
	found, _ := Search(entries, query, len(entries))
	shelves := view.Shelves{Categories: categoriesOf(entries, found)}
	if query == "" {
		shelves.Featured = c.offers(slices.DeleteFunc(found, func(entry Entry) bool { return !entry.Featured }))
	}
	return shelves
}

// SearchRegistry looks in what has been fetched from the Registry.
func (c *Catalog) SearchRegistry(query string) view.Listings {
	registry := c.loaded()
	found, total := Search(registry.Entries, query, maxListings)
	listings := view.Listings{Entries: c.offers(found), Total: total, Known: len(registry.Entries)}
	for i := range listings.Entries {
		listings.Entries[i].Unreviewed = true
	}
	if !registry.SyncedAt.IsZero() {
		listings.SyncedAt = registry.SyncedAt.UnixMilli()
	}
	return listings
}

// categoriesOf lists every category by name, each with its count among the entries found.
func categoriesOf(all, found []Entry) (categories []view.Category) {
	counts := map[string]int{}
	for _, entry := range all {
		counts[entry.Category] = 0
	}
	for _, entry := range found {
		counts[entry.Category]++
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		categories = append(categories, view.Category{Name: name, Count: counts[name]})
	}
	return categories
}

// offers adds to each entry whether it is installed, and whether the program that runs it is missing.
func (c *Catalog) offers(entries []Entry) (offers []view.Offer) {
	env := c.needs.Env()
	installed := map[string]bool{}
	for _, server := range c.needs.Plan().Servers {
		installed[importer.Subject(jsonedit.AsObject(server.Entry))] = true
	}
	missing := map[string]bool{}
	for _, entry := range entries {
		filled := entry.Fill(nil)
		runner := filled.Text("command")
		if _, isChecked := missing[runner]; !isChecked && runner != "" {
			_, err := proc.Find(runner, c.needs.Store.EmptyFolder(), env)
			missing[runner] = err != nil
		}
		offer := view.Offer{
			ID:          entry.ID,
			Title:       entry.Title,
			Category:    entry.Category,
			Description: entry.Description,
			Docs:        entry.Docs,
			Runner:      runner,
			Missing:     missing[runner],
			Installed:   installed[importer.Subject(filled)],
			Deprecated:  entry.Deprecated,
		}
		for _, input := range entry.Inputs {
			offer.Inputs = append(offer.Inputs, input.Shown())
		}
		offers = append(offers, offer)
	}
	return offers
}
