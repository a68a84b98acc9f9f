package panel

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/schemaform"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
)

const (
	callTask   = "call"
	attachTask = "runner"
	maxHistory = 30
	maxKept    = 64 << 20
)

// Runner calls tools by hand, and reads resources and prompts.
type Runner struct {
	p *Panel

	mu       sync.Mutex
	attached attachment
	history  []record
	lastID   int
	asking   *asking
}

// A record is an outcome with what is needed to repeat it or save it whole.
type record struct {
	view.Outcome
	cardID, tool, arguments string
	result                  gjson.Result
}

// Runner returns that facet, which keeps the history.
func (p *Panel) Runner() *Runner { return &Runner{p: p} }

// Cancel stops the call under way.
func (r *Runner) Cancel() { r.p.cancel(callTask) }

func (r *Runner) tool(name string) pi.Tool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if at := slices.IndexFunc(r.attached.tools, func(tool pi.Tool) bool { return tool.Name == name }); at >= 0 {
		return r.attached.tools[at]
	}
	return pi.Tool{}
}

// Form returns a tool's arguments as fields, at their defaults.
func (r *Runner) Form(name string) view.ToolForm {
	tool := r.tool(name)
	form := schemaform.New(tool.Schema)
	return view.ToolForm{
		Description: r.p.shortText(tool.Description),
		ReadOnly:    tool.ReadOnly,
		Destructive: tool.Destructive,
		Inputs:      r.p.inputsOf(form),
		Filled:      form.Fill("", form.Defaults()),
	}
}

// inputsOf masks a form's words. Its values stay as they are, since they go back to the server.
func (p *Panel) inputsOf(form schemaform.Form) []view.Input {
	inputs := form.Inputs()
	for i := range inputs {
		input := &inputs[i]
		input.Label, input.Description, input.Example = p.text(
			input.Label,
		), p.text(
			input.Description,
		), p.shortText(
			input.Example,
		)
		for j, option := range input.Options {
			input.Options[j].Label = p.text(option.Label)
		}
	}
	return inputs
}

// Fill lays a form's values over its JSON.
func (r *Runner) Fill(name, json string, values map[string]string) view.Filled {
	return schemaform.New(r.tool(name).Schema).Fill(json, values)
}

// Read returns the form's values for JSON that the user typed.
func (r *Runner) Read(name, json string) view.Filled {
	return schemaform.New(r.tool(name).Schema).Read(json)
}

// Call runs a tool, once, and returns when it is over.
func (r *Runner) Call(tool, arguments string) (view.Outcome, error) {
	r.mu.Lock()
	attached := r.attached
	r.mu.Unlock()
	if fault := schemaform.New("{}").Read(arguments).Faults[""]; fault != "" {
		return view.Outcome{}, problem.New(problem.BadInput, "%s", fault)
	}
	session, err := r.sessionFor(attached)
	if err != nil {
		return view.Outcome{}, err
	}
	r.p.secrets.Add(schemaform.New(r.tool(tool).Schema).Secrets(arguments)...)
	ctx, end := r.p.begin(callTask)
	defer end()
	call := &view.Call{}
	r.p.update(func() { r.p.call = call })
	defer r.p.update(func() {
		if r.p.call == call {
			r.p.call = nil
		}
	})
	return r.record(record{cardID: attached.id, tool: tool, arguments: arguments}, func() (gjson.Result, error) {
		result, err := session.CallTool(ctx, conn.Call{
			Tool: tool, Arguments: arguments,
			Progress: func(done, total float64, message string) {
				r.p.update(func() { call.Done, call.Total, call.Message = done, total, r.p.shortText(message) })
			},
			Ask: func(ctx context.Context, question conn.Question) (conn.Answer, error) {
				return r.ask(ctx, call, attached.name, question)
			},
		})
		if step, ok := errors.AsType[*conn.WebStep](err); ok {
			err = r.walkThrough(ctx, call, attached, step)
		}
		return result, err
	}), nil
}

// Again repeats a call from the history.
func (r *Runner) Again(outcomeID int) (view.Outcome, error) {
	past, err := r.recall(outcomeID)
	if err != nil {
		return view.Outcome{}, err
	}
	return r.Call(past.tool, past.arguments)
}

