package present_test

import (
	"fmt"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
	"patchbay/tests/plans"
)

func TestWhatACardAllows(t *testing.T) {
	const stdio, http = `{"command": "x"}`, `{"url": "https://a.invalid/mcp"}`
	in := func(state conn.State, code string) status.Server {
		server := status.Server{Status: conn.Status{State: state}}
		if code != "" {
			server.Status.Problem = problem.New(code, "Because.")
		}
		return server
	}
	for name, c := range map[string]struct {
		entry   string
		server  status.Server
		state   view.State
		allowed []view.Action // of reconnect, disconnect and adjust
		next    view.Action
	}{
		"connected": {
			stdio, in(conn.Connected, ""), view.Connected, []view.Action{"adjust", "reconnect", "disconnect"}, "",
		},
		"failed":   {stdio, in(conn.Failed, problem.Exited), view.Failed, []view.Action{"adjust", "reconnect"}, "edit"},
		"disabled": {`{"command": "x", "enabled": false}`, in("", ""), view.Disabled, []view.Action{"adjust"}, ""},
		"invalid":  {`{"command": 7}`, in("", ""), view.Failed, nil, "edit"},
		"signed out": {
			http, in(conn.NeedsAuth, problem.SignInNeeded), view.NeedsAuth,
			[]view.Action{"adjust", "reconnect"}, "sign-in",
		},
		"held by the user": {
			stdio, status.Server{Hold: view.HeldByUser}, view.Disconnected, []view.Action{"adjust", "reconnect"}, "",
		},
		"held for trust": {
			stdio, status.Server{Hold: view.HeldForTrust}, view.Disconnected, []view.Action{"adjust"}, "trust",
		},
	} {
		current := plans.New(`"a": `+c.entry, nil, app("")).Current
		c.server.Server = current.Servers[0]
		screen := present.Screen{
			Snapshot: status.Snapshot{Plan: current},
			Mask:     present.Mask{Secrets: &redact.Redactor{}},
		}
		card := screen.Card(&c.server)
		var allowed []view.Action
		for _, action := range card.Actions {
			if action == view.ActionAdjust || action == view.ActionReconnect || action == view.ActionDisconnect {
				allowed = append(allowed, action)
			}
		}
		got, want := fmt.Sprintln(card.State, allowed, card.NextStep), fmt.Sprintln(c.state, c.allowed, c.next)
		if got != want {
			t.Errorf("%s: got %s want %s", name, got, want)
		}
	}
}
