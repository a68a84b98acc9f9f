package panel

import (
	"context"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/desktop"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/schemaform"
	"patchbay/backend/view"
)

// asking is the one question that waits for the user.
type asking struct {
	view.Question
	form    schemaform.Form
	answers chan conn.Answer
}

// ask puts a server's question to the user.
func (r *Runner) ask(ctx context.Context, call *view.Call, server string, question conn.Question) (conn.Answer, error) {
	shown, err := r.questionOf(server, question)
	if err != nil {
		return conn.Answer{}, err
	}
	return r.await(ctx, call, shown, schemaform.New(question.Schema)), nil
}

func (r *Runner) questionOf(server string, question conn.Question) (view.Question, error) {
	shown := view.Question{
		Server:  server,
		Message: r.p.shortText(question.Message),
		Inputs:  r.p.inputsOf(schemaform.New(question.Schema)),
	}
	if question.Schema != "" {
		return shown, nil
	}
	page := pi.ParseURL(question.URL)
	if !pi.IsSecureURL(question.URL) || page.Username() != "" || page.Password() != "" {
		return shown, problem.New(
			problem.InsecureEndpoint,
			"The server asked to open a link that is not https, or that holds credentials, so it was refused.",
		)
	}
	shown.URL, shown.Site, shown.International = page.Href(
		false,
	), page.Host(), strings.Contains(
		page.Hostname(),
		"xn--",
	)
	return shown, nil
}

func (r *Runner) await(ctx context.Context, call *view.Call, shown view.Question, form schemaform.Form) conn.Answer {
	r.mu.Lock()
	r.lastID++
	shown.ID = r.lastID
	open := &asking{shown, form, make(chan conn.Answer, 1)}
	r.asking = open
	r.mu.Unlock()
	r.p.update(func() { call.Question = &shown })
	defer r.p.update(func() { call.Question = nil })
	select {
	case answer := <-open.answers:
		return answer
	case <-ctx.Done():
		return conn.Answer{Action: "cancel"}
	}
}

// Answer replies "accept", "decline" or "cancel" to a question, or "open" to
// accept a page and open it. Values go only with accept, and only if none has a fault.
func (r *Runner) Answer(questionID int, action string, values map[string]string) (faults map[string]string, err error) {
	r.mu.Lock()
	open := r.asking
	r.mu.Unlock()
	if open == nil || open.ID != questionID {
		return nil, problem.New(problem.NotFound, "That request is over.")
	}
	answer := conn.Answer{Action: action}
	if action == "open" {
		answer.Action, err = "accept", desktop.OpenURL(open.URL)
	} else if action == "accept" && open.URL == "" {
		filled := open.form.Fill("", values)
		answer.Content, faults = filled.JSON, filled.Faults
	}
	if err != nil || len(faults) > 0 {
		return faults, err
	}
	select {
	case open.answers <- answer:
	default: // the first answer counts
	}
	return map[string]string{}, nil
}

// walkThrough takes the user through the pages that a tool needs first. The tool is not run again.
func (r *Runner) walkThrough(ctx context.Context, call *view.Call, attached attachment, step *conn.WebStep) error {
	if attached.session == nil || len(step.Questions) == 0 {
		return problem.New(problem.WebStep, "The tool needs a step in the browser first, and did not run.").
			Try("Switch on requests for input, and run it again.")
	}
	for _, question := range step.Questions {
		question.Schema = ""
		shown, err := r.questionOf(attached.name, question)
		if err != nil {
			return err
		}
		if !r.visit(ctx, call, attached.session, question.ID, shown) {
			return problem.New(problem.Cancelled, "The step in the browser was not taken, and the tool did not run.")
		}
	}
	return problem.New(problem.WebStep, "The step in the browser is done, and the tool has not run.").
		Try("Run it again when you are ready.")
}

// visit offers a page, then waits until the server confirms it or the user says that it is done.
func (r *Runner) visit(
	ctx context.Context,
	call *view.Call,
	session *conn.Session,
	id string,
	shown view.Question,
) bool {
	unconfirmed, confirm := context.WithCancel(ctx)
	defer confirm()
	defer session.Listen(func(method string, params gjson.Result) {
		if method == "notifications/elicitation/complete" && params.Get("elicitationId").Str == id {
			confirm()
		}
	})()
	if r.await(ctx, call, shown, schemaform.Form{}).Action != "accept" {
		return false
	}
	shown.Waiting = true
	return r.await(unconfirmed, call, shown, schemaform.Form{}).Action == "accept" ||
		(unconfirmed.Err() != nil && ctx.Err() == nil)
}
