package runner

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

// An openQuestion is the one that waits for the user.
type openQuestion struct {
	view.Question
	form    schemaform.Form
	answers chan conn.Answer
}

// ask puts a server's question to the user.
func (r *Runner) ask(ctx context.Context, call shownCall, server string, question conn.Question) (conn.Answer, error) {
	shown, err := r.questionOf(server, question)
	if err != nil {
		return conn.Answer{}, err
	}
	return r.await(ctx, call, shown, schemaform.New(question.Schema)), nil
}

func (r *Runner) questionOf(server string, question conn.Question) (view.Question, error) {
	shown := view.Question{
		Server:  server,
		Message: r.mask.Short(question.Message),
		Inputs:  r.inputsOf(schemaform.New(question.Schema)),
	}
	if question.Schema != "" {
		return shown, nil
	}
	page := pi.ParseURL(question.URL)
	if !pi.IsSecureURL(question.URL) || page.Username() != "" || page.Password() != "" {
		return shown, problem.New(problem.InsecureEndpoint,
			"The server asked to open a link that is not https, or that holds credentials, so it was refused.")
	}
	shown.URL = page.Href(false)
	shown.Site = page.Host()
	shown.International = strings.Contains(page.Hostname(), "xn--")
	return shown, nil
}

func (r *Runner) await(ctx context.Context, call shownCall, shown view.Question, form schemaform.Form) conn.Answer {
	r.mu.Lock()
	r.asked++
	shown.ID = r.asked
	open := &openQuestion{Question: shown, form: form, answers: make(chan conn.Answer, 1)}
	r.question = open
	r.mu.Unlock()
	call.revise(func(call *view.Call) { call.Question = &shown })
	defer call.revise(func(call *view.Call) { call.Question = nil })
	select {
	case answer := <-open.answers:
		return answer
	case <-ctx.Done():
		return conn.Answer{Action: string(view.Cancel)}
	}
}

// Answer replies to a question. Values go only with an acceptance, and only if none has a fault.
func (r *Runner) Answer(questionID int, reply view.Reply, values map[string]string) (map[string]string, error) {
	r.mu.Lock()
	open := r.question
	r.mu.Unlock()
	if open == nil || open.ID != questionID {
		return nil, problem.New(problem.NotFound, "That request is over.")
	}
	answer := conn.Answer{Action: string(reply)}
	if reply == view.OpenPage {
		if err := desktop.OpenURL(open.URL); err != nil {
			return nil, err
		}
		answer.Action = string(view.Accept)
	} else if reply == view.Accept && open.URL == "" {
		filled := open.form.Fill("", values)
		if len(filled.Faults) > 0 {
			return filled.Faults, nil
		}
		answer.Content = filled.JSON
	}
	select {
	case open.answers <- answer:
	default: // the first answer counts
	}
	return map[string]string{}, nil
}

// walkThrough takes the user through the pages that a tool needs first. The tool is not run again.
func (r *Runner) walkThrough(ctx context.Context, call shownCall, attached attachment, step *conn.WebStep) error {
	if attached.own == nil || len(step.Questions) == 0 {
		return problem.New(problem.WebStep, "The tool needs a step in the browser first, and did not run.").
			Try("Switch on requests for input, and run it again.")
	}
	for _, question := range step.Questions {
		question.Schema = ""
		shown, err := r.questionOf(attached.name, question)
		if err != nil {
			return err
		}
		if !r.visit(ctx, call, attached.own, question.ID, shown) {
			return problem.New(problem.Cancelled, "The step in the browser was not taken, and the tool did not run.")
		}
	}
	return problem.New(problem.WebStep, "The step in the browser is done, and the tool has not run.").
		Try("Run it again when you are ready.")
}

// visit offers a page, then waits until the server confirms it or the user says that it is done.
func (r *Runner) visit(ctx context.Context, call shownCall, on *conn.Session, id string, page view.Question) bool {
	unconfirmed, confirm := context.WithCancel(ctx)
	defer confirm()
	stopListening := on.Listen(func(method string, params gjson.Result) {
		if method == "notifications/elicitation/complete" && params.Get("elicitationId").Str == id {
			confirm()
		}
	})
	defer stopListening()
	accepts := func(ctx context.Context) bool {
		return r.await(ctx, call, page, schemaform.Form{}).Action == string(view.Accept)
	}
	if !accepts(ctx) {
		return false
	}
	page.Waiting = true
	saysDone := accepts(unconfirmed)
	isConfirmed := unconfirmed.Err() != nil && ctx.Err() == nil
	return saysDone || isConfirmed
}
