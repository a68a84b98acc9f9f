package proc_test

import (
	"strings"
	"syscall"
	"testing"

	"patchbay/backend/proc"
	"patchbay/tests/kit"
)

func TestAChildInheritsNoStrayDescriptor(t *testing.T) {
	h := newHome(t)
	ends := make([]int, 2)
	kit.OK(t, syscall.Pipe(ends)) // with no close-on-exec, as Wails makes them
	defer syscall.Close(ends[0])
	defer syscall.Close(ends[1])
	output, err := proc.Output(t.Context(), proc.Shell("ls /dev/fd/; true", h.Dir, h.Env), kit.Patience)
	kit.OK(t, err)
	kit.Equal(t, strings.Fields(string(output)), []string{"0", "1", "2", "3"}) // the last is the listing's own
}
