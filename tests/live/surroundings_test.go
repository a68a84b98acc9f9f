package live

import (
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func awaitTool(w *kit.Window, id, name string) {
	w.Card(id, "offering "+name, func(card view.Card) bool {
		return card.State == view.Connected && card.Chips[0].Name == name
	})
}

func TestServersFollowTheProxySetting(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	proxy := "http://" + kit.Proxy(t, kit.ServeHTTP(t).Port, "")
	h.Global(
		"web", object{"url": "http://" + kit.DeadAddress(t) + "/mcp"},
		"program", kit.Stdio(t, "-reveal", "HTTPS_PROXY", "-record", journal.Path),
	)
	w := h.Open()
	w.State("global:web", view.Failed)
	awaitTool(w, "global:program", "HTTPS_PROXY=")

	kit.Save(t, h.Settings, kit.JSON(object{"httpProxy": proxy}))
	w.State("global:web", view.Connected)
	awaitTool(w, "global:program", "HTTPS_PROXY="+proxy)

	for _, sameProxy := range []string{kit.JSON(object{"httpProxy": proxy, "theme": "dark"}), `{"httpPro`} {
		kit.Save(t, h.Settings, sameProxy)
		w.Feed.Reread()
		kit.Equal(t, w.Current().Cards["global:program"].State, view.Connected)
	}
	kit.Equal(t, journal.Count("start"), 2)

	kit.Save(t, h.Settings, "{}")
	w.State("global:web", view.Failed)
	awaitTool(w, "global:program", "HTTPS_PROXY=")
}

func TestTheSampleServersNeedNoProxy(t *testing.T) {
	h := newHome(t)
	h.Env = h.Env.With("HTTP_PROXY=http://" + kit.DeadAddress(t))
	options := h.Options()
	options.Demo = true
	kit.Open(t, options).State("global:issues", view.NeedsAuth)
}

func TestACommandRunsAgainOnReconnectButNotOnAChangeOfWorkspace(t *testing.T) {
	h, journal := newHome(t), kit.NewJournal(t)
	other := kit.Dir(t)
	kit.Save(t, h.TrustStore, kit.JSON(object{h.Workspace: true, other: true}))
	const countRuns = `!echo >>"$HOME/runs"; grep -c '' "$HOME/runs"`
	h.Global(
		"a",
		kit.With(kit.Stdio(t, "-reveal", "RUN", "-record", journal.Path), "env", object{"RUN": countRuns}),
	)
	w := h.Open()
	awaitTool(w, globalA, "RUN=1")

	kit.OK(t, w.Workspaces.Open(other))
	journal.Await(t, "tools/list", 2)
	awaitTool(w, globalA, "RUN=1")

	kit.OK(t, w.Servers.Reconnect(globalA))
	awaitTool(w, globalA, "RUN=2")
}

func TestProjectsShareNoCommandsOutput(t *testing.T) {
	h := newHome(t)
	other := kit.Dir(t)
	kit.Save(t, h.TrustStore, kit.JSON(object{h.Workspace: true, other: true}))
	config := kit.Servers("a", kit.With(kit.Stdio(t, "-reveal", "A"), "env", object{"A": "!cat name"}))
	for folder, name := range map[string]string{h.Workspace: "app", other: "api"} {
		kit.Write(t, filepath.Join(folder, ".pi", "mcp.json"), config)
		kit.Write(t, filepath.Join(folder, "name"), name)
	}
	w := h.Open()
	awaitTool(w, projectA, "A=app")
	kit.OK(t, w.Workspaces.Open(other))
	awaitTool(w, projectA, "A=api")
}

func TestAServerThatNeedsTheWorkspacesFilesIsCuredByTrust(t *testing.T) {
	h := newHome(t)
	kit.Write(t, filepath.Join(h.Workspace, "tool.sh"), "exec "+kit.FakeServer(t))
	kit.Write(t, filepath.Join(h.Workspace, "token"), "a-token")
	h.Global(
		"script", object{"command": "sh", "args": []string{"./tool.sh"}},
		"inline", object{"command": "sh", "args": []string{"-c", "exec sh tool.sh"}},
		"value", kit.With(kit.Stdio(t), "env", object{"A": "!cat token"}),
		"missing", object{"command": "sh", "args": []string{"./nowhere.sh"}},
	)
	kit.Equal(t, strings.Count(h.Pi("mcp", "list").Stdout, ": connected"), 3)
	cured := map[string]string{"global:script": `"./tool.sh"`, "global:inline": `"tool.sh"`, "global:value": `"token"`}
	w := h.Open()
	for id, file := range cured {
		card := w.State(id, view.Failed)
		kit.Problem(t, card.Problem, problem.Untrusted, file, "Trust the workspace")
		kit.Equal(t, card.NextStep, view.ActionTrust)
	}
	kit.Equal(t, w.State("global:missing", view.Failed).NextStep, view.ActionEdit)

	h.Trust(true)
	for id := range cured {
		w.State(id, view.Connected)
	}
	kit.Lacks(t, w.State("global:missing", view.Failed).Problem.Remedy, "trust")
}

func TestAFailedTestShowsWhatItsOwnProgramPrinted(t *testing.T) {
	h := newHome(t)
	h.Trust(true)
	const script = `echo "Error: bad key $API_KEY" >&2; echo "Get one from your account page." >&2; exit 2`
	entry := object{
		"command": "sh",
		"args":    []string{"-c", script},
		"env":     object{"API_KEY": "made-up-key-1234"},
	}
	h.Global("a", kit.With(entry, "enabled", false))
	w := h.Open()
	trial := must(w.Editor.Test(must(w.Editor.Open(globalA))))
	kit.Problem(t, trial.Problem, problem.Exited, "code 2", "Error: bad key", "Get one from your account page.")
	kit.Lacks(t, kit.JSON(trial), "made-up-key-1234", "Its log")
}
