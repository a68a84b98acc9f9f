package catalog

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patchbay/backend/jsonedit"
	"patchbay/backend/view"
)

const (
	npm = `{"server": {"name": "io.github.acme/notes-mcp", "description": "Notes", "packages": [{
		"registryType": "npm", "identifier": "@acme/notes", "version": "1.2.3",
		"transport": {"type": "stdio"},
		"runtimeArguments": [{"type": "positional", "value": "-y"}],
		"packageArguments": [
			{"type": "named", "name": "--dir", "isRequired": true},
			{"type": "named", "name": "--optional"}],
		"environmentVariables": [
			{"name": "KEY", "isRequired": true, "isSecret": true},
			{"name": "A", "value": "!touch x"},
			{"name": "B", "value": "$HOME"}]}]}}`
	docker = `{"server": {"name": "com.acme/box", "packages": [
		{"registryType": "nuget", "identifier": "x"},
		{"registryType": "oci", "identifier": "ghcr.io/acme/box", "version": "2",
			"environmentVariables": [{"name": "KEY", "isRequired": true}]}]}}`
	hosted = `{"server": {"name": "com.acme/mcp", "remotes": [
		{"type": "sse", "url": "https://h/sse"},
		{"type": "streamable-http", "url": "https://{tenant}.acme.com/mcp",
			"variables": {"tenant": {"isRequired": true}},
			"headers": [{"name": "Authorization", "value": "Bearer {KEY}", "isSecret": true}]}]}}`
	deleted = `{"server": {"name": "com.acme/gone", "remotes": [{"type": "streamable-http", "url": "https://h"}]},
		"_meta": {"io.modelcontextprotocol.registry/official": {"status": "deleted"}}}`
)

// serve answers each request with the next of some replies: a status, or a page.
func serve(t *testing.T, replies ...any) (Registry, *[]string) {
	var queries []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := replies[min(len(queries), len(replies)-1)]
		if queries = append(queries, r.URL.RequestURI()); r.URL.Path != "/v0.1/servers" {
			reply = http.StatusNotFound
		}
		if status, ok := reply.(int); ok {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(status)
		}
		fmt.Fprint(w, reply)
	}))
	t.Cleanup(server.Close)
	return Registry{URL: server.URL, Entries: []Entry{{ID: "com.old/one", Template: []byte("{}")}}}, &queries
}

func page(cursor string, items ...string) string {
	return fmt.Sprintf(`{"servers": [%s], "metadata": {"nextCursor": %q}}`, strings.Join(items, ","), cursor)
}

func TestSyncPagesThroughEmptyPagesAndOverload(t *testing.T) {
	old, queries := serve(t, page("a/b:1", npm, deleted), 429, page("2"), 503, page("", docker, hosted))
	synced, err := old.Sync(t.Context(), http.DefaultTransport, "", func(int) {})
	if err != nil || (*queries)[2] != "/v0.1/servers?cursor=a%2Fb%3A1&limit=100&version=latest" {
		t.Fatal(err, *queries)
	}
	path := filepath.Join(t.TempDir(), "cache.json")
	if err := synced.Save(path); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range LoadRegistry(path, old.URL).Entries {
		got = append(
			got,
			entry.Name+" "+jsonedit.Compact(entry.Fill(map[string]string{"KEY": "pa$s", "dir": "/d", "tenant": "t"})),
		)
	}
	want := `box {"command":"docker","args":["run","-i","--rm","-e","KEY","ghcr.io/acme/box:2"],"env":{"KEY":"pa$$s"}}
acme {"url":"https://t.acme.com/mcp","headers":{"Authorization":"Bearer pa$$s"}}
notes {"command":"npx","args":["-y","@acme/notes@1.2.3","--dir","/d"],` +
		`"env":{"KEY":"pa$$s","A":"$!touch x","B":"$$HOME"}}`
	if strings.Join(got, "\n") != want {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
	if other := LoadRegistry(path, "https://other.example"); other.Entries != nil {
		t.Error("the cache of another URL was used")
	}
}

func TestAFailedSyncSaysWhyAndKeepsTheList(t *testing.T) {
	replies := map[string]any{
		"429":          429,
		"500":          500,
		"404":          404,
		"not a list":   "<html>",
		"does not end": page("same"),
	}
	for why, reply := range replies {
		old, _ := serve(t, page("1", npm), reply)
		kept, err := old.Sync(t.Context(), http.DefaultTransport, "", func(int) {})
		if err == nil || !strings.Contains(err.Error(), why) || len(kept.Entries) != 1 ||
			kept.Entries[0].ID != "com.old/one" {
			t.Errorf("%s: got %v, %v", why, kept.Entries, err)
		}
	}
}

func TestASearchAddsToTheListAndASyncCanBeCancelled(t *testing.T) {
	old, queries := serve(t, page("", npm), page("more", docker))
	found, err := old.Sync(t.Context(), http.DefaultTransport, "notes", func(int) {})
	if err != nil || len(found.Entries) != 2 || !strings.Contains((*queries)[0], "search=notes") {
		t.Fatal(err, found.Entries, *queries)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := old.Sync(ctx, http.DefaultTransport, "", func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSearchPutsNamesBeforeDescriptions(t *testing.T) {
	entries := indexed([]Entry{{Title: "Docs", Description: "Reads Git history"}, {Title: "Git"}, {Title: "Other"}})
	if found, total := Search(entries, " GIT ", 1); total != 2 || len(found) != 1 || found[0].Title != "Git" {
		t.Errorf("got %v of %d", found, total)
	}
}

func TestCategoriesCountWhatIsFound(t *testing.T) {
	all := []Entry{{Category: "Work"}, {Category: "Code"}, {Category: "Work"}}
	want := []view.Category{{Name: "Code"}, {Name: "Work", Count: 1}}
	if got := categoriesOf(all, all[:1]); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
