//go:build linux && wine

package windows

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func TestTheCommandsWorkInTurn(t *testing.T) {
	m := newMachine(t)
	server := winPath(fakeServer)
	kit.Contains(t, m.patchbay("add", "files", "--", server, "-tools", "echo,read"), "Added files", winPath(m.Config))
	kit.Contains(t, m.patchbay("list"), "files", "connected", "2 tools")
	kit.Contains(t, m.patchbay("call", "files", "echo", `{"text": "héllo"}`), "héllo")
	m.patchbay("set", "files", "--exposure", "direct")
	kit.Contains(t, kit.Read(t, m.Config), `"exposure": "direct"`)

	m.Project("notes", kit.Object{"command": server})
	kit.Lacks(t, m.patchbay("list", "--json"), `"notes"`)
	typed := strings.ToUpper(winPath(m.Workspace))
	m.run(standIn, m.withVariables("cmd", "/c", "cd", typed, "&&", winPath(cli), "trust")...)
	kit.Contains(t, kit.Read(t, m.TrustStore), kit.JSON(winPath(m.Workspace))+": true")
	kit.Contains(t, m.patchbay("list", "--json"), `"notes"`)

	saved := "\ufeff" + strings.ReplaceAll(kit.Servers("desk", kit.Object{"command": server}), "\n", "\r\n")
	desktopFile := m.Path("AppData/Roaming/Claude/claude_desktop_config.json")
	kit.Write(t, desktopFile, saved)
	kit.Contains(t, m.patchbay("import"), "Claude Desktop", winPath(desktopFile))
	m.patchbay("import", winPath(desktopFile), "--yes")
	kit.Contains(t, kit.Read(t, m.Config), `"desk"`)

	kit.Write(t, m.Config, "// mine\r\n"+kit.Read(t, m.Config))
	kit.Contains(t, m.patchbay("doctor", "--json"), problem.FileNotStrictJSON)
	m.patchbay("doctor", "--fix", "--yes")
	kit.Lacks(t, m.patchbay("doctor", "--json"), problem.FileNotStrictJSON)
	kit.Contains(t, m.patchbay("remove", "desk"), "Removed desk")
	kit.Lacks(t, kit.Read(t, m.Config), `"desk"`, "mine")
}

func TestTheVersionIsTheProjects(t *testing.T) {
	want := gjson.Get(kit.Read(t, "../../wails.json"), "info.productVersion").Str
	kit.Equal(t, newMachine(t).patchbay("--version"), "patchbay version "+want+"\n")
}

// cmd and PowerShell set no TERM, so only a console tells them from Explorer.
func TestAStartFromAConsoleCountsAsOneFromATerminal(t *testing.T) {
	m := newMachine(t)
	console := winPath(standIn)
	windowed := winPath(built("tools/standin-windowed.exe"))
	kit.Equal(t, m.run(standIn, "with-console", console, "env", windowed, "from-terminal"), "true")
	kit.Equal(t, m.run(standIn, "with-console", console, "env", console, "from-terminal"), "true")
	kit.Equal(t, m.run(standIn, "without-console", windowed, "env", windowed, "from-terminal"), "false")
	kit.Equal(t, m.run(standIn, "with-console", console, "from-terminal"), "false") // a console of its own
}
