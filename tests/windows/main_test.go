//go:build linux && wine

// Package windows drives the cross-built commands under Wine; `make test-windows` builds what it needs.
// The tests themselves run on Linux, because Go's test support cannot clean up after itself under Wine 8.
package windows

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patchbay/tests/kit"
)

var (
	cli        = built("bin/patchbay-cli.exe")
	fakeServer = built("tools/fakeserver.exe")
	standIn    = built("tools/standin.exe")
	wineEnv    = []string{"WINEPREFIX=" + built("tools/wine"), "WINEDEBUG=-all", "LANG=C.UTF-8", "PATH=/usr/bin:/bin"}
)

func built(name string) string {
	path, _ := filepath.Abs(filepath.Join("../../build", name))
	return path
}

// TestMain keeps one Wine server up for all the tests. Ending it ends every Windows process of the prefix.
func TestMain(m *testing.M) {
	control := func(args ...string) error {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Env = wineEnv
		return cmd.Run()
	}
	_ = control("wineserver", "--kill") // one that an interrupted run has left
	if err := control("wineserver", "--persistent"); err != nil {
		log.Fatalf("starting Wine: %v", err)
	}
	defer control("wineserver", "--kill") //nolint:errcheck // the next run tries again
	if err := control("wine", cli, "--version"); err != nil {
		log.Panicf("running %s: %v", cli, err)
	}
	m.Run()
}

// winPath returns the name that Windows programs have for a path.
func winPath(path string) string { return "Z:" + strings.ReplaceAll(path, "/", `\`) }

// A machine is a scratch home as Windows programs see it. It has no TERM, like cmd and PowerShell.
type machine struct {
	*kit.Home
	variables []string // set for the commands, over Wine's own
}

func newMachine(t *testing.T) *machine {
	t.Parallel()
	h := kit.NewHome(t)
	h.Env = append([]string{"HOME=" + h.Dir}, wineEnv...)
	return &machine{h, []string{"USERPROFILE=" + winPath(h.Dir), "APPDATA=" + winPath(h.Path("AppData/Roaming"))}}
}

// start starts a Windows program. Its output goes to a file, because Wine's own processes can hold a pipe open.
func (m *machine) start(program string, args ...string) (cmd *exec.Cmd, printed func() string) {
	output, err := os.CreateTemp(m.Dir, "output")
	kit.OK(m.T, err)
	defer output.Close()
	cmd = m.Command("wine", append([]string{program}, args...)...)
	cmd.Stdout = output
	cmd.Stderr = output
	kit.OK(m.T, cmd.Start())
	return cmd, func() string { return kit.Read(m.T, output.Name()) }
}

// run runs a Windows program to its end, and returns all that it printed.
func (m *machine) run(program string, args ...string) string {
	cmd, printed := m.start(program, args...)
	_ = cmd.Wait() // what it printed says more
	return printed()
}

// withVariables returns the arguments with which the stand-in runs a command line with the machine's variables.
func (m *machine) withVariables(commandLine ...string) []string {
	return slices.Concat([]string{"env"}, m.variables, commandLine)
}

func (m *machine) patchbay(args ...string) string {
	return m.run(standIn, append(m.withVariables(winPath(cli)), args...)...)
}

// install puts a copy of a program in the home folder.
func (m *machine) install(program, name string) {
	kit.Script(m.T, m.Path(name), kit.Read(m.T, program))
}
