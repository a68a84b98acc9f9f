// Package footprint measures what a running server costs the machine.
package footprint

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"patchbay/backend/conn"
)

// A Footprint is what one server costs. It is zero for one that is not connected.
type Footprint struct {
	Start  time.Duration // from starting it to having its tools
	Memory int64         // bytes of its process and all below it; 0 for a server that runs elsewhere
}

// A Meter measures any number of servers from one look at the machine's processes.
type Meter struct {
	children func() map[int32][]int32
}

// NewMeter returns a meter, which takes its look when it is first needed.
func NewMeter() Meter { return Meter{children: sync.OnceValue(childrenByParent)} }

// Measure returns the footprint of a connection.
func (m Meter) Measure(status conn.Status) Footprint {
	if status.State != conn.Connected {
		return Footprint{}
	}
	measured := Footprint{Start: status.Info.StartTime}
	if status.Info.PID == 0 || status.Session == nil { // without a session its process has been stopped
		return measured
	}
	// With a launcher such as npx, the server is a child or a grandchild.
	for _, pid := range append(m.Descendants(status.Info.PID), int32(status.Info.PID)) {
		measured.Memory += memoryOf(pid)
	}
	return measured
}

// Descendants returns the processes below one, the nearest first.
func (m Meter) Descendants(pid int) []int32 {
	found := []int32{int32(pid)}
	isFound := map[int32]bool{found[0]: true} // where the system reuses IDs, parents can form a loop
	for i := 0; i < len(found); i++ {
		for _, child := range m.children()[found[i]] {
			if !isFound[child] {
				isFound[child] = true
				found = append(found, child)
			}
		}
	}
	return found[1:]
}

// memoryOf is 0 for a process that has just ended. Linux tells a process's share of its shared pages, without
// which every Node server would count all of Node's own code. gopsutil reads that figure only map by map.
func memoryOf(pid int32) int64 {
	totals, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	_, share, _ := strings.Cut(string(totals), "\nPss:")
	var kibibytes int64
	if _, err := fmt.Sscan(share, &kibibytes); err == nil {
		return kibibytes << 10
	}
	memory, err := (&process.Process{Pid: pid}).MemoryInfo()
	if err != nil {
		return 0
	}
	return int64(memory.RSS)
}

func childrenByParent() map[int32][]int32 {
	children := map[int32][]int32{}
	pids, _ := process.Pids() // without them, only the server's own process is counted
	for _, pid := range pids {
		if parent, err := (&process.Process{Pid: pid}).Ppid(); err == nil {
			children[parent] = append(children[parent], pid)
		}
	}
	return children
}
