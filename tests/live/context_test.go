package live

import (
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestContextAccountsForEveryToolAndPromisesNothingOfUnknownOnes(t *testing.T) {
	h := newHome(t)
	h.Global(
		"a", kit.Stdio(t, "-count", "4", "-resources"),
		"b", kit.Stdio(t, "-count", "2"),
		"missing", `{"command": "no-such-program"}`,
	)
	w := h.Open()
	w.State("global:a", view.Connected)
	w.State("global:b", view.Connected)
	w.State("global:missing", view.Failed)
	kit.Equal(t, len(w.Context.Savings("global:missing", "")), 0)
	kit.Equal(t, w.Context.Savings("global:a", "")["direct"] < 0, true)
	kit.Equal(t, w.Context.Heaviest(0).Tally,
		"9 tools in all: 6 from connected servers and 3 that Pi adds for reading resources.")

	kit.OK(t, w.Servers.Disconnect("global:b"))
	w.State("global:b", view.Disconnected)
	kit.Contains(t, w.Context.Heaviest(0).Tally, "4 from connected servers, 2 last seen on servers that are not")
}
