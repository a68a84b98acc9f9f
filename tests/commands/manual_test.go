package commands_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/tests/kit"
)

func TestTheManualsExampleRuns(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	kit.OK(t, os.Symlink(kit.CLI(t), filepath.Join(h.Bin, "patchbay")))
	memory := kit.Peer(t, "@modelcontextprotocol/server-memory/dist/index.js")
	kit.Script(t, filepath.Join(h.Bin, "npx"), fmt.Sprintf("#!/bin/sh\nexec %s %s\n", kit.Node(t), memory))
	_, example, _ := strings.Cut(kit.Read(t, "../../docs/command-line.md"), "```sh\n")
	example, _, _ = strings.Cut(example, "```")
	kit.Contains(t, h.Must(h.Run("/bin/sh", "-ec", example)),
		"memory: connected", "mcp__memory__search_nodes", `"entities"`, "No problems found", "Removed memory")
}
