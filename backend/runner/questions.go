package runner

import (
	"context"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/desktop"
	"patchbay/backend/pi"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/schemaform"
	"patchbay/backend/view"
)

// An asker puts a server's questions to the user.
type asker struct {
	mask present.Mask

	mu    sync.Mutex // nothing else is called under it
	open  *openQuestion
	count int
}

// An openQuestion is the one that waits for the user.
type openQuestion struct {
	view.Question
	form    schemaform.Form
	answers chan conn.Answer
}

func (a *asker) ask(ctx context.Context, req *request, question conn.Question) (conn.Answer, error) {
	shown, err := a.questionOf(req.server.Name, question)
	if err != nil {
		return conn.Answer{}, err
	}
	return a.await(ctx, req.shown, shown, schemaform.New(question.Schema)), nil
}

func (a *asker) questionOf(server string, question conn.Question) (view.Question, error) {
	shown := view.Question{Server: server, Message: a.mask.Short(question.Message)}
	if question.Schema != "" {
		form := schemaform.New(question.Schema)
		shown.Form = maskForm(a.mask, form)
		shown.Start = form.Start().Value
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

func (a *asker) await(ctx context.Context, call shownCall, shown view.Question, form schemaform.Form) conn.Answer {
	a.mu.Lock()
	a.count++
	shown.ID = a.count
	open := &openQuestion{Question: shown, form: form, answers: make(chan conn.Answer, 1)}
	a.open = open
	a.mu.Unlock()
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
func (r *Runner) Answer(questionID int, reply view.Reply, value view.Value) ([]view.Fault, error) {
	r.asker.mu.Lock()
	open := r.asker.open
	r.asker.mu.Unlock()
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
		filled := open.form.Fill(value)
		if len(filled.Faults) > 0 {
			return maskFaults(r.mask, filled.Faults), nil
		}
		answer.Content = filled.JSON
	}
	select {
	case open.answers <- answer:
	default: // the first answer counts
	}
	return []view.Fault{}, nil
}

// walkThrough takes the user through the pages that a tool needs first. The tool is not run again.
func (a *asker) walkThrough(ctx context.Context, on *conn.Session, req *request, step *conn.WebStep) error {
	if !req.visit.withInput || len(step.Questions) == 0 {
		return problem.New(problem.WebStep, "The tool needs a step in the browser first, and did not run.").
			Try("Switch on requests for input, and run it again.")
	}
	for _, question := range step.Questions {
		question.Schema = ""
		shown, err := a.questionOf(req.server.Name, question)
		if err != nil {
			return err
		}
		if !a.offerPage(ctx, req.shown, on, question.ID, shown) {
			return problem.New(problem.Cancelled, "The step in the browser was not taken, and the tool did not run.")
		}
	}
	return problem.New(problem.WebStep, "The step in the browser is done, and the tool has not run.").
		Try("Run it again when you are ready.")
}

// offerPage shows a page's address, then waits until the server confirms it or the user says that it is done.
func (a *asker) offerPage(ctx context.Context, call shownCall, on *conn.Session, id string, page view.Question) bool {
	unconfirmed, confirm := context.WithCancel(ctx)
	defer confirm()
	stopListening := on.Listen(func(method string, params gjson.Result) {
		if method == "notifications/elicitation/complete" && params.Get("elicitationId").Str == id {
			confirm()
		}
	})
	defer stopListening()
	accepts := func(ctx context.Context) bool {
		return a.await(ctx, call, page, schemaform.Form{}).Action == string(view.Accept)
	}
	if !accepts(ctx) {
		return false
	}
	page.Waiting = true
	saysDone := accepts(unconfirmed)
	isConfirmed := unconfirmed.Err() != nil && ctx.Err() == nil
	return saysDone || isConfirmed
}
