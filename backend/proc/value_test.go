//go:build unix

package proc_test

import (
	"syscall"
	"testing"
	"time"

	"patchbay/backend/proc"
	"patchbay/tests/kit"
)

func TestAValueThatRunsTooLongIsStopped(t *testing.T) {
	h := newHome(t)
	_, err := proc.Value(t.Context(), proc.Shell(`echo $$ >pid; exec sleep 100`, h.Dir, h.Env), time.Second)
	kit.Contains(t, err.Error(), "more than 1s")
	kit.AwaitExit(t, kit.PID(t, h.Path("pid")))
}

func TestAHelperThatHoldsTheOutputFailsAValueAsInPi(t *testing.T) {
	h := newHome(t)
	_, err := proc.Value(t.Context(), proc.Shell(`sleep 100 & echo $! >pid; echo v`, h.Dir, h.Env), time.Second)
	kit.Contains(t, err.Error(), "still holds its output")
	kit.OK(t, syscall.Kill(kit.PID(t, h.Path("pid")), syscall.SIGKILL))
}

func TestAValueIncludesWhatAHelperPrintsLater(t *testing.T) {
	h := newHome(t)
	output, err := proc.Value(t.Context(), proc.Shell(`(sleep 0.05; printf b) & printf a`, h.Dir, h.Env), kit.Patience)
	kit.OK(t, err)
	kit.Equal(t, string(output), "ab")
}
