package conn

import (
	"cmp"
	"context"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/shape"
)

const (
	maxPages   = 1000
	maxItems   = 20000
	maxListing = 4 * MaxMessage
	headerMark = "x-mcp-header" // in a schema, marks an argument that is also sent as a header
)

// Tools lists the server's tools.
func (s *Session) Tools(ctx context.Context) ([]pi.Tool, error) {
	if !s.Info.HasTools {
		return nil, nil
	}
	// The SDK is shown only the tools that have header marks, and keeps those whose marks are valid.
	hasValidMarks := map[string]bool{}
	items, err := s.list(ctx, "tools", func(ctx context.Context, cursor string) error {
		page, err := s.client.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return err
		}
		for _, tool := range page.Tools {
			hasValidMarks[tool.Name] = true
		}
		return nil
	})
	if serverError(err) != nil {
		return nil, problem.New(problem.ListingFailed, "The server connected, but failed to list its tools.").
			Seen(explain(err).Evidence).
			Try("Its log may say why.")
	}
	if err != nil {
		return nil, err
	}
	sendsHeaders := s.http != nil && s.isStateless()
	tools := make([]pi.Tool, 0, len(items))
	for i := range items {
		fields, err := toolRule.fieldsAt(items, i)
		if err != nil {
			return nil, err
		}
		tool := readTool(fields)
		piDropsIt := sendsHeaders && strings.Contains(tool.Schema, headerMark) && !hasValidMarks[tool.Name]
		if !piDropsIt {
			tools = append(tools, tool)
		}
	}
	return tools, nil
}

func readTool(fields map[string]gjson.Result) pi.Tool {
	hints := fields["annotations"]
	readOnly := hints.Get("readOnlyHint").Type == gjson.True
	return pi.Tool{
		Name:         fields["name"].Str,
		Title:        cmp.Or(fields["title"].Str, hints.Get("title").Str),
		Description:  fields["description"].Str,
		Schema:       fields["inputSchema"].Raw,
		OutputSchema: fields["outputSchema"].Raw,
		ReadOnly:     readOnly,
		Destructive:  !readOnly && hints.Get("destructiveHint").Type == gjson.True,
	}
}

// A pageFetcher asks the SDK for the page of a list at a cursor, which is "" for the first.
type pageFetcher func(ctx context.Context, cursor string) error

// list gathers the array named key from every page.
func (s *Session) list(ctx context.Context, key string, fetch pageFetcher) ([]gjson.Result, error) {
	var (
		items  []gjson.Result
		cursor string
		size   int
	)
	seen := map[string]bool{}
	for len(seen) < maxPages && size <= maxListing {
		result, err := new(request).do(ctx, func(ctx context.Context) error { return fetch(ctx, cursor) })
		if err != nil {
			return nil, err
		}
		page, next, err := readPage(result, key, s.isStateless())
		if err != nil {
			return nil, err
		}
		if seen[next] {
			const cause = "The server repeats the cursor %q, so its list of %s never ends."
			return nil, problem.New(problem.ListingFailed, cause, next, key).
				Try("Update the server, or tell its maker.")
		}
		items = append(items, page...)
		if len(items) > maxItems {
			break
		}
		if next == "" {
			return items, nil
		}
		size += len(result.Raw)
		seen[next] = true
		cursor = next
	}
	const cause = "The server's list of %s is past the limit of %d entries, %d pages or %d MiB."
	return nil, problem.New(problem.OverLimit, cause, key, maxItems, maxPages, maxListing>>20)
}

func readPage(result gjson.Result, key string, isStateless bool) (items []gjson.Result, nextCursor string, err error) {
	page := members(result)
	request := "the request for its " + key
	if kind := page["resultType"]; isStateless && kind.Exists() && kind.Str != "complete" {
		return nil, "", malformed(request, `resultType is not "complete"`)
	}
	misfit := cmp.Or(shape.Misfit("the result", result, shape.Object), shape.Misfit(key, page[key], shape.List))
	next := page["nextCursor"]
	if next.Type != gjson.Null { // which it also is when it is left out
		misfit = cmp.Or(misfit, shape.Misfit("nextCursor", next, shape.Text))
	}
	if misfit != "" {
		return nil, "", malformed(request, misfit)
	}
	return page[key].Array(), next.Str, nil
}
