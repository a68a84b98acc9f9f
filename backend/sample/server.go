// Package sample holds the small servers behind `patchbay demo` and the tests.
package sample

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"patchbay/backend/version"
)

// An effect is what a tool claims to do, which sets its hints.
type effect int

const (
	reads effect = iota
	adds
	destroys
)

type tool struct {
	name        string
	description string
	effect      effect
}

var kits = map[string][]tool{
	"notes": {
		{"search_notes", "Find notes whose title or text matches a query.", reads},
		{"read_note", "Return one note as Markdown.", reads},
		{"list_tags", "List every tag, with the number of notes that have it.", reads},
		{"create_note", "Create a note with a title and text.", adds},
		{"append_to_note", "Add text to the end of a note.", adds},
		{"delete_note", "Delete a note for good.", destroys},
	},
	"database": {
		{"list_tables", "List the tables in a schema.", reads},
		{"describe_table", "Show a table's columns, types and indexes.", reads},
		{"run_query", "Run a read-only SQL query and return its rows.", reads},
		{"explain_query", "Show the plan for a query.", reads},
		{"execute_sql", "Run any SQL statement, including ones that change data.", destroys},
		{"drop_table", "Remove a table and all of its rows.", destroys},
	},
	"issues": {
		{"search_issues", "Search issues by text, label or assignee.", reads},
		{"get_issue", "Return an issue with its comments.", reads},
		{"list_projects", "List the projects that you can see.", reads},
		{"list_labels", "List a project's labels.", reads},
		{"create_issue", "Open a new issue.", adds},
		{"add_comment", "Comment on an issue.", adds},
		{"update_issue", "Change an issue's title, state or assignee.", adds},
		{"delete_issue", "Delete an issue and its comments.", destroys},
	},
	"browser": {
		{"navigate", "Open a URL in the current tab.", adds},
		{"snapshot", "Return the page's accessibility tree.", reads},
		{"click", "Click an element.", adds},
		{"type_text", "Type into a field.", adds},
		{"screenshot", "Take a picture of the page.", reads},
	},
	"docs": {
		{"search_docs", "Search the product documentation.", reads},
		{"fetch_page", "Return a documentation page as Markdown.", reads},
	},
}

const inputSchema = `{"type":"object","properties":{` +
	`"query":{"type":"string","description":"What to look for or act on"},` +
	`"limit":{"type":"integer","description":"The most results to return","default":10,"minimum":1}` +
	`},"required":["query"]}`

// NewServer returns a server with a named kit of tools, each of which only repeats its arguments.
func NewServer(kit string, options *mcp.ServerOptions) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "sample-" + kit, Version: version.Number}, options)
	for _, t := range kits[kit] {
		server.AddTool(&mcp.Tool{
			Name:        t.name,
			Description: t.description,
			InputSchema: json.RawMessage(inputSchema),
			Annotations: &mcp.ToolAnnotations{
				ReadOnlyHint:    t.effect == reads,
				DestructiveHint: new(t.effect == destroys),
			},
		}, repeatArguments)
	}
	if kit == "notes" {
		addNotes(server)
	}
	return server
}

// A Handler serves a kit over Streamable HTTP.
type Handler struct {
	http.Handler
	server *mcp.Server
}

// NewHandler returns the handler for a kit.
func NewHandler(kit string) Handler {
	server := NewServer(kit, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	return Handler{Handler: handler, server: server}
}

// Close ends the sessions that clients have left open.
func (h Handler) Close() {
	for session := range h.server.Sessions() {
		_ = session.Close() // nobody is left to tell
	}
}

func repeatArguments(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	text := fmt.Sprintf(
		"This is a sample, so %s did nothing. It was given %s.",
		request.Params.Name,
		request.Params.Arguments,
	)
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
}

// addNotes gives a server a resource, a resource template and a prompt.
func addNotes(server *mcp.Server) {
	server.AddResource(&mcp.Resource{
		URI:         "note:///welcome",
		Name:        "Welcome",
		Description: "The first note.",
		MIMEType:    "text/markdown",
	}, readNote)
	server.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: "note:///{title}", Name: "Note by title"}, readNote)
	server.AddPrompt(&mcp.Prompt{
		Name:        "summarize",
		Description: "Summarize the notes on a topic.",
		Arguments:   []*mcp.PromptArgument{{Name: "topic", Required: true}},
	}, summarize)
}

func readNote(_ context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	text := "# " + strings.TrimPrefix(request.Params.URI, "note:///") + "\n\nA sample note."
	note := &mcp.ResourceContents{URI: request.Params.URI, MIMEType: "text/markdown", Text: text}
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{note}}, nil
}

func summarize(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	text := "Summarize my notes on " + request.Params.Arguments["topic"] + "."
	message := &mcp.PromptMessage{Role: "user", Content: &mcp.TextContent{Text: text}}
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{message}}, nil
}
