package runner

import (
	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/schemaform"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// The functions here serve the commands. They are no methods, since the window binds every method.

// CallOnce starts a server, runs one tool and returns its result as it came, unmasked.
func CallOnce(r *Runner, id string, call conn.Call) (gjson.Result, error) {
	if _, err := schemaform.ParseObject(call.Arguments); err != nil {
		return gjson.Result{}, err
	}
	server, err := start(r, id)
	if err != nil {
		return gjson.Result{}, err
	}
	tool, err := findTool(server, call.Tool)
	if err != nil {
		return gjson.Result{}, err
	}
	ctx, end := r.tasks.Begin(requestTask)
	defer end()
	learnSecrets(r.mask, tool, call.Arguments)
	logStart := server.Log.Last()
	result, err := server.Status.Session.CallTool(ctx, call)
	if problem.Is(err, problem.OutcomeUnknown) {
		err = conn.WithOutput(problem.From(err), server.Log.Since(logStart))
	}
	return result, err
}

// A Described is a tool as a command prints it. It is masked.
type Described struct {
	view.Runnable
	Form       view.Form
	Definition *jsonedit.Object // with the schemas
}

// Describe starts a server and returns the tools with some names, or without any all of them.
func Describe(r *Runner, id string, names ...string) ([]Described, error) {
	server, err := start(r, id)
	if err != nil {
		return nil, err
	}
	var tools []pi.Tool
	for _, name := range names {
		tool, err := findTool(server, name)
		if err != nil {
			return nil, err
		}
		tools = append(tools, tool)
	}
	if len(names) == 0 {
		tools = server.Status.Tools
	}
	described := make([]Described, len(tools))
	for i, tool := range tools {
		described[i] = Described{
			Runnable:   runnableOf(tool, r.mask.Text),
			Form:       maskForm(r.mask, schemaform.New(tool.Schema)),
			Definition: definitionOf(r.mask, tool),
		}
	}
	return described, nil
}

func start(r *Runner, id string) (*status.Server, error) {
	server, err := r.visits.connections.Connect(id)
	switch {
	case err != nil:
		return nil, err
	case server.Fault == nil && !server.Enabled:
		return nil, problem.From(whyNotConnected(server)).
			Try("To enable it, run: patchbay set %s --enabled=true", server.Name)
	case !server.IsConnected():
		return nil, whyNotConnected(server)
	}
	return server, nil
}

func findTool(server *status.Server, name string) (pi.Tool, error) {
	if tool, ok := toolNamed(server.Status.Tools, name); ok {
		return tool, nil
	}
	return pi.Tool{}, problem.New(problem.NotFound, "%s has no tool named %q.", server.Name, name).
		Try("To see its tools, run: patchbay tools %s", server.Name)
}
