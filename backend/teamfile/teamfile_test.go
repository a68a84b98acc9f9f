package teamfile_test

import (
	"os"
	"path/filepath"
	"testing"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/teamfile"
	"patchbay/tests/kit"
)

func git(h *kit.Home, args ...string) { h.Must(h.Run("git", args...)) }

func statusOf(h *kit.Home) teamfile.Status {
	return teamfile.Ask(h.T.Context(), h.ProjectConfig, h.Env).Status
}

func TestTheStatusFollowsGit(t *testing.T) {
	h := kit.NewHome(t)
	kit.Equal(t, statusOf(h), teamfile.Private)
	git(h, "init", "..") // the workspace is a folder within the checkout
	kit.Equal(t, statusOf(h), teamfile.NotIgnored)
	kit.Write(t, h.Path(".config/git/ignore"), ".pi/\n")
	kit.Equal(t, statusOf(h), teamfile.Private)
	h.Project()
	kit.Equal(t, statusOf(h), teamfile.Private)
	git(h, "add", "--force", ".pi/mcp.json")
	kit.Equal(t, statusOf(h), teamfile.Tracked)

	h.Env = h.Env.With("GIT_DIR=.git", "GIT_INDEX_FILE=index.lock") // as in a hook
	kit.Equal(t, statusOf(h), teamfile.Tracked)
	h.Env = h.Env.With("PATH=" + h.Bin)
	kit.Equal(t, statusOf(h), teamfile.Unknown)
}

func TestALinkedFileHasTheStatusOfItsTarget(t *testing.T) {
	h := kit.NewHome(t)
	git(h, "init")
	kit.Write(t, filepath.Join(h.Workspace, "agent", "mcp.json"), "{}")
	kit.OK(t, os.Symlink("agent", filepath.Join(h.Workspace, ".pi")))
	git(h, "add", "agent")
	kit.Equal(t, statusOf(h), teamfile.Tracked)
}

func TestAskingRunsNothingThatTheRepositoryConfigures(t *testing.T) {
	h := kit.NewHome(t)
	git(h, "init")
	h.Project()
	git(h, "add", ".")
	ran, script := h.Path("ran"), filepath.Join(h.Workspace, "git")
	kit.Script(t, script, "#!/bin/sh\n: > "+ran)
	kit.Write(t, filepath.Join(h.Workspace, ".gitattributes"), "* filter=own\n")
	for _, key := range []string{"core.fsmonitor", "core.pager", "pager.ls-files", "filter.own.clean"} {
		git(h, "config", key, script)
	}
	plain := h.Env
	h.Env = h.Env.With("PATH=.:" + h.Env.Get("PATH"))
	kit.Equal(t, statusOf(h), teamfile.Tracked)
	kit.Equal(t, teamfile.Ask(t.Context(), script, h.Env).Status, teamfile.NotIgnored)
	kit.Equal(t, kit.Exists(ran), false)

	h.Env = plain
	git(h, "ls-files")
	kit.Equal(t, kit.Exists(ran), true) // so the script would have shown it
}

var shared = teamfile.File{
	Sharing:   teamfile.Sharing{Status: teamfile.Tracked, Checkout: "/home/me/shop"},
	Home:      "/home/me",
	Workspace: "/home/me/shop/api",
}

func parse(t *testing.T, text string) *jsonedit.Object {
	value, err := jsonedit.ParseValue([]byte(text))
	kit.OK(t, err)
	return jsonedit.AsObject(value)
}

func TestAPersonalPathIsMendedWherePiAllows(t *testing.T) {
	const noFix = "null"
	for entry, want := range map[string]string{
		`{"command":"/home/me/bin/x","args":["/home/me"]}`:       `{"command":"~/bin/x","args":["~"]}`,
		`{"command":"/home/me/shop/api/x"}`:                      `{"command":"./x"}`,
		`{"command":"x","args":["--root=/home/me/shop/web"]}`:    `{"command":"x","args":["--root=../web"]}`,
		`{"command":"/home/me/shop/x","cwd":"/home/me/shop"}`:    `{"command":"./x","cwd":".."}`,
		`{"command":"x","args":["/home/me/shop/api"],"cwd":"a"}`: `{"command":"x","args":[".."],"cwd":"a"}`,
		`{"command":"x","env":{"DATA":"/home/me/data"}}`:         `{"command":"x","env":{"DATA":"${HOME}/data"}}`,
		`{"command":"x","env":{"DATA":"/home/me/shop/data"}}`:    noFix,
		`{"command":"x","args":["--root=/home/me/notes"]}`:       noFix,
		`{"command":"x","args":["/home/me/shop:/work"]}`:         noFix,
		`{"command":"x","args":["sqlite:////home/me/a.db"]}`:     noFix,
		`{"command":"x","args":["-c","cd /home/me && y"]}`:       noFix,
		`{"command":"/home/me/shop/x","cwd":"/opt"}`:             noFix,
	} {
		findings := shared.Check("a", parse(t, entry))
		if len(findings) != 1 || findings[0].Code != problem.TeamPath {
			t.Errorf("%s has the findings %v", entry, findings)
		} else if mended := findings[0].Mended; mended == nil {
			kit.Equal(t, entry+noFix, entry+want)
		} else {
			kit.Equal(t, jsonedit.Compact(mended), want)
			kit.Equal(t, shared.Check("a", mended), nil)
		}
	}
}

func TestOtherPathsAreNotPersonal(t *testing.T) {
	entry := `{"command":"/usr/bin/x","args":["/home/meg/x","/srv/home/me/x","~/x"],"env":{"A":"${HOME}/x"}}`
	kit.Equal(t, shared.Check("a", parse(t, entry)), nil)
}

func TestAnOverrideAndAKeychainCommandAreReportedOnlyInASharedFile(t *testing.T) {
	private := shared
	private.Status = teamfile.Private
	for text, code := range map[string]string{
		`{"enabled": false}`: problem.TeamOverride,
		`{"command": "x", "env": {"A_KEY": "!/home/me/bin/patchbay-cli secret get A"}}`: problem.TeamKeychain,
	} {
		entry := parse(t, text)
		findings := shared.Added("a", nil, entry)
		kit.Equal(t, len(findings), 1)
		kit.Problem(t, findings[0].Problem, code, "Git tracks")
		kit.Equal(t, shared.Added("a", entry, entry.Clone().Set("exposure", "direct")), nil)
		kit.Equal(t, private.Check("a", entry), nil)
	}
}
