package runner

import (
	"context"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/status"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
)

// A request is one thing that the user asked of a server, while it is under way.
type request struct {
	*record
	visit   *visit
	server  *status.Server // once it is connected
	shown   shownCall
	started time.Time
}

// A sendFunc makes a request on the connection that was found for it.
type sendFunc func(ctx context.Context, on *conn.Session, req *request) (gjson.Result, error)

// send makes a request on the attached server, which is held from then on.
func (r *Runner) send(asked view.Outcome, send sendFunc) (view.Outcome, error) {
	return r.perform(asked, func(ctx context.Context, req *request) (gjson.Result, error) {
		server, session, err := r.visits.session(ctx, req.visit)
		if err != nil {
			return gjson.Result{}, err
		}
		if err := r.visits.hold(req.visit, server, session); err != nil {
			return gjson.Result{}, err
		}
		req.server = server
		req.started = time.Now() // waiting for the server to start is no part of the request's time
		return send(ctx, session, req)
	})
}

// perform does some work in place of any that is under way. It shows it, times it, traces it and keeps its outcome.
func (r *Runner) perform(
	asked view.Outcome,
	work func(context.Context, *request) (gjson.Result, error),
) (view.Outcome, error) {
	visit := r.visits.current()
	server, err := r.board.Server(visit.id)
	if err != nil {
		return view.Outcome{}, err
	}
	ctx, end := r.tasks.Begin(requestTask)
	defer end()
	req := &request{record: r.history.begin(server, asked), visit: visit, started: time.Now()}
	req.shown = showCall(r.board, req.ID)
	defer req.shown.end()

	result, err := work(ctx, req)
	req.trace.endSoon()
	req.result = result
	req.Time = req.started.Format(time.TimeOnly)
	req.Milliseconds = time.Since(req.started).Milliseconds()
	req.Subject = r.mask.Short(req.Subject)
	req.Arguments = r.mask.Short(req.Arguments)
	req.Bytes = len(result.Raw)
	req.IsError = result.Get("isError").Bool()
	req.Problem = r.mask.Secrets.Problem(err)
	req.Blocks, req.Shortened = toolresult.Blocks(toolresult.Parts(result), r.mask.Text)
	r.history.finish(req.record)
	return req.Outcome, nil
}

// Restart starts the attached server afresh, and returns once it has answered or failed.
func (r *Runner) Restart() (view.Outcome, error) {
	restart := func(ctx context.Context, req *request) (gjson.Result, error) {
		if err := r.visits.connections.Reconnect(req.visit.id); err != nil {
			return gjson.Result{}, err
		}
		_, _, err := r.visits.session(ctx, req.visit)
		return gjson.Result{}, err
	}
	return r.perform(view.Outcome{Kind: view.RestartRequest, Subject: "Restart"}, restart)
}

// A shownCall is a request's place in the window. Once a later one has taken it, changes do nothing.
type shownCall struct {
	board Board
	id    int
}

func showCall(board Board, id int) shownCall {
	board.Show(func(activity *view.Activity) { activity.Call = &view.Call{ID: id} })
	return shownCall{board: board, id: id}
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
