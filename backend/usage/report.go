package usage

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"patchbay/backend/redact"
	"patchbay/backend/sessions"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Report sums up the calls within a scope. It has every configured server, called or not.
func (h *History) Report(scope Scope) view.Usage {
	report := view.Usage{UsagePeriod: view.UsagePeriod{Days: scope.Days, All: scope.Workspace == ""}}
	days := newCalendar(scope)
	tools := map[toolName]*tally{}
	byName := make([]*tally, len(h.identities)) // spares each call a look-up by text
	recently := scope.Now.Add(-recentDays * day).UnixMilli()
	for r := range h.sessionsIn(scope) {
		if !r.isCopy {
			report.Sessions++
		}
		loaded := h.toolsAt(r.Loaded)
		for made := range h.callsIn(r, scope) {
			tool := h.identities[made.name].toolName
			if byName[made.name] == nil {
				tools[tool] = cmp.Or(tools[tool], &tally{})
				byName[made.name] = tools[tool]
			}
			byName[made.name].add(made, routeOf(made, loaded[tool]), made.time >= recently)
			days.add(made)
		}
	}
	report.Servers, report.Total = h.byServer(tools, scope)
	report.ByDay = days.days
	report.Notes = h.notes(scope)
	return report
}

func routeOf(made call, wasLoaded bool) route {
	switch {
	case made.step > 0:
		return codemode
	case wasLoaded:
		return deferred
	}
	return direct
}

// byServer groups tools under their servers, and returns the figures of them all.
func (h *History) byServer(tools map[toolName]*tally, scope Scope) ([]view.ServerUsage, view.UsageFigures) {
	type group struct {
		view.ServerUsage
		tally
	}
	groups := map[string]*group{}
	groupOf := func(server string) *group {
		if groups[server] == nil {
			groups[server] = &group{ServerUsage: view.ServerUsage{Name: server, Tools: []view.ToolUsage{}}}
		}
		return groups[server]
	}
	for _, server := range h.configured {
		if server.ID != "" || scope.Workspace == "" {
			g := groupOf(server.Name)
			g.ID = cmp.Or(g.ID, server.ID)
			g.Configured = true
		}
	}
	for tool, counted := range tools {
		g := groupOf(tool.Server)
		used := view.ToolUsage{Name: tool.Tool, Label: redact.Inert(tool.Tool), UsageFigures: counted.figures()}
		g.Tools = append(g.Tools, used)
		g.include(counted)
	}
	servers := []view.ServerUsage{}
	var total tally
	for _, g := range groups {
		slices.SortFunc(g.Tools, func(a, b view.ToolUsage) int {
			return cmp.Or(b.Calls-a.Calls, cmp.Compare(a.Name, b.Name))
		})
		g.UsageFigures = g.figures()
		total.include(&g.tally)
		servers = append(servers, g.ServerUsage)
	}
	slices.SortFunc(servers, func(a, b view.ServerUsage) int {
		return cmp.Or(b.Calls-a.Calls, cmp.Compare(a.Name, b.Name))
	})
	return servers, total.figures()
}

// A calendar counts calls by local day. Its first day is only partly within the scope.
type calendar struct {
	days []view.DayUsage
	ends []int64 // of each day, which is not always 24 hours long
}

func newCalendar(scope Scope) calendar {
	var c calendar
	year, month, first := scope.since().Date()
	midnight := func(days int) time.Time { return time.Date(year, month, first+days, 0, 0, 0, 0, scope.Now.Location()) }
	for i := 0; !midnight(i).After(scope.Now); i++ {
		noon := midnight(i).Add(day / 2) // where clocks change at midnight, that can fall on the day before
		c.days = append(c.days, view.DayUsage{Date: noon.Format(time.DateOnly)})
		c.ends = append(c.ends, midnight(i+1).UnixMilli()-1)
	}
	return c
}

func (c calendar) add(made call) {
	at, _ := slices.BinarySearch(c.ends, made.time)
	counted := &c.days[min(at, len(c.days)-1)] // another machine's clock may be ahead
	counted.Calls++
	if made.failed {
		counted.Errors++
	}
}

// notes say what could not be read in full.
func (h *History) notes(scope Scope) []string {
	var skipped sessions.Skipped
	torn, newer := 0, 0
	for r := range h.sessionsIn(scope) {
		skipped.Damaged += r.Damaged
		skipped.Long += r.Long
		skipped.Unknown += r.Unknown
		if r.IsTorn {
			torn++
		}
		if r.Version > sessions.FormatVersion {
			newer++
		}
	}
	notes := []string{}
	note := func(count int, noun, format string) {
		if count > 0 {
			notes = append(notes, fmt.Sprintf(format, words.Counted(count, noun)))
		}
	}
	note(h.unreadable, "session file", "Could not open %s.")
	note(h.foreign, "file", "Skipped %s with no session header.")
	note(skipped.Damaged, "damaged line", "Skipped %s.")
	note(torn, "session", "Skipped the unfinished last line of %s.")
	note(skipped.Long, "line", fmt.Sprintf("Read only the ends of %%s over %d MiB.", sessions.MaxLine>>20))
	note(skipped.Unknown, "line", "Skipped %s of an unknown type.")
	note(newer, "session", "Read %s in a newer format, in which some calls may be missed.")
	return notes
}
