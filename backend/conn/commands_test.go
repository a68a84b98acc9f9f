package conn_test

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

// readToken is a !command that prints the file "token", and notes each run.
const readToken = `!echo >>"$HOME/runs"; cat "$HOME/token"`

func runs(h *kit.Home) int { return strings.Count(kit.Read(h.T, h.Path("runs")), "\n") }

// behindAToken returns a server whose Authorization header is readToken, and a function to set the token that it takes.
func behindAToken(h *kit.Home, t *testing.T) (spec conn.Spec, require func(string)) {
	var valid atomic.Value
	valid.Store("tok_1fQ8zLx2Vb7N")
	kit.Write(t, h.Path("token"), "tok_1fQ8zLx2Vb7N")
	entry := behind(t, func(w http.ResponseWriter, r *http.Request) bool {
		refused := r.Header.Get("Authorization") != valid.Load()
		if refused {
			w.WriteHeader(http.StatusUnauthorized)
		}
		return refused
	})
	spec = specOf(h, kit.With(entry, "headers", object{"Authorization": readToken}))
	spec.Commands = &conn.CommandCache{}
	return spec, func(token string) { valid.Store(token) }
}

func TestAnExpiredTokenIsFetchedAgainOnceForAllWhoWereRefused(t *testing.T) {
	h := newHome(t)
	spec, require := behindAToken(h, t)
	session, _, err := conn.Connect(t.Context(), spec)
	kit.OK(t, err)
	defer session.Close()
	for round, token := range []string{"tok_2hR4mWc9Kd3S", "tok_3jT6pYe5Gf1U"} {
		kit.Write(t, h.Path("token"), token)
		require(token)
		var calls sync.WaitGroup
		for range 4 {
			calls.Go(func() {
				_, err := session.CallTool(t.Context(), conn.Call{Tool: "echo", Arguments: "{}"})
				kit.Equal(t, err, nil)
			})
		}
		calls.Wait()
		kit.Equal(t, runs(h), 2+round)
		kit.Lacks(t, spec.Secrets.Text(token), token)
	}
}

func TestACommandRunsAgainOnlyAfterARefusal(t *testing.T) {
	h := newHome(t)
	spec, require := behindAToken(h, t)
	check := func(state conn.State, runsSoFar int) {
		t.Helper()
		kit.Equal(t, conn.Check(t.Context(), spec).State, state)
		kit.Equal(t, runs(h), runsSoFar)
	}
	check(conn.Connected, 1)
	check(conn.Connected, 1)
	require("tok_2hR4mWc9Kd3S")
	check(conn.Failed, 2) // the command still prints the old one
	check(conn.Failed, 3) // a token that never worked is not fetched twice in a row
	kit.Write(t, h.Path("token"), "tok_2hR4mWc9Kd3S")
	check(conn.Connected, 4)
}

func TestAProgramThatFailsWithAKeptTokenGetsAFreshOne(t *testing.T) {
	h := newHome(t)
	const script = `[ "$TOKEN" = "$(cat "$HOME/token")" ] && exec "$0"`
	spec := specOf(h, object{
		"command": "sh",
		"args":    []string{"-c", script, kit.FakeServer(t)},
		"env":     object{"TOKEN": readToken},
	})
	spec.Commands = &conn.CommandCache{}
	for round, token := range []string{"tok_1fQ8zLx2Vb7N", "tok_2hR4mWc9Kd3S"} {
		kit.Write(t, h.Path("token"), token)
		kit.Equal(t, conn.Check(t.Context(), spec).State, conn.Connected)
		kit.Equal(t, runs(h), 1+round)
	}
	kit.Write(t, h.Path("token"), "")
	kit.Problem(t, conn.Check(t.Context(), spec).Problem, problem.CommandFailed, "printed nothing")
}
