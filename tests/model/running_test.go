package model_test

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/tests/kit"
)

// A runningPi is one Pi session that stays open while Patchbay changes the files.
type runningPi struct {
	user
	in     io.Writer
	events *bufio.Reader
}

// startPi runs Pi over RPC, which has no /reload, so an extension offers the same as /again.
func (u user) startPi(t *testing.T) runningPi {
	kit.Write(t, filepath.Join(u.Agent, "extensions", "again.js"),
		`export default (pi) => pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });`)
	cmd := u.Command(filepath.Join(u.Bin, "pi"), "--mode", "rpc", "--no-session", "--provider", "local", "--model", "m")
	in, err := cmd.StdinPipe()
	kit.OK(t, err)
	out, err := cmd.StdoutPipe()
	kit.OK(t, err)
	kit.OK(t, cmd.Start())
	t.Cleanup(func() {
		_ = in.Close()
		_ = cmd.Wait()
	})
	return runningPi{u, in, bufio.NewReader(out)}
}

func (p runningPi) send(command kit.Object, untilEvent string) {
	fmt.Fprintln(p.in, kit.JSON(command))
	for {
		line, err := p.events.ReadString('\n')
		kit.OK(p.T, err)
		if gjson.Get(line, "type").Str == untilEvent {
			return
		}
	}
}

func (p runningPi) reload()     { p.send(kit.Object{"type": "prompt", "message": "/again"}, "response") }
func (p runningPi) newSession() { p.send(kit.Object{"type": "new_session"}, "response") }

// declared returns the tools that MCP adds to Pi's next request.
func (p runningPi) declared() []string {
	p.send(kit.Object{"type": "prompt", "message": "hi"}, "agent_settled")
	names := []string{}
	for _, name := range gjson.Get(<-p.requests, "tools.#.function.name").Array() {
		if strings.HasPrefix(name.Str, "mcp__") || name.Str == "codemode" {
			names = append(names, name.Str)
		}
	}
	slices.Sort(names)
	return names
}

func TestARunningPiFollowsAChangeWhenPatchbaySaysThatItWill(t *testing.T) {
	forEachPi(t, func(t *testing.T, u user, _ bool) {
		u.Global("a", kit.With(kit.Stdio(t, "-tools", "one,two,three"), "exposure", "direct"))
		u.Project("b", kit.With(kit.Stdio(t, "-tools", "own"), "exposure", "direct"))
		u.Trust(true)
		pi := u.startPi(t)
		kit.Equal(t, pi.declared(), []string{"mcp__a__one", "mcp__a__three", "mcp__a__two", "mcp__b__own"})

		kit.Contains(t, u.Must(u.Patchbay("set", "a", "--tool", "three=hidden")), "after /reload.")
		pi.reload()
		kit.Equal(t, pi.declared(), []string{"mcp__a__one", "mcp__a__two", "mcp__b__own"})

		kit.Contains(t, u.Must(u.Patchbay("set", "a", "--tool", "two=codemode")), "only after /new.")
		pi.reload()
		kit.Equal(t, pi.declared(), []string{"codemode", "mcp__a__one", "mcp__a__two", "mcp__b__own"})
		pi.newSession()
		kit.Equal(t, pi.declared(), []string{"codemode", "mcp__a__one", "mcp__b__own"})

		kit.Contains(t, u.Must(u.Patchbay("prefs", "auto-enable-codemode", "false")), "only after /new.")
		pi.reload()
		kit.Equal(t, pi.declared(), []string{"codemode", "mcp__a__one", "mcp__b__own"})
		pi.newSession()
		kit.Equal(t, pi.declared(), []string{"mcp__a__one", "mcp__b__own"})

		kit.Contains(t, u.Must(u.Patchbay("trust", "--deny")), "until you restart it.")
		pi.reload()
		kit.Equal(t, pi.declared(), []string{"mcp__a__one", "mcp__b__own"})
		kit.Equal(t, u.startPi(t).declared(), []string{"mcp__a__one"})
	})
}
