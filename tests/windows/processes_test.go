//go:build linux && wine

package windows

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/tests/kit"
)

// launcher writes a .cmd file like npm's, under a path with a space, and returns its folder.
func (m *machine) launcher(name string) string {
	kit.Write(m.T, m.Path("Program Files/node js/"+name+".cmd"), "@echo off\r\n\""+winPath(fakeServer)+"\" %*\r\n")
	return winPath(m.Path("Program Files/node js"))
}

// revealed returns the first tool of the first server, which -reveal names after a value that the server got.
func (m *machine) revealed() string {
	listing := m.patchbay("list", "--json")
	tool := gjson.Get(listing, "servers.0.tools.0")
	if !tool.Exists() {
		m.T.Fatalf("no tool is listed: %s", listing)
	}
	return tool.Str
}

// No argument holds a %, because Wine's cmd drops one that is quoted for Windows's. backend/proc tests that quoting.
func TestALauncherUnderAPathWithASpaceGetsItsArgumentsIntact(t *testing.T) {
	m := newMachine(t)
	folder := m.launcher("serve")
	m.variables = append(m.variables, "PATH="+folder)
	args := []string{"two words", "a&b|c", `C:\dir\`, "", "(é)"}
	for _, command := range []string{"serve", folder + `\serve.cmd`} {
		m.Global("a", kit.Object{"command": command, "args": append([]string{"-reveal", "args"}, args...)})
		var got []string
		for _, arg := range gjson.Parse(strings.TrimPrefix(m.revealed(), "args=")).Array() {
			got = append(got, arg.Str)
		}
		kit.Equal(t, got, args)
	}
}

// countProcesses returns how many processes have a word in their command line.
func countProcesses(word string) (count int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if commandLine, _ := os.ReadFile(path); strings.Contains(string(commandLine), word) {
			count++
		}
	}
	return count
}

func TestNoProcessIsLeftAfterTheCommandIsKilled(t *testing.T) {
	m := newMachine(t)
	marker := rand.Text()
	// The server reads nothing while it waits, so the end of its input does not end it.
	m.Global("a", kit.Object{"command": m.launcher("serve") + `\serve.cmd`, "args": []string{"-wait-for", marker}})
	m.Env = m.Env.With("PI_CODING_AGENT_DIR=" + winPath(m.Agent))
	list, _ := m.start(cli, "list")
	kit.Eventually(t, "cmd.exe and the server to start", func() bool { return countProcesses(marker) == 2 })
	kit.OK(t, list.Process.Kill())
	_ = list.Wait()
	kit.Eventually(t, "both to end", func() bool { return countProcesses(marker) == 0 })
}

func TestACommandValueRunsInTheShellThatPiChooses(t *testing.T) {
	m := newMachine(t)
	m.Global("a", kit.Object{
		"command": winPath(fakeServer),
		"args":    []string{"-reveal", "SHELL_USED"},
		"env":     kit.Object{"SHELL_USED": "!echo cmd"},
	})
	m.install(standIn, "shims/git.exe")
	kit.Write(t, m.Path("shims/shell-path"), "Z:"+m.Path("portable/usr/bin/sh.exe"))
	m.variables = append(
		m.variables,
		"ProgramW6432="+winPath(m.Path("programs")), // Wine copies this over ProgramFiles
		"ProgramFiles(x86)="+winPath(m.Path("programs86")),
		"PATH="+winPath(m.Path("cygwin"))+";"+winPath(m.Path("shims")),
	)
	kit.Equal(t, m.revealed(), "SHELL_USED=cmd")
	// Each bash is installed in turn, and must win over all before it.
	for _, folder := range []string{"cygwin", "portable/bin", "programs86/Git/bin", "programs/Git/bin"} {
		m.install(standIn, folder+"/bash.exe")
		kit.Write(t, m.Path(folder+"/label"), folder)
		kit.Equal(t, m.revealed(), "SHELL_USED="+folder+":-c,echo cmd:")
	}
}

func TestWSLsBashGetsACommandValueOnItsInput(t *testing.T) {
	m := newMachine(t)
	m.Global("a", kit.Object{
		"command": winPath(fakeServer),
		"args":    []string{"-reveal", "SHELL_USED"},
		"env":     kit.Object{"SHELL_USED": "!echo $HOME"},
	})
	system := built("tools/wine/drive_c/windows/system32") // Wine does not let SystemRoot be moved
	kit.Script(t, filepath.Join(system, "bash.exe"), kit.Read(t, standIn))
	defer os.Remove(filepath.Join(system, "bash.exe"))
	kit.Write(t, filepath.Join(system, "label"), "wsl")
	kit.Equal(t, m.revealed(), "SHELL_USED=wsl:-s:echo $HOME")
}
