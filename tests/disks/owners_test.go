//go:build linux && disks

package disks

import (
	"os"
	"path/filepath"
	"testing"

	"patchbay/tests/kit"
)

func TestAnEditKeepsTheOwnerTheGroupAndTheMode(t *testing.T) {
	for name, example := range map[string]struct {
		writer uint32
		file   ownership
	}{
		"a colleague's, shared with the team": {user, ownership{colleague, team, 0o660}},
		"the user's, shared with the team":    {user, ownership{user, team, 0o640}},
		"in a group that the user is not in":  {user, ownership{user, colleague, 0o640}},
		"writable by the group alone":         {user, ownership{colleague, team, 0o460}},
		"the user's, under sudo":              {0, ownership{user, team, 0o640}},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			example.file.apply(t, h.Config)
			kit.Contains(t, h.add(example.writer), "Added new")
			kit.Contains(t, kit.Read(t, h.Config), `"old"`, `"new"`)
			kit.Equal(t, ownershipOf(t, h.Config), example.file)
			kit.Equal(t, h.leftInAgent(), []string{"mcp.json"})
		})
	}
}

func TestAFileThatTheUserMayNotWriteIsNotReplaced(t *testing.T) {
	h := newHome(t)
	theirs := ownership{colleague, team, 0o644}
	theirs.apply(t, h.Config)
	kit.Contains(t, h.add(user), "read-only", h.Config)
	kit.Equal(t, kit.Read(t, h.Config), original)
	kit.Equal(t, ownershipOf(t, h.Config), theirs)
}

func TestALinkToASharedFileInAClosedFolderIsWrittenThrough(t *testing.T) {
	h := newHome(t)
	shared := h.Path("shared/mcp.json")
	kit.Write(t, shared, original)
	ownership{colleague, team, 0o660}.apply(t, shared)
	ownership{colleague, team, 0o750}.apply(t, filepath.Dir(shared))
	kit.OK(t, os.Remove(h.Config))
	kit.OK(t, os.Symlink(shared, h.Config))
	kit.Contains(t, h.add(user), "Added new")
	kit.Contains(t, kit.Read(t, shared), `"old"`, `"new"`)
	kit.Equal(t, h.leftInAgent(), []string{"mcp.json"})
}

func TestWhatRootCreatesBelongsToTheFoldersOwner(t *testing.T) {
	h := newHome(t)
	kit.OK(t, os.RemoveAll(h.Path(".pi")))
	kit.Contains(t, h.add(0), "Added new")
	kit.Contains(t, h.runAs(0, "add", "--local", "here", "--", "y"), "Added here")
	for _, folder := range []string{h.Path(".pi"), h.Agent, filepath.Dir(h.ProjectConfig), h.Path(".config/patchbay")} {
		kit.Equal(t, ownershipOf(t, folder), ownership{user, user, 0o700})
	}
	for _, file := range []string{h.Config, h.ProjectConfig, h.Path(".config/patchbay/state.json")} {
		kit.Equal(t, ownershipOf(t, file), ownership{user, user, 0o600})
	}
}
