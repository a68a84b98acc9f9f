package change_test

import (
	"os"
	"strings"
	"testing"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func add(path, name string) change.Edit {
	return change.Config(path, func(config *jsonedit.Document) error {
		return change.Add(config, name, jsonedit.NewObject().Set("command", "new"), false)
	})
}

func TestAFailedWriteTakesBackTheOthers(t *testing.T) {
	h := kit.NewHome(t)
	h.Project()
	kit.OK(t, os.Chmod(h.ProjectConfig, 0o400))
	_, err := change.Commit(add(h.Config, "a"), add(h.ProjectConfig, "a"))
	kit.Problem(t, err, problem.FileReadOnly, h.ProjectConfig)
	kit.Equal(t, kit.Exists(h.Config), false)
}

func TestUndoAfterAnOutsideEdit(t *testing.T) {
	h := kit.NewHome(t)
	h.Global("a", `{"command": "old"}`)
	original := kit.Read(t, h.Config)
	undoAfter := func(old, edited string) error {
		receipt, err := change.Commit(add(h.Config, "b"))
		kit.OK(t, err)
		kit.Write(t, h.Config, strings.Replace(kit.Read(t, h.Config), old, edited, 1))
		_, err = change.Commit(receipt.Reversed()...)
		return err
	}
	kit.OK(t, undoAfter("old", "theirs"))
	kit.Equal(t, kit.Read(t, h.Config), strings.Replace(original, "old", "theirs", 1))
	kit.Problem(t, undoAfter("new", "edited"), problem.EditConflict, "mcpServers.b")
	kit.Contains(t, kit.Read(t, h.Config), "edited")
}

func TestUndoingAFirstServerKeepsThoseAddedSince(t *testing.T) {
	h := kit.NewHome(t)
	receipt, err := change.Commit(add(h.Config, "ours"))
	kit.OK(t, err)
	_, err = change.Commit(add(h.Config, "theirs"))
	kit.OK(t, err)
	_, err = change.Commit(receipt.Reversed()...)
	kit.OK(t, err)
	kit.Contains(t, kit.Read(t, h.Config), "theirs")
	kit.Lacks(t, kit.Read(t, h.Config), "ours")
}

func TestAFailedRollbackNamesTheFileThatStaysChanged(t *testing.T) {
	h := kit.NewHome(t)
	h.Global("a", `{"command": "old"}`)
	original := kit.Read(t, h.Config)
	failing := change.Edit{Path: h.ProjectConfig, Rewrite: func(content []byte) ([]byte, error) {
		if kit.Read(t, h.Config) == original {
			return content, nil // the rehearsal
		}
		kit.OK(t, os.Chmod(h.Config, 0o400))
		return nil, problem.New(problem.DiskFull, "There is no room.")
	}}
	standing, err := change.Commit(add(h.Config, "b"), failing)
	kit.Problem(t, err, problem.PartlyWritten, h.Config+" stays changed")
	kit.Contains(t, problem.From(err).Evidence, "There is no room.", h.Config)

	kit.OK(t, os.Chmod(h.Config, 0o600))
	_, err = change.Commit(standing.Reversed()...)
	kit.OK(t, err)
	kit.Equal(t, kit.Read(t, h.Config), original)
}

func TestUndoPutsAServerBackInItsPlaceAmongOutsideEdits(t *testing.T) {
	h := kit.NewHome(t)
	const original = `{"mcpServers": {"a": {"command": "x"}, "b": {"command":"old", "n": 1.0}}}`
	kit.Write(t, h.Config, original)
	receipt, err := change.Commit(change.Config(h.Config, func(config *jsonedit.Document) error {
		return change.Remove(config, "a")
	}))
	kit.OK(t, err)
	theirs := strings.Replace(kit.Read(t, h.Config), "old", "new", 1)
	kit.Write(t, h.Config, theirs)

	_, err = change.Commit(receipt.Reversed()...)
	kit.OK(t, err)
	kit.Equal(t, kit.Read(t, h.Config), strings.Replace(original, "old", "new", 1))
	_, err = change.Commit(receipt.Repeated()...)
	kit.OK(t, err)
	kit.Equal(t, kit.Read(t, h.Config), theirs)
}
