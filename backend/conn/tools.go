package conn

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const (
	maxPages   = 1000
	maxItems   = 20000
	maxListing = 4 * MaxMessage
	headerMark = "x-mcp-header"
)

// Tools lists the server's tools.
func (s *Session) Tools(ctx context.Context) ([]pi.Tool, error) {
	if !s.Info.HasTools {
		return nil, nil
	}
	var withHeaders []*mcp.Tool
	items, err := s.list(ctx, "tools", func(ctx context.Context, cursor string) error {
		page, err := s.client.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err == nil {
			withHeaders = append(withHeaders, page.Tools...)
		}
		return err
	})
	if err != nil {
		if cause := explain(err); cause.Code == problem.ServerError {
			return nil, problem.New(problem.ListingFailed, "The server connected, but failed to list its tools.").
				Seen(cause.Evidence).
				Try("Its log may say why.")
		}
		return nil, err
	}
	tools := make([]pi.Tool, 0, len(items))
	for _, item := range items {
		fields := members(item)
		if fields["name"].Type != gjson.String || !fields["inputSchema"].IsObject() {
			return nil, malformed("a tool without a name or an inputSchema")
		}
		hints := fields["annotations"]
		tool := pi.Tool{
			Name:        fields["name"].Str,
			Title:       cmp.Or(fields["title"].Str, hints.Get("title").Str),
			Description: fields["description"].Str,
			Schema:      fields["inputSchema"].Raw,
			ReadOnly:    hints.Get("readOnlyHint").Type == gjson.True,
		}
		tool.Destructive = !tool.ReadOnly && hints.Get("destructiveHint").Type == gjson.True
		// Where arguments become headers, Pi drops a tool whose marks are invalid, as the SDK has.
		if s.link != nil && s.isStateless() && strings.Contains(tool.Schema, headerMark) &&
			!slices.ContainsFunc(withHeaders, func(kept *mcp.Tool) bool { return kept.Name == tool.Name }) {
			continue
		}
		tools = append(tools, tool)
	}
	return tools, nil
}

// list gathers the array named key from every page.
func (s *Session) list(
	ctx context.Context,
	key string,
	fetch func(ctx context.Context, cursor string) error,
) ([]gjson.Result, error) {
	var items []gjson.Result
	seen, size := map[string]bool{}, 0
	for cursor := ""; len(seen) < maxPages && len(items) <= maxItems && size <= maxListing; {
		result, err := new(request).do(ctx, func(ctx context.Context) error { return fetch(ctx, cursor) })
		if err != nil {
			return nil, err
		}
		page := members(result)
		if kind := page["resultType"]; s.isStateless() && kind.Exists() && kind.Str != "complete" {
			return nil, malformed("an unfinished list of " + key)
		}
		next := page["nextCursor"]
		if !page[key].IsArray() || (next.Type != gjson.String && next.Type != gjson.Null) {
			return nil, malformed("a malformed list of " + key)
		}
		items, size, cursor = append(items, page[key].Array()...), size+len(result.Raw), next.Str
		if seen[cursor] {
			return nil, problem.New(problem.ListingFailed, "The server repeats the cursor %q, so its list of %s never ends.", cursor, key).
				Try("Update the server, or tell its maker.")
		}
		if seen[cursor] = true; cursor == "" && len(items) <= maxItems {
			return items, nil
		}
	}
	return nil, problem.New(
		problem.OverLimit,
		"The server's list of %s is past the limit of %d entries, %d pages or %d MiB.",
		key,
		maxItems,
		maxPages,
		maxListing>>20,
	)
}
