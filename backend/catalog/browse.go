package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"patchbay/backend/edit"
	"patchbay/backend/editor"
	"patchbay/backend/jsonedit"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
	"patchbay/backend/store"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

const syncTask = "registry"

// Tasks runs slow work that can be cancelled by name.
type Tasks interface {
	Begin(name string) (ctx context.Context, end func())
	Cancel(name string)
}

// Needs are the parts of the core that the catalog uses.
type Needs struct {
	Tasks      Tasks
	Plan       func() *plan.Plan
	Remembered func() store.State
	Env        func() proc.Env
	HTTP       func() http.RoundTripper
	Show       func(func(*view.Activity))
	Store      store.Store
	Secrets    *redact.Redactor
}

// Catalog finds servers to add, and keeps the Registry's list. The window binds all of its methods.
type Catalog struct {
	needs    Needs
	registry atomic.Pointer[Registry] // nil until it is first needed
}

// New returns the feature.
func New(needs Needs) *Catalog { return &Catalog{needs: needs} }

// RegistryURL returns where the user's Registry is.
func RegistryURL(remembered store.State) string {
	return cmp.Or(remembered.RegistryURL, OfficialRegistry)
}

func (c *Catalog) cachePath() string { return filepath.Join(c.needs.Store.Dir, "registry.json") }

func (c *Catalog) loaded() Registry {
	address := RegistryURL(c.needs.Remembered())
	known := c.registry.Load()
	if known != nil && known.URL == address {
		return *known
	}
	read := LoadRegistry(c.cachePath(), address)
	c.registry.CompareAndSwap(known, &read)
	return read
}

// Draft returns the editor's content for an entry and the values given so far, with its secrets masked.
func (c *Catalog) Draft(id string, values map[string]string) (view.Draft, error) {
	inRegistry := strings.Contains(id, "/")
	entries := Bundled()
	if inRegistry {
		entries = c.loaded().Entries
	}
	at := slices.IndexFunc(entries, func(entry Entry) bool { return entry.ID == id })
	if at < 0 {
		return view.Draft{}, problem.New(problem.NotFound, "That entry is no longer in the catalog.")
	}
	filled := entries[at].Fill(values)
	if !inRegistry { // the model reads a description, so an unreviewed one is not copied
		filled.Set("description", entries[at].Description)
	}
	draft := view.Draft{Name: edit.FreeName(c.needs.Plan(), entries[at].Name), Scope: plan.Global}
	return editor.WithEntry(draft, jsonedit.AsObject(c.needs.Secrets.Veil(filled))), nil
}

// Sync fetches the Registry's whole list or, given a search, the servers whose name holds it.
func (c *Catalog) Sync(search string) (view.Done, error) {
	ctx, end := c.needs.Tasks.Begin(syncTask)
	defer end()
	progress := func(read int) {
		c.needs.Show(func(activity *view.Activity) { activity.Synced = read })
	}
	defer progress(0)
	registry, err := c.loaded().Sync(ctx, c.needs.HTTP(), strings.TrimSpace(search), progress)
	if errors.Is(err, context.Canceled) {
		return view.Done{Message: "The sync was cancelled, and the list is as it was."}, nil
	}
	if err != nil {
		return view.Done{}, err
	}
	c.registry.Store(&registry)
	count := words.Counted(len(registry.Entries), "server")
	message := fmt.Sprintf("The Registry's list now has %s that Pi can use.", count)
	return view.Done{Message: message}, registry.Save(c.cachePath())
}

// CancelSync stops a running Sync.
func (c *Catalog) CancelSync() { c.needs.Tasks.Cancel(syncTask) }
