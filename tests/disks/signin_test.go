//go:build linux && disks

package disks

import (
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

// dueSignIn returns a server, and a store of sign-ins whose token for it is due for a refresh.
func dueSignIn(t *testing.T) (s *authsite.Site, store string) {
	s = authsite.New(t, func(s *authsite.Site) {
		s.Access["old-access-token"] = url.Values{}
		s.Refresh["old-refresh-token"] = url.Values{"client_id": {"app"}, "resource": {s.URL}}
	})
	return s, kit.JSON(kit.Object{"mcp__docs|" + s.URL: kit.Object{
		"serverUrl":         s.URL,
		"clientInformation": kit.Object{"client_id": "app"},
		"tokens":            kit.Object{"access_token": "old-access-token", "refresh_token": "old-refresh-token"},
		"tokensExpireAt":    1,
	}})
}

func TestNoRefreshTokenIsSpentOnAFullDisk(t *testing.T) {
	h := newHome(t)
	s, content := dueSignIn(t)
	disk := smallDisk(t)
	h.Env = h.Env.With("PI_CODING_AGENT_DIR=" + disk)
	store := filepath.Join(disk, "mcp-auth.json")
	kit.Write(t, store, content)
	kit.Write(t, filepath.Join(disk, "mcp.json"), kit.Servers("docs", s.Entry()))
	filler := fillUp(t, disk)

	kit.Contains(t, h.runAs(0, "list"), "docs: connected", "due for renewal", "Free some space")
	kit.Equal(t, s.Refreshes(), 0)
	kit.Equal(t, kit.Read(t, store), content)

	kit.OK(t, os.Remove(filler))
	kit.Lacks(t, h.runAs(0, "list"), "renewal")
	kit.Contains(t, kit.Read(t, store), s.Secrets()...)
	kit.Equal(t, s.Refreshes(), 1)
}

func TestARefreshIsSavedInAMountedStore(t *testing.T) {
	h := newHome(t)
	s, content := dueSignIn(t)
	h.Global("docs", s.Entry())
	outside, store := h.Path("outside.json"), filepath.Join(h.Agent, "mcp-auth.json")
	kit.Write(t, outside, content)
	kit.Write(t, store, "")
	mount(t, "--bind", outside, store)

	kit.Contains(t, h.runAs(0, "list"), "docs: connected")
	kit.Equal(t, s.Refreshes(), 1)
	kit.Contains(t, kit.Read(t, outside), s.Secrets()...)
}
