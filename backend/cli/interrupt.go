package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"patchbay/backend/panel"
)

// stopGrace is how long an interrupted command has to tell its servers. Any still there are then ended, as they
// are however Patchbay exits.
const stopGrace = 250 * time.Millisecond

// An interruption is the signal that ended a command.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return i.signal.String() }

// status returns the exit status by which shells report the signal: 130 for Ctrl-C.
func (i interruption) status() int { return 128 + int(i.signal) }

// untilInterrupted returns a context that ends on Ctrl-C, a hang-up or a request to terminate.
// Its cause is then an interruption.
func untilInterrupted() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		received, _ := (<-signals).(syscall.Signal)
		cancel(interruption{received})
	}()
	return ctx
}

// A mutedAfter drops what is written once a context has ended. Work that was cut short would report wrong results.
type mutedAfter struct {
	ctx context.Context
	out io.Writer
}

func (m mutedAfter) Write(text []byte) (int, error) {
	select {
	case <-m.ctx.Done():
		return len(text), nil
	default:
		return m.out.Write(text)
	}
}

// runToEnd does a command's work and closes its panel. If ctx ends first it does not wait for the work, which may be
// blocked on the keyboard, but only until the panel has made sure that exiting loses nothing.
func runToEnd(ctx context.Context, p *panel.Panel, work func() error) error {
	done := make(chan error, 1)
	go func() {
		err := work()
		p.Close()
		done <- err
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return cmp.Or(p.Halt(), err)
		}
		return p.Halt()
	case <-ctx.Done():
	}
	graceOver := time.After(stopGrace)
	lost := p.Halt()
	select {
	case <-done:
	case <-graceOver:
	}
	return lost
}
