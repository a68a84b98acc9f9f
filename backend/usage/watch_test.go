package usage

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"patchbay/backend/sessions"
)

func TestAWatcherSeesARootAFolderAndAFileAppearAndGrow(t *testing.T) {
	for name, w := range map[string]*watcher{"with events": newWatcher(), "by polling": {}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			defer w.close()
			root := filepath.Join(t.TempDir(), "sessions")
			path := filepath.Join(root, "--w--", "s.jsonl")
			for i, step := range []func() error{
				func() error { return os.Mkdir(root, 0o700) },
				func() error { return os.Mkdir(filepath.Dir(path), 0o700) },
				func() error { return os.WriteFile(path, nil, 0o600) },
				func() error { return os.Truncate(path, 10) },
			} {
				w.follow([]sessions.Root{{Path: root, Nested: true}})
				if err := step(); err != nil {
					t.Fatal(err)
				}
				ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
				w.await(ctx, nil)
				if ctx.Err() != nil {
					t.Errorf("step %d was not seen", i)
				}
				cancel()
			}
		})
	}
}
