//go:build unix && soak

package faults

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"patchbay/tests/kit"
)

const soaking = true

// It runs alone: Pi waits only 200 ms for a lock, which a starved writer could outlast.
func TestPiReadsWhileTwentyWritersWork(t *testing.T) {
	h, cli := kit.NewHome(t), kit.CLI(t)
	h.Project("a", off)
	h.Trust(true)
	var writers sync.WaitGroup
	defer writers.Wait()
	done := make(chan struct{})
	defer close(done)
	for i := range 20 {
		other := *h
		other.Workspace = kit.Dir(t)
		writers.Go(func() {
			for round := 0; ; round++ {
				select {
				case <-done:
					return
				case <-time.After(200 * time.Millisecond):
					kit.Equal(t, other.Run(cli, "trust", fmt.Sprint("--deny=", (i+round)%2 == 0)).Stderr, "")
				}
			}
		})
	}
	for range 20 {
		piFindsTheProject(h)
	}
}