// record times a request, and keeps its outcome.
func (r *Runner) record(made record, request func() (gjson.Result, error)) view.Outcome {
	started := time.Now()
	result, err := request()
	made.result, made.Outcome = result, view.Outcome{
		Tool:         made.tool,
		Arguments:    r.p.text(made.arguments),
		Time:         started.Format(time.TimeOnly),
		Milliseconds: time.Since(started).Milliseconds(),
		IsError:      result.Get("isError").Bool(),
		Problem:      r.p.Explain(err),
	}
	blocks := toolresult.Blocks(result)
	for i, block := range blocks {
		if blocks[i].Label = r.p.shortText(block.Label); !toolresult.IsMedia(block) {
			blocks[i].Text = r.p.text(block.Text)
		}
	}
	made.Blocks, made.Shortened = toolresult.Shorten(blocks)

	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastID++
	made.ID = r.lastID
	// Only the latest read is kept, so that watching a resource does not push the calls out.
	r.history = append(
		[]record{made},
		slices.DeleteFunc(r.history, func(past record) bool { return past.tool == "" })...)
	for i, size := 0, 0; i < len(r.history); i++ {
		if size += len(r.history[i].result.Raw); i >= maxHistory || size > maxKept {
			r.history = slices.Delete(r.history, i, len(r.history))
		}
	}
	return made.Outcome
}

func (r *Runner) recall(outcomeID int) (record, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if at := slices.IndexFunc(r.history, func(past record) bool { return past.ID == outcomeID }); at >= 0 {
		return r.history[at], nil
	}
	return record{}, problem.New(problem.NotFound, "That result is no longer kept.")
}

// History returns a server's past calls, newest first and without their results.
func (r *Runner) History(id string) []view.Outcome {
	r.mu.Lock()
	defer r.mu.Unlock()
	outcomes := []view.Outcome{}
	for _, past := range r.history {
		if past.Blocks = nil; past.cardID == id && past.tool != "" {
			outcomes = append(outcomes, past.Outcome)
		}
	}
	return outcomes
}

// Past returns an outcome from the history.
func (r *Runner) Past(outcomeID int) (view.Outcome, error) {
	past, err := r.recall(outcomeID)
	return past.Outcome, err
}

// Save writes a whole result, unmasked, to a file that only the user can read.
func (r *Runner) Save(outcomeID int, path string) (view.Done, error) {
	past, err := r.recall(outcomeID)
	if err != nil {
		return view.Done{}, err
	}
	_ = os.Chmod(path, 0o600) // a file that is replaced would keep its mode
	return view.Done{Message: "Saved " + path + "."}, safefile.WritePrivate(path, []byte(toolresult.Whole(past.result)))
}

// CallOnce connects to a server, runs one tool and returns its result as it came.
func (p *Panel) CallOnce(
	id, tool, arguments string,
	progress func(done, total float64, message string),
) (gjson.Result, error) {
	ctx, end := p.begin(callTask)
	defer end()
	l, spec, err := p.connectable(id)
	if fault := schemaform.New("{}").Read(arguments).Faults[""]; fault != "" {
		err = problem.New(problem.BadInput, "%s", fault)
	} else if err == nil && !l.server.Enabled {
		err = problem.New(problem.BadInput, "%s is disabled.", l.server.Name).
			Try("To enable it, run: patchbay set %s --enabled=true", l.server.Name)
	}
	if err != nil {
		return gjson.Result{}, err
	}
	session, tools, err := conn.Connect(ctx, spec)
	if err != nil {
		return gjson.Result{}, err
	}
	defer session.Close()
	if !slices.ContainsFunc(tools, func(offered pi.Tool) bool { return offered.Name == tool }) {
		return gjson.Result{}, problem.New(problem.NotFound, "%s has no tool named %q.", l.server.Name, tool).
			Try("To see its tools, run: patchbay list")
	}
	return session.CallTool(ctx, conn.Call{Tool: tool, Arguments: arguments, Progress: progress})
}
