package conn_test

import (
	"context"
	"sync"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
	"patchbay/tests/kit"
)

type object = kit.Object

func newHome(t *testing.T) *kit.Home {
	t.Parallel()
	return kit.NewHome(t)
}

func specOf(h *kit.Home, entry object) conn.Spec {
	value, _ := jsonedit.ParseValue([]byte(kit.JSON(entry)))
	server, invalid := pi.Validate("a", value)
	kit.Equal(h.T, invalid, nil)
	transport := conn.NewTransport(h.Env)
	h.T.Cleanup(transport.CloseIdleConnections)
	return conn.Spec{
		Launch: server.Launch, Agent: pi.Agent{Dir: h.Agent, Home: h.Dir}, Workspace: h.Workspace,
		Dir: h.Workspace, Environ: h.Env,
		HTTP: transport, Secrets: &redact.Redactor{}, Log: &logring.Ring{},
	}
}

// A supervised server has its reports queued, so that none is missed.
type supervised struct {
	t       testing.TB
	reports chan conn.Status
	quit    func()
}

func supervise(h *kit.Home, entry object) supervised { return superviseSpec(h.T, specOf(h, entry)) }

func superviseSpec(t testing.TB, spec conn.Spec) supervised {
	ctx, cancel := context.WithCancel(t.Context())
	reports := make(chan conn.Status, 1000)
	var running sync.WaitGroup
	running.Go(func() { conn.Supervise(ctx, spec, func(status conn.Status) { reports <- status }) })
	quit := func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(quit)
	return supervised{t, reports, quit}
}

func (s supervised) await(state conn.State, tools int) (status conn.Status) {
	s.t.Helper()
	kit.Eventually(s.t, "the state "+string(state), func() bool {
		select {
		case status = <-s.reports:
		default:
		}
		return status.State == state && len(status.Tools) == tools
	})
	return status
}

// inEachMode runs a test in both eras over both transports; serve returns the entry of a fakeserver.
func inEachMode(t *testing.T, test func(t *testing.T, h *kit.Home, serve func(flags ...string) object)) {
	t.Parallel()
	for _, era := range []string{"session", "stateless"} {
		t.Run(era+" stdio", func(t *testing.T) {
			test(t, newHome(t), func(flags ...string) object { return kit.Stdio(t, append(flags, "-era", era)...) })
		})
		t.Run(era+" http", func(t *testing.T) {
			test(t, newHome(t), func(flags ...string) object {
				return object{"url": kit.ServeHTTP(t, append(flags, "-era", era)...).URL}
			})
		})
	}
}
