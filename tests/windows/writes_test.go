//go:build linux && wine

package windows

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"patchbay/tests/kit"
)

// keepReading starts a program that holds the global mcp.json open for a time, again and again.
func (m *machine) keepReading(duration string) {
	reader, printed := m.start(standIn, "read", winPath(m.Config), duration)
	m.T.Cleanup(func() { _ = reader.Wait() }) // the test's end kills it
	kit.Eventually(m.T, "the reader to start", func() bool { return strings.Contains(printed(), "open") })
}

func (m *machine) expectOnlyTheConfigIsLeft() {
	left, _ := filepath.Glob(filepath.Join(m.Agent, "*"))
	kit.Equal(m.T, left, []string{m.Config})
}

func TestTwoWritersBesideAReaderLoseNoEdit(t *testing.T) {
	m := newMachine(t)
	m.Global()
	m.keepReading("20ms")
	var writers sync.WaitGroup
	for writer := range 2 {
		writers.Go(func() {
			for edit := range 5 {
				kit.Contains(t, m.patchbay("add", fmt.Sprintf("s%d-%d", writer, edit), "--", "x"), "Added")
			}
		})
	}
	writers.Wait()
	kit.Equal(t, strings.Count(kit.Read(t, m.Config), `"command"`), 10)
	m.expectOnlyTheConfigIsLeft()
}

func TestAFileThatAReaderKeepsOpenIsWrittenInPlace(t *testing.T) {
	m := newMachine(t)
	m.Global()
	before, _ := os.Stat(m.Config)
	m.keepReading("1h")
	kit.Contains(t, m.patchbay("add", "a", "--", "x"), "Added a")
	kit.Contains(t, kit.Read(t, m.Config), `"a"`)
	after, _ := os.Stat(m.Config)
	kit.Equal(t, os.SameFile(before, after), true)
	m.expectOnlyTheConfigIsLeft()
}

func TestAPlainFileIsReplacedInOneStepAndAHardLinkStays(t *testing.T) {
	m := newMachine(t)
	m.patchbay("add", "a", "--", "x")
	before, _ := os.Stat(m.Config)
	m.patchbay("add", "b", "--", "x")
	after, _ := os.Stat(m.Config)
	kit.Equal(t, os.SameFile(before, after), false)

	kit.OK(t, os.Link(m.Config, m.Path("dotfile.json")))
	m.patchbay("add", "c", "--", "x")
	kit.Contains(t, kit.Read(t, m.Path("dotfile.json")), `"a"`, `"b"`, `"c"`)
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	m := newMachine(t)
	m.Global()
	kit.OK(t, os.Chmod(m.Config, 0o400))
	kit.Contains(t, m.patchbay("add", "a", "--", "x"), "read-only")
	kit.Equal(t, kit.Read(t, m.Config), kit.Servers())
}
