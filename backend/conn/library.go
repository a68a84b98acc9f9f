package conn

import (
	"cmp"
	"context"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
)

// Resources lists the server's resources.
func (s *Session) Resources(ctx context.Context) ([]gjson.Result, error) {
	resources, err := s.list(ctx, "resources", func(ctx context.Context, cursor string) error {
		return ignoreResult(s.client.ListResources(ctx, &mcp.ListResourcesParams{Cursor: cursor}))
	})
	return explained(resources, cmp.Or(err, resourceRule.check(resources)))
}

// Templates lists the server's resource templates. A server that lacks the method has none.
func (s *Session) Templates(ctx context.Context) ([]gjson.Result, error) {
	templates, err := s.list(ctx, "resourceTemplates", func(ctx context.Context, cursor string) error {
		return ignoreResult(s.client.ListResourceTemplates(ctx, &mcp.ListResourceTemplatesParams{Cursor: cursor}))
	})
	if failure := serverError(err); failure != nil && failure.Code == jsonrpc.CodeMethodNotFound {
		return nil, nil
	}
	return explained(templates, cmp.Or(err, templateRule.check(templates)))
}

// Prompts lists the server's prompts.
func (s *Session) Prompts(ctx context.Context) ([]gjson.Result, error) {
	return explained(s.list(ctx, "prompts", func(ctx context.Context, cursor string) error {
		return ignoreResult(s.client.ListPrompts(ctx, &mcp.ListPromptsParams{Cursor: cursor}))
	}))
}

// ReadResource returns a resource's contents.
func (s *Session) ReadResource(ctx context.Context, uri string) (gjson.Result, error) {
	send := func(ctx context.Context, responses mcp.InputResponseMap, state string) error {
		params := &mcp.ReadResourceParams{URI: uri, InputResponses: responses, RequestState: state}
		return ignoreResult(s.client.ReadResource(ctx, params))
	}
	return explained(s.sendWithInput(ctx, &request{}, nil, send))
}

// GetPrompt returns a prompt's messages.
func (s *Session) GetPrompt(ctx context.Context, name string, arguments map[string]string) (gjson.Result, error) {
	send := func(ctx context.Context, responses mcp.InputResponseMap, state string) error {
		params := &mcp.GetPromptParams{Name: name, Arguments: arguments, InputResponses: responses, RequestState: state}
		return ignoreResult(s.client.GetPrompt(ctx, params))
	}
	return explained(s.sendWithInput(ctx, &request{}, nil, send))
}

// Complete suggests values for one argument of a prompt or, with isTemplate, a resource template.
func (s *Session) Complete(
	ctx context.Context,
	name string,
	isTemplate bool,
	argument string,
	arguments map[string]string,
) ([]gjson.Result, error) {
	params := &mcp.CompleteParams{
		Ref:      &mcp.CompleteReference{Type: "ref/prompt", Name: name},
		Argument: mcp.CompleteParamsArgument{Name: argument, Value: arguments[argument]},
		Context:  &mcp.CompleteContext{Arguments: arguments},
	}
	if isTemplate {
		params.Ref = &mcp.CompleteReference{Type: "ref/resource", URI: name}
	}
	result, err := new(request).do(ctx, func(ctx context.Context) error {
		return ignoreResult(s.client.Complete(ctx, params))
	})
	return explained(result.Get("completion.values").Array(), err)
}

// Watch calls changed, which must not block, whenever a resource does, until ctx or the session ends.
func (s *Session) Watch(ctx context.Context, uri string, changed func()) error {
	stopListening := s.Listen(func(method string, params gjson.Result) {
		if method == "notifications/resources/updated" && params.Get("uri").Str == uri {
			changed()
		}
	})
	defer stopListening()
	err := s.client.Subscribe(ctx, &mcp.SubscribeParams{URI: uri})
	if err != nil && ctx.Err() == nil { // a cancelled subscription may have arrived, so it is withdrawn below
		return explain(err)
	}
	select {
	case <-s.life.Done():
		return problem.New(problem.Waiting, "The connection has ended, and watching with it.").
			Try("Switch it on again once the server is back.")
	case <-ctx.Done():
		_ = s.client.Unsubscribe(s.life, &mcp.UnsubscribeParams{URI: uri}) // further notifications go unheard anyway
		return nil
	}
}

func explained[T any](value T, err error) (T, error) {
	if err != nil {
		return value, explain(err)
	}
	return value, nil
}
