// Package footprint measures what a running server costs the machine.
package footprint

import (
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"patchbay/backend/conn"
)

// A Footprint is what one server costs. It is zero for one that is not connected.
type Footprint struct {
	Start  time.Duration // from starting it to having its tools
	Memory int64         // resident bytes of its process and all below it; 0 for a server that runs elsewhere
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
	// A launcher such as npx is small, and the server is its child or grandchild.
	isCounted := map[int32]bool{} // where the system reuses IDs, parents can form a loop
	for queue := []int32{int32(status.Info.PID)}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; !isCounted[next] {
			isCounted[next] = true
			measured.Memory += residentBytes(next)
			queue = append(queue, m.children()[next]...)
		}
	}
	return measured
}

// residentBytes is 0 for a process that has just ended.
func residentBytes(pid int32) int64 {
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
