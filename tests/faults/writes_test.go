//go:build unix

package faults

import (
	"bufio"
	"fmt"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"patchbay/backend/safefile"
	"patchbay/tests/kit"
)

// With this variable set to a path, the test binary is the writer that gets killed.
const writerVariable = "PATCHBAY_TEST_WRITER"

func versions() (short, long string) {
	return kit.Servers("a", object{"command": strings.Repeat("s", 4<<10)}),
		kit.Servers("a", object{"command": strings.Repeat("l", 32<<10)})
}

func writeUntilKilled(path string) {
	short, long := versions()
	for {
		err := safefile.Update(path, func(content []byte) ([]byte, error) {
			fmt.Println("writing") // ends the process if the test has gone
			if string(content) == short {
				return []byte(long), nil
			}
			return []byte(short), nil
		})
		if err != nil {
			log.Fatal(err)
		}
	}
}

// age makes whatever a killed writer left beside a file look an hour old.
func age(t *testing.T, path string) {
	for _, entry := range must(os.ReadDir(filepath.Dir(path))) {
		kit.OK(t, os.Chtimes(filepath.Join(filepath.Dir(path), entry.Name()), time.Time{}, time.Now().Add(-time.Hour)))
	}
}

func TestAKilledWriterLeavesTheOldFileOrTheNew(t *testing.T) {
	h, random := newHome(t), rand.New(rand.NewPCG(1, 1))
	short, long := versions()
	kit.Write(t, h.Config, short)
	h.Env = append(h.Env, writerVariable+"="+h.Config)
	for kill := range size(20, 1000) {
		writer := h.Command(must(os.Executable()))
		output := bufio.NewScanner(must(writer.StdoutPipe()))
		kit.OK(t, writer.Start())
		for range 1 + random.IntN(2) {
			kit.Equal(t, output.Scan(), true)
		}
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond) // picks the moment of the kill
		kit.OK(t, writer.Process.Kill())
		kit.Contains(t, fmt.Sprint(writer.Wait()), "killed")
		if content := kit.Read(t, h.Config); content != short && content != long {
			t.Fatalf("kill %d left %d bytes that are neither version", kill, len(content))
		}
		age(t, h.Config)
	}
	h.Must(h.Patchbay("add", "b", "--", "x"))
	kit.Equal(t, len(must(os.ReadDir(h.Agent))), 1) // no lock and no staged copy is left
}

func TestTwentyWritersBehindAStaleLockLoseNoEdit(t *testing.T) {
	h, cli := newHome(t), kit.CLI(t)
	h.Global("a", off)
	kit.OK(t, os.Mkdir(h.Config+".lock", 0o700))
	age(t, h.Config)
	var writers sync.WaitGroup
	for writer := range 20 {
		writers.Go(func() {
			for edit := range size(1, 10) {
				kit.Equal(t, h.Run(cli, "add", fmt.Sprintf("s%d-%d", writer, edit), "--", "x").Stderr, "")
			}
		})
	}
	writers.Wait()
	kit.Equal(t, strings.Count(kit.Read(t, h.Config), `"command"`), 1+20*size(1, 10))
	kit.Equal(t, len(must(os.ReadDir(h.Agent))), 1)
}

func TestAReadOnlyFolderLosesNothing(t *testing.T) {
	h := newHome(t)
	h.Global("a", off)
	before, cli := kit.Read(t, h.Config), filepath.Join(h.Bin, "patchbay")
	kit.Script(t, cli, kit.Read(t, kit.CLI(t)))
	cmd := h.Command(cli, "add", "b", "--", "x")
	if os.Getuid() == 0 { // no mode stops root, so the home is given to nobody
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		disown := func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }
		kit.OK(t, filepath.WalkDir(filepath.Dir(filepath.Dir(h.Dir)), disown))
	}
	kit.OK(t, os.Chmod(h.Agent, 0o500))
	defer os.Chmod(h.Agent, 0o700) //nolint:errcheck // the clean-up would report it
	output, err := cmd.CombinedOutput()
	kit.Contains(t, fmt.Sprint(err, string(output)), "exit status 1", "read-only", h.Config)
	kit.Equal(t, kit.Read(t, h.Config), before)
}

// piFindsTheProject needs trust.json and settings.json, which Pi reads under their locks.
func piFindsTheProject(h *kit.Home) {
	result := h.Pi("mcp", "list", "--json")
	kit.Contains(h.T, result.Stdout, h.ProjectConfig, `"disabled"`)
	kit.Equal(h.T, result.Stderr, "")
}

func TestPiIsNotLockedOutByAnEditUnderWay(t *testing.T) {
	h := newHome(t)
	h.Project("a", off)
	h.Trust(true)
	kit.OK(t, safefile.Update(h.TrustStore, func(content []byte) ([]byte, error) {
		piFindsTheProject(h)
		return append(content, '\n'), nil
	}))
}
