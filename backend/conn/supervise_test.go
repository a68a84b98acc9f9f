package conn_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func TestToolsFollowListChanged(t *testing.T) {
	inEachMode(t, func(t *testing.T, h *kit.Home, serve func(...string) object) {
		const schema = `{"type":"object","z":9007199254740993,"a":1.0}`
		journal := kit.NewJournal(t)
		kit.Save(t, h.Path("tools"), `[]`)
		s := supervise(h, serve("-tools-file", h.Path("tools"), "-record", journal.Path))
		s.await(conn.Connected, 0)
		journal.Await(t, "subscribed", 1)
		kit.Save(t, h.Path("tools"), `[{"name":"a","inputSchema":`+schema+`}]`)
		kit.Equal(t, s.await(conn.Connected, 1).Tools[0].Schema, schema)
	})
}

func TestOnlyRootsAreOffered(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	supervise(h, kit.Stdio(t, "-record", journal.Path, "-send", `{"jsonrpc":"2.0","id":"r","method":"roots/list"}`))
	journal.Await(t, "", 1)
	kit.Equal(t, gjson.GetBytes(journal.Events("initialize")[0].Message, "params.capabilities").Raw, `{"roots":{}}`)
	kit.Equal(t, gjson.GetBytes(journal.Events("")[0].Message, "result.roots.0.uri").Str, "file://"+h.Workspace)
	kit.Equal(t, journal.Count("server/discover"), 0)
}

func TestAnExitIsSeenWhileAChildHoldsThePipe(t *testing.T) {
	h := newHome(t)
	s := supervise(
		h,
		object{
			"command": "sh",
			"args": []string{
				"-c",
				`sleep 100 & exec "$0" -stderr "out of cheese" -exit 7 -exit-when "$HOME/die"`,
				kit.FakeServer(t),
			},
		},
	)
	s.await(conn.Connected, 1)
	kit.Write(t, h.Path("die"), "")
	kit.Problem(t, s.await(conn.Disconnected, 0).Problem, problem.Exited, "code 7", "out of cheese")
	s.await(conn.Connected, 1)
}

func TestADeadHTTPServerIsNoticedAndRetried(t *testing.T) {
	t.Parallel()
	for _, era := range []string{"session", "stateless"} {
		t.Run(era, func(t *testing.T) {
			h, journal := newHome(t), kit.NewJournal(t)
			server := kit.ServeHTTP(t, "-era", era, "-record", journal.Path)
			s := supervise(h, object{"url": server.URL})
			s.await(conn.Connected, 1)
			journal.Await(t, "subscribed", 1)
			server.Kill()
			kit.Equal(t, s.await(conn.Disconnected, 0).Retrying, true)
			kit.ServeHTTP(t, "-era", era, "-port", server.Port, "-tools", "a,b")
			s.await(conn.Connected, 2)
		})
	}
}

func TestQuitClosesTheHTTPSession(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	s := supervise(h, object{"url": kit.ServeHTTP(t, "-record", journal.Path).URL})
	s.await(conn.Connected, 1)
	s.quit()
	journal.Await(t, "DELETE", 1)
}
