package live

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"patchbay/backend/edit"
	"patchbay/backend/oauth"
	"patchbay/backend/proc"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

const docsURL = "https://docs.invalid/mcp"

// openOn returns a command's core on an agent folder with some files. It connects to nothing unless asked.
func openOn(t *testing.T, files map[string]string) *Core {
	agent := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(agent, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	env := proc.Env{"HOME=" + agent, "PI_CODING_AGENT_DIR=" + agent}
	core, err := Open(Options{Workspace: t.TempDir(), Env: env, Store: store.Store{Dir: t.TempDir()}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(core.Close)
	return core
}

func TestARenameThatWaitsForPisRefreshLockBlocksNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core := openOn(t, map[string]string{
			"mcp.json": fmt.Sprintf(`{"mcpServers": {"docs": {"url": %q}, "other": {"command": "x"}}}`, docsURL),
			"mcp-auth.json": fmt.Sprintf(`{"mcp__docs|%s": {"serverUrl": %q, "tokens": {"access_token": "t"}}}`,
				docsURL, docsURL),
		})
		release, err := oauth.SlotOf(core.Board.Plan().Agent, "docs", docsURL).LockRefresh(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		renamed := make(chan error, 1)
		go func() {
			_, err := core.Files.Apply(edit.Rename("global:docs", "manual"))
			renamed <- err
		}()
		synctest.Wait()

		if _, err := core.Files.Apply(edit.Adjust("global:other", view.Adjustment{Enabled: new(false)})); err != nil {
			t.Fatal(err)
		}
		if _, err := core.Board.Server("global:docs"); err != nil {
			t.Fatal("the rename did not wait for the lock")
		}
		release()
		if err := <-renamed; err != nil {
			t.Fatal(err)
		}
		current := core.Board.Plan()
		other, _ := current.Server("global:other")
		if other.Enabled || !strings.Contains(string(current.Credentials.Content), "mcp__manual|") {
			t.Errorf("one of the two changes is missing from %s%s", current.Config.Content, current.Credentials.Content)
		}
	})
}

func TestAwaitReturnsOnlyForANewRevision(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core := openOn(t, map[string]string{"mcp.json": `{"mcpServers": {"a": {"command": "x"}}}`})
		before := core.Board.Snapshot()
		woken := make(chan bool, 1)
		go func() {
			core.Board.Await(before.Revision)
			woken <- true
		}()
		core.Files.Reread()
		if synctest.Wait(); len(woken) > 0 {
			t.Fatal("reading unchanged files made a revision")
		}
		if _, err := core.Files.Apply(edit.Adjust("global:a", view.Adjustment{Enabled: new(false)})); err != nil {
			t.Fatal(err)
		}
		<-woken
		if now := core.Board.Snapshot().Servers[0]; now.Enabled || !before.Servers[0].Enabled {
			t.Error("the new snapshot lacks the change, or the old one was altered")
		}
	})
}
