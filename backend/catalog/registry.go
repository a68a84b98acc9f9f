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
	pageTimeout  = 30 * time.Second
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
	content, _ := safefile.Read(path, maxCache) // a cache that cannot be read is an empty one
	if json.Unmarshal(content, &cached) != nil || cached.URL != address {
		return Registry{Version: cacheVersion, URL: address}
	}
	for _, entry := range indexed(cached.Entries) {
		for i, input := range entry.Inputs {
			entry.Inputs[i] = input.withoutVariables()
		}
	}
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
	byID := map[string]Entry{}
	query := url.Values{"limit": {"100"}, "version": {"latest"}}
	if search != "" {
		query.Set("search", search)
		for _, entry := range r.Entries {
			byID[entry.ID] = entry
		}
	}
	read := 0
	client := &http.Client{Transport: transport, Timeout: pageTimeout}
	err := r.eachPage(ctx, client, query, func(items []gjson.Result) {
		for _, item := range items {
			if entry, isUsable := fromRegistry(item); isUsable {
				byID[entry.ID] = entry
			} else {
				delete(byID, entry.ID)
			}
		}
		read += len(items)
		progress(read)
	})
	if err != nil {
		return r, err
	}
	if search == "" {
		// A Registry that has lost all its servers is far more likely broken than emptied.
		if len(byID) == 0 && len(r.Entries) > 0 {
			return r, syncFailed("It suddenly lists no servers.")
		}
		r.SyncedAt = time.Now()
	}
	r.Entries = indexed(slices.SortedFunc(maps.Values(byID), func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) }))
	return r, nil
}

// eachPage passes on the items of every page that a query gives.
func (r Registry) eachPage(ctx context.Context, client *http.Client, query url.Values, use func([]gjson.Result)) error {
	seen := map[string]bool{}
	for {
		page, err := fetchPage(ctx, client, strings.TrimSuffix(r.URL, "/")+"/v0.1/servers?"+query.Encode())
		if err != nil {
			return err
		}
		use(page.Get("servers").Array())
		cursor := page.Get("metadata.nextCursor").Str
		if cursor == "" {
			return nil
		}
		if seen[cursor] || len(seen) >= maxPages {
			return syncFailed("Its list of pages does not end.")
		}
		seen[cursor] = true
		query.Set("cursor", cursor)
	}
}

// fetchPage gets one page, and tries again while the Registry says that it is overloaded.
func fetchPage(ctx context.Context, client *http.Client, address string) (gjson.Result, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return gjson.Result{}, err
	}
	for attempt := 1; ; attempt++ {
		response, err := client.Do(request)
		if err != nil {
			cause := problem.From(conn.NetworkError(err, request.URL.Host)).Cause
			return gjson.Result{}, cmp.Or(ctx.Err(), syncFailed(cause))
		}
		body, _ := io.ReadAll(io.LimitReader(response.Body, safefile.MaxSize)) // a cut body fails as JSON
		_ = response.Body.Close()
		status := response.StatusCode
		isOverloaded := status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
		switch {
		case status == http.StatusOK && isPage(body):
			return gjson.ParseBytes(body), nil
		case status == http.StatusOK:
			return gjson.Result{}, cmp.Or(ctx.Err(), syncFailed("Its answer is not a list of servers."))
		case attempt == maxAttempts || !isOverloaded:
			return gjson.Result{}, syncFailed("It answered " + response.Status + ".")
		}
		select {
		case <-time.After(pauseAfter(attempt, response.Header)):
		case <-ctx.Done():
			return gjson.Result{}, ctx.Err()
		}
	}
}

func isPage(body []byte) bool {
	return jsonedit.CheckDepth(body) == nil && gjson.ValidBytes(body) && gjson.GetBytes(body, "servers").IsArray()
}

func pauseAfter(attempt int, header http.Header) time.Duration {
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return time.Duration(min(seconds, int(maxPause.Seconds()))) * time.Second
	}
	return time.Duration(attempt) * 250 * time.Millisecond
}

func syncFailed(why string) error {
	return problem.New(problem.RegistryFailed, "The Registry could not be read. %s", why).
		Try("The list is as it was. Try again later, or check its URL in Preferences.")
}
