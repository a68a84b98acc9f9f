package runner

import (
	"slices"

	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// An attachment is the server on which the runner works.
type attachment struct {
	id, name string
	own      *conn.Session // nil while it uses the card's connection
	tools    []pi.Tool
}

func (a attachment) tool(name string) (pi.Tool, bool) {
	at := slices.IndexFunc(a.tools, func(tool pi.Tool) bool { return tool.Name == name })
	if at < 0 {
		return pi.Tool{}, false
	}
	return a.tools[at], true
}

var errNotConnected = problem.New(problem.Waiting, "The server is not connected.").Try("Reconnect it first.")

// connected returns a server whose card has a session.
func (r *Runner) connected(id string) (*status.Server, error) {
	server, err := r.board.Server(id)
	if err == nil && server.Status.Session == nil {
		return nil, errNotConnected
	}
	return server, err
}

func (r *Runner) attachment() attachment {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.attached
}

// replaceAttachment puts a newer form of an attachment in its place, unless the runner has moved on.
func (r *Runner) replaceAttachment(old, next attachment) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.attached.id == old.id && r.attached.own == old.own {
		r.attached = next
	}
}

// Attach points the runner at a server. With withInput it
// opens a connection of its own that offers elicitation, which the card's, like Pi's, does not.
func (r *Runner) Attach(id string, withInput bool) error {
	r.Detach()
	attached := attachment{id: id}
	server, err := r.connected(id)
	if err == nil {
		attached.name = server.Name
		attached.tools = server.Status.Tools
	}
	if err == nil && withInput {
		attached.own, attached.tools, err = r.connectOwn(server)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.attached = attached
	return err
}

// Detach cancels any call and closes the runner's own connection.
func (r *Runner) Detach() {
	r.Cancel()
	r.tasks.Cancel(attachTask)
}

// Tools returns what the attached server offers. On the card's connection that follows the server.
func (r *Runner) Tools() []view.Runnable {
	attached := r.attachment()
	if server, err := r.connected(attached.id); err == nil && attached.own == nil {
		attached.tools = server.Status.Tools
		r.replaceAttachment(attached, attached)
	}
	tools := []view.Runnable{}
	for _, tool := range attached.tools {
		tools = append(tools, view.Runnable{Name: tool.Name, Label: redact.Inert(tool.Name)})
	}
	return tools
}

// sessionFor returns the connection for a call, opening the runner's own again if it was lost.
func (r *Runner) sessionFor(attached attachment) (*conn.Session, error) {
	server, err := r.connected(attached.id)
	if err != nil {
		return nil, err
	}
	if attached.own == nil {
		return server.Status.Session, nil
	}
	select {
	case <-attached.own.Done():
	default:
		return attached.own, nil
	}
	next := attached
	if next.own, next.tools, err = r.connectOwn(server); err != nil {
		return nil, err
	}
	r.replaceAttachment(attached, next)
	return next.own, nil
}

// connectOwn opens a second connection, which ends with the card's at the latest.
func (r *Runner) connectOwn(server *status.Server) (*conn.Session, []pi.Tool, error) {
	_, spec, err := r.connections.Spec(server.ID())
	if err != nil {
		return nil, nil, err
	}
	spec.Elicits = true
	ctx, end := r.tasks.Begin(attachTask)
	session, tools, err := conn.Connect(ctx, spec)
	if err != nil {
		end()
		return nil, nil, err
	}
	go func() {
		defer end()
		defer session.Close()
		select {
		case <-ctx.Done():
		case <-server.Ended:
		}
	}()
	return session, tools, nil
}
