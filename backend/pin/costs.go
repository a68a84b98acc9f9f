package pin

import (
	"cmp"
	"sync"

	"patchbay/backend/footprint"
	"patchbay/backend/installs"
	"patchbay/backend/present"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Costs measures running servers. It does nothing unasked, so what is not in view costs nothing to measure.
// The window binds all of its methods.
type Costs struct {
	snapshot func() status.Snapshot

	mu   sync.Mutex
	last map[string]sample // by card
}

type sample struct {
	pid  int
	cost view.Cost
}

// NewCosts returns the facet.
func NewCosts(snapshot func() status.Snapshot) *Costs {
	return &Costs{snapshot: snapshot, last: map[string]sample{}}
}

// Sample returns the cost of those of some servers that run on this machine.
func (c *Costs) Sample(ids []string) []view.Cost {
	now, meter := c.snapshot(), footprint.NewMeter()
	costs := []view.Cost{}
	for _, id := range ids {
		if server, err := now.Server(id); err == nil && server.IsConnected() && !server.IsHTTP() {
			costs = append(costs, c.measure(meter, server))
		}
	}
	return costs
}

// Session returns what a Pi session in this workspace takes to start its servers, going by the window's copies.
func (c *Costs) Session() view.SessionCost {
	meter := footprint.NewMeter()
	var total view.SessionCost
	for _, server := range c.snapshot().Servers {
		if !server.Enabled || !server.IsLoaded() {
			continue
		}
		cost := c.measure(meter, server)
		if !server.IsConnected() || (!server.IsHTTP() && cost.Processes == 0) {
			total.Unknown = append(total.Unknown, redact.Inert(server.Name))
			continue
		}
		total.Servers++
		total.Memory += cost.Memory
		total.Processes += cost.Processes
		if start := server.Status.Info.StartTime.Milliseconds(); start >= total.StartMs {
			total.StartMs = start
			total.Slowest = redact.Inert(server.Name)
		}
		pkg, whyNot := present.PackageOf(server.Server)
		if whyNot == nil && present.CanPin(server.Server, pkg) && present.PinsByInstall(server.Server, pkg) {
			total.Pinnable = append(total.Pinnable, server.ID())
		}
	}
	return total
}

// measure returns a server's cost: as it is now or, if its process has been stopped, as it last was.
func (c *Costs) measure(meter footprint.Meter, server *status.Server) view.Cost {
	c.mu.Lock()
	defer c.mu.Unlock()
	pid := server.Status.Info.PID
	known := c.last[server.ID()]
	if known.pid != pid {
		known = sample{pid: pid}
	}
	known.cost.CardID = server.ID()
	if pid != 0 && server.Status.Session != nil {
		descendants := meter.Descendants(pid)
		known.cost.Memory = meter.Measure(server.Status).Memory
		known.cost.Processes = 1 + len(descendants)
		if pkg, whyNot := present.PackageOf(server.Server); whyNot == nil && known.cost.Version == "" {
			known.cost.Version = cmp.Or(pkg.Version(), installs.RunningVersion(pkg, descendants))
		}
	}
	c.last[server.ID()] = known
	return known.cost
}
