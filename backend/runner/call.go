package runner

import (
	"cmp"
	"context"
	"errors"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/backend/schemaform"
	"patchbay/backend/view"
)

// Call runs a tool, once, and returns when it is over.
func (r *Runner) Call(tool, arguments string) (view.Outcome, error) {
	if err := checkArguments(arguments); err != nil {
		return view.Outcome{}, err
	}
	attached := r.attachment()
	session, err := r.sessionFor(attached)
	if err != nil {
		return view.Outcome{}, err
	}
	ctx, end := r.tasks.Begin(callTask)
	defer end()
	shown := r.showCall()
	defer shown.end()
	call := conn.Call{
		Tool:      tool,
		Arguments: arguments,
		Progress: func(done, total float64, message string) {
			message = r.mask.Short(message)
			shown.revise(func(call *view.Call) {
				call.Done = done
				call.Total = total
				call.Message = message
			})
		},
		Ask: func(ctx context.Context, question conn.Question) (conn.Answer, error) {
			return r.ask(ctx, shown, attached.name, question)
		},
	}
	return r.record(record{cardID: attached.id, tool: tool, arguments: arguments}, func() (gjson.Result, error) {
		result, err := r.send(ctx, session, attached, call)
		if step, ok := errors.AsType[*conn.WebStep](err); ok {
			err = r.walkThrough(ctx, shown, attached, step)
		}
		return result, err
	}), nil
}

// Again repeats a call from the history.
func (r *Runner) Again(outcomeID int) (view.Outcome, error) {
	past, err := r.history.find(outcomeID)
	if err != nil {
		return view.Outcome{}, err
	}
	return r.Call(past.tool, past.arguments)
}

// Cancel stops the call under way.
func (r *Runner) Cancel() { r.tasks.Cancel(callTask) }

// CallOnce starts a server for a command, runs one tool and returns its result as it came.
// It is no method, since the window must not get a result that is not masked.
func CallOnce(r *Runner, id string, call conn.Call) (gjson.Result, error) {
	if err := checkArguments(call.Arguments); err != nil {
		return gjson.Result{}, err
	}
	server, err := r.connections.Connect(id)
	switch {
	case err != nil:
		return gjson.Result{}, err
	case server.Fault == nil && !server.Enabled:
		return gjson.Result{}, problem.New(problem.BadInput, "%s is disabled.", server.Name).
			Try("To enable it, run: patchbay set %s --enabled=true", server.Name)
	case !server.IsConnected():
		return gjson.Result{}, cmp.Or(server.Fault, server.Status.Problem, errNotConnected)
	}
	attached := attachment{id: id, name: server.Name, tools: server.Status.Tools}
	if _, ok := attached.tool(call.Tool); !ok {
		return gjson.Result{}, problem.New(problem.NotFound, "%s has no tool named %q.", server.Name, call.Tool).
			Try("To see its tools, run: patchbay list")
	}
	ctx, end := r.tasks.Begin(callTask)
	defer end()
	return r.send(ctx, server.Status.Session, attached, call)
}

// send makes a call, after making its secret arguments known to the masks.
func (r *Runner) send(ctx context.Context, on *conn.Session, to attachment, call conn.Call) (gjson.Result, error) {
	tool, _ := to.tool(call.Tool)
	r.mask.Secrets.Add(schemaform.New(tool.Schema).Secrets(call.Arguments)...)
	return on.CallTool(ctx, call)
}

func checkArguments(arguments string) error {
	if fault := schemaform.New("{}").Read(arguments).Faults[""]; fault != "" {
		return problem.New(problem.BadInput, "%s", fault)
	}
	return nil
}

// A shownCall is a call's place in the window. Once a later call has taken it, changes do nothing.
type shownCall struct {
	board Board
	id    int
}

func (r *Runner) showCall() shownCall {
	r.mu.Lock()
	r.calls++
	shown := shownCall{board: r.board, id: r.calls}
	r.mu.Unlock()
	r.board.Show(func(activity *view.Activity) { activity.Call = &view.Call{ID: shown.id} })
	return shown
}

func (s shownCall) revise(change func(*view.Call)) {
	s.board.Show(func(activity *view.Activity) {
		if s.isIn(activity) {
			activity.Call = new(*activity.Call)
			change(activity.Call)
		}
	})
}

func (s shownCall) end() {
	s.board.Show(func(activity *view.Activity) {
		if s.isIn(activity) {
			activity.Call = nil
		}
	})
}

func (s shownCall) isIn(activity *view.Activity) bool {
	return activity.Call != nil && activity.Call.ID == s.id
}
