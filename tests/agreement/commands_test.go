//go:build linux

package agreement

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"patchbay/tests/kit"
)

func revealing(t *testing.T, command string) object {
	return kit.With(kit.Stdio(t, "-reveal", "A"), "env", object{"A": command})
}

// eachLister runs a test with the command line of each program that lists the servers.
func eachLister(t *testing.T, test func(t *testing.T, h *kit.Home, list []string)) {
	t.Parallel()
	for program, list := range map[string][]string{
		"Patchbay": {kit.CLI(t), "list", "--json"},
		"Pi":       {kit.Node(t), kit.Peer(t, "pi-current/dist/bundle/cli.js"), "mcp", "list", "--json"},
	} {
		t.Run(program, func(t *testing.T) { test(t, newHome(t), list) })
	}
}

func TestCommandsRunOneAtATime(t *testing.T) {
	h := newHome(t)
	const vault = `!mkdir "$HOME/busy" && sleep 0.1 && rmdir "$HOME/busy" && echo v`
	var entries []any
	for i := range 6 {
		entries = append(entries, fmt.Sprint("s", i), revealing(t, vault))
	}
	h.Global(entries...)
	expectStates(t, agree(h))
}

func TestACommandsHelperIsLeftRunning(t *testing.T) {
	eachLister(t, func(t *testing.T, h *kit.Home, list []string) {
		// The helper outlives the command only if it can still answer afterwards.
		const helper = `(until [ -e "$HOME/ask" ]; do sleep 0.02; done; touch "$HOME/answer") >/dev/null`
		h.Global("a", revealing(t, "!"+helper+` & echo $! >"$HOME/helper"; echo v`))
		h.Must(h.Run(list[0], list[1:]...))
		pid := kit.PID(t, h.Path("helper"))
		defer func() {
			if t.Failed() {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
		}()
		kit.Write(t, h.Path("ask"), "")
		kit.Eventually(t, "the helper to answer", func() bool { return kit.Exists(h.Path("answer")) })
	})
}

func TestACommandAsksOnTheTerminal(t *testing.T) {
	eachLister(t, func(t *testing.T, h *kit.Home, list []string) {
		h.Global("a", revealing(t, `!printf Passphrase: >/dev/tty; read typed </dev/tty; echo "$typed"`))
		inTerminal := h.Command("script", "-qec", "'"+strings.Join(list, "' '")+"'", "/dev/null")
		inTerminal.Stdin = strings.NewReader("abc\n")
		screen, err := inTerminal.CombinedOutput()
		kit.Contains(t, string(screen), "Passphrase:", "A=abc")
		kit.OK(t, err)
	})
}
