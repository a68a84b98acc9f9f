//go:build linux && disks

package disks

import (
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/installs"
	"patchbay/backend/pi"
	"patchbay/tests/kit"
)

func TestPinningOnAFullDiskChangesNothing(t *testing.T) {
	h := kit.NewHome(t)
	agent := smallDisk(t)
	h.Env = h.Env.With("PI_CODING_AGENT_DIR=" + agent)
	tooLarge := "// " + strings.Repeat("x", 400<<10)
	h.UseRegistry().Publish(kit.Release{Name: "large", Version: "1.0.0", Tools: kit.Tools("a"), Source: tooLarge})
	config, before := filepath.Join(agent, "mcp.json"), kit.Servers("large", kit.NPX("large"))
	kit.Write(t, config, before)

	result := h.Patchbay("pin", "large")
	kit.Equal(t, result.Status, 1)
	kit.Contains(t, result.Stderr, "There is no room on the disk for large@1.0.0.")
	kit.Equal(t, kit.Read(t, config), before)
	kit.Equal(t, installs.Folders(pi.Agent{Dir: agent}), nil)
}
