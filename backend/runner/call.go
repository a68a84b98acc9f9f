package runner

import (
	"context"
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/present"
	"patchbay/backend/schemaform"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
)

const maxMismatches = 20

// Call runs a tool, once, and returns when it is over.
func (r *Runner) Call(name, arguments string) (view.Outcome, error) {
	if _, err := schemaform.ParseObject(arguments); err != nil {
		return view.Outcome{}, err
	}
	tool, _ := toolNamed(r.visits.tools(r.visits.current()), name)
	learnSecrets(r.mask, tool, arguments)
	asked := view.Outcome{Kind: view.CallRequest, Subject: name, Tool: name, Arguments: arguments}
	return r.send(asked, func(ctx context.Context, on *conn.Session, req *request) (gjson.Result, error) {
		if now, _ := toolNamed(r.visits.tools(req.visit), name); now != tool { // the server has started meanwhile
			tool = now
			learnSecrets(r.mask, tool, arguments)
		}
		result, err := on.CallTool(ctx, r.callOf(req, name, arguments))
		if step, ok := errors.AsType[*conn.WebStep](err); ok {
			err = r.asker.walkThrough(ctx, on, req, step)
		}
		if err == nil {
			req.Flaws = toolresult.CallFlaws(result)
		}
		if err == nil && tool.OutputSchema != "" && !result.Get("isError").Bool() {
			req.HasOutputSchema = true
			req.Mismatches = maskFaults(r.mask, mismatchesOf(result, tool.OutputSchema))
		}
		return result, err
	})
}

func (r *Runner) callOf(req *request, tool, arguments string) conn.Call {
	return conn.Call{
		Tool:      tool,
		Arguments: arguments,
		Progress: func(done, total float64, message string) {
			message = r.mask.Short(message)
			req.shown.revise(func(call *view.Call) {
				call.Done = done
				call.Total = total
				call.Message = message
			})
		},
		Ask: func(ctx context.Context, question conn.Question) (conn.Answer, error) {
			return r.asker.ask(ctx, req, question)
		},
	}
}

// mismatchesOf checks a result against its tool's output schema.
func mismatchesOf(result gjson.Result, outputSchema string) []view.Fault {
	structured := result.Get("structuredContent")
	switch {
	case !structured.Exists():
		return []view.Fault{{Text: "It has no structuredContent."}}
	case !structured.IsObject():
		return []view.Fault{{Text: "Its structuredContent is not an object."}}
	}
	faults := schemaform.New(outputSchema).Read(structured.Raw).Faults
	return faults[:min(len(faults), maxMismatches)]
}

// learnSecrets makes a call's passwords known to the masks, before anything of it is shown.
func learnSecrets(mask present.Mask, tool pi.Tool, arguments string) {
	mask.Secrets.Add(schemaform.New(tool.Schema).Secrets(arguments)...)
}

func toolNamed(tools []pi.Tool, name string) (pi.Tool, bool) {
	at := slices.IndexFunc(tools, func(tool pi.Tool) bool { return tool.Name == name })
	if at < 0 {
		return pi.Tool{}, false
	}
	return tools[at], true
}
