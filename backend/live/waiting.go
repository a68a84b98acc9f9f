package live

import (
	"context"

	"patchbay/backend/plan"
	"patchbay/backend/status"
)

// NextPlan waits for a plan other than the one given. It returns nil once the core is closing.
func (b *Board) NextPlan(known *plan.Plan) *plan.Plan {
	b.waitUntil(b.life, func() bool { return b.now.Plan != known })
	if b.life.Err() != nil {
		return nil
	}
	return b.Plan()
}

// Settled returns a server once it is no longer connecting, or ctx has ended. It wakes one that rests.
func (c *Connections) Settled(ctx context.Context, id string) (*status.Server, error) {
	if server, err := c.board.Server(id); err == nil && !server.RestedAt.IsZero() {
		_ = c.change(id, c.Rest.need) // if it has gone, the answer below says so
	}
	c.board.waitUntil(ctx, func() bool {
		e := c.board.byID[id]
		return e == nil || e.hasAnswered()
	})
	return c.board.Server(id)
}
