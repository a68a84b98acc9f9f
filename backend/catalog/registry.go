package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
)

// OfficialRegistry is where the MCP Registry is, unless the user says otherwise.
const OfficialRegistry = "https://registry.modelcontextprotocol.io"

const (
	cacheVersion = 1
	maxPages     = 2000
	maxCache     = 256 << 20
	maxAttempts  = 3
	maxPause     = 10 * time.Second
)

// A Registry is what is known of the MCP Registry at one URL.
type Registry struct {
	Version  int       `json:"version"`
	URL      string    `json:"url"`
	SyncedAt time.Time `json:"syncedAt,omitzero"` // of the last whole sync
	Entries  []Entry   `json:"entries"`
}

// LoadRegistry returns the cached list for a URL, which may be empty.
func LoadRegistry(path, address string) Registry {
	var cached Registry
	if content, _ := safefile.Read(path, maxCache); json.Unmarshal(content, &cached) != nil || cached.URL != address {
		return Registry{Version: cacheVersion, URL: address}
	}
	indexed(cached.Entries)
	return cached
}

// Save writes the cache.
func (r Registry) Save(path string) error {
	content, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return safefile.WritePrivate(path, content)
}

// Sync returns the list fetched afresh or, given a search, with its results added. On failure the old list stands.
func (r Registry) Sync(
	ctx context.Context,
	transport http.RoundTripper,
	search string,
	progress func(read int),
) (Registry, error) {
	byID, query := map[string]Entry{}, url.Values{"limit": {"100"}, "version": {"latest"}}
	if search != "" {
		query.Set("search", search)
		for _, entry := range r.Entries {
			byID[entry.ID] = entry
		}
	}
	seen, read := map[string]bool{}, 0
	for {
		page, err := fetchPage(ctx, transport, strings.TrimSuffix(r.URL, "/")+"/v0.1/servers?"+query.Encode())
		if err != nil {
			return r, err
		}
		for _, item := range page.Get("servers").Array() {
			read++
			if entry, usable := fromRegistry(item); usable {
				byID[entry.ID] = entry
			} else {
				delete(byID, entry.ID)
			}
		}
		progress(read)
		cursor := page.Get("metadata.nextCursor").Str
		if cursor == "" {
			break
		}
		if seen[cursor] || len(seen) >= maxPages {
			return r, syncFailed("Its list of pages does not end.")
		}
		seen[cursor] = true
		query.Set("cursor", cursor)
	}
	if r.Entries = indexed(
		slices.SortedFunc(maps.Values(byID), func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) }),
	); search == "" {
		r.SyncedAt = time.Now()
	}
	return r, nil
}

func fetchPage(ctx context.Context, transport http.RoundTripper, address string) (gjson.Result, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return gjson.Result{}, err
	}
	for attempt := 1; ; attempt++ {
		response, err := (&http.Client{Transport: transport, Timeout: 30 * time.Second}).Do(request)
		if err != nil {
			return gjson.Result{}, cmp.Or(
				ctx.Err(),
				syncFailed(problem.From(conn.NetworkError(err, request.URL.Host)).Cause),
			)
		}
		body, _ := io.ReadAll(io.LimitReader(response.Body, safefile.MaxSize)) // a cut body fails as JSON
		_ = response.Body.Close()
		switch status := response.StatusCode; {
		case status == http.StatusOK && jsonedit.CheckDepth(body) == nil && gjson.ValidBytes(body) && gjson.GetBytes(body, "servers").Exists():
			return gjson.ParseBytes(body), nil
		case status == http.StatusOK:
			return gjson.Result{}, cmp.Or(ctx.Err(), syncFailed("Its answer is not a list of servers."))
		case attempt == maxAttempts || (status != http.StatusTooManyRequests && status < 500):
			return gjson.Result{}, syncFailed("It answered " + response.Status + ".")
		}
		pause := time.Duration(attempt) * 250 * time.Millisecond
		if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
			pause = time.Duration(min(seconds, int(maxPause.Seconds()))) * time.Second
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return gjson.Result{}, ctx.Err()
		}
	}
}

func syncFailed(why string) error {
	return problem.New(problem.RegistryFailed, "The Registry could not be read. %s", why).
		Try("The list is as it was. Try again later, or check its URL in Preferences.")
}
