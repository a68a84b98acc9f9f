package runner

import (
	"context"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/status"
)

// An ownConnection is a second one to a server, which offers elicitation.
type ownConnection struct {
	*conn.Session
	cardEnded <-chan struct{} // it lasts no longer than this run of the card's
	tools     atomic.Pointer[[]pi.Tool]
	isStale   atomic.Bool // the server has changed its tools since
}

// ownConnection returns a visit's own connection with its tools up to date, opening it again if it was lost.
func (s *visits) ownConnection(ctx context.Context, v *visit, server *status.Server) (*ownConnection, error) {
	select {
	case v.opening <- struct{}{}:
		defer func() { <-v.opening }()
	case <-ctx.Done():
		return nil, errCancelled
	}
	own := v.own.Load()
	if own != nil && !hasEnded(own.Session) && own.cardEnded == server.Ended {
		own.relist(ctx)
		return own, nil
	}
	if own != nil {
		own.Close() // it waits, since some servers cannot run twice
	}
	own, err := s.connectOwn(ctx, v, server)
	if err == nil {
		v.own.Store(own)
	}
	return own, err
}

// relist keeps the old tools if listing fails, as a card does.
func (c *ownConnection) relist(ctx context.Context) {
	if !c.isStale.Swap(false) {
		return
	}
	if tools, err := c.Tools(ctx); err == nil {
		c.tools.Store(&tools)
	}
}

func (s *visits) connectOwn(ctx context.Context, v *visit, server *status.Server) (*ownConnection, error) {
	_, spec, err := s.connections.Spec(v.id)
	if err != nil {
		return nil, err
	}
	spec.Elicits = true
	life, end := s.tasks.Begin(ownTask)
	session, tools, err := conn.Connect(ctx, spec)
	if err != nil {
		end()
		return nil, err
	}
	own := &ownConnection{Session: session, cardEnded: server.Ended}
	own.tools.Store(&tools)
	session.Listen(func(method string, _ gjson.Result) {
		if method == toolsChanged {
			own.isStale.Store(true)
		}
	})
	go func() {
		defer end()
		defer session.Close()
		select {
		case <-life.Done():
		case <-v.life.Done():
		case <-server.Ended:
		case <-session.Done():
		}
	}()
	return own, nil
}
