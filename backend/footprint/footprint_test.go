//go:build unix

package footprint

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"patchbay/backend/conn"
)

const held = 64 << 20

// TestMain makes this program stand in for a server that holds some memory until its input ends.
func TestMain(m *testing.M) {
	if os.Getenv("HOLD_MEMORY") == "" {
		os.Exit(m.Run())
	}
	memory := slices.Repeat([]byte("\n"), held)
	_, _ = os.Stdout.Write(memory[:1])
	_, _ = io.Copy(io.Discard, os.Stdin)
	_, _ = os.Stdout.Write(memory[held-1:])
}

func TestMemoryIncludesWhatALauncherStarted(t *testing.T) {
	launcher := exec.Command("sh", "-c", `"$0"; true`, os.Args[0])
	launcher.Env = []string{"HOLD_MEMORY=1"}
	input, _ := launcher.StdinPipe()
	output, _ := launcher.StdoutPipe()
	if err := launcher.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(output).ReadByte(); err != nil {
		t.Fatal(err)
	}
	info := conn.Info{StartTime: time.Second, PID: launcher.Process.Pid}
	running := conn.Status{State: conn.Connected, Session: &conn.Session{}, Info: info}
	if got := NewMeter().Measure(running); got.Start != time.Second || got.Memory < held {
		t.Errorf("while it runs: got %+v", got)
	}
	if got := NewMeter().Measure(conn.Status{State: conn.Disconnected, Info: info}); got != (Footprint{}) {
		t.Errorf("when it is not connected: got %+v", got)
	}
	input.Close()
	if err := launcher.Wait(); err != nil {
		t.Fatal(err)
	}
	if got := NewMeter().Measure(running); got.Memory != 0 {
		t.Errorf("once it has ended: got %+v", got)
	}
}
