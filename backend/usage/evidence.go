package usage

import "time"

// A suggestion needs this much evidence.
const (
	evidenceDays  = 90
	leastSessions = 10
	leastDays     = 7
)

// A presence is the sessions that had a server, or declared a tool.
type presence struct {
	sessions    int
	first, last time.Time
}

func (p *presence) add(r *record) {
	if p.sessions == 0 || r.Started.Before(p.first) {
		p.first = r.Started
	}
	if r.Last.After(p.last) {
		p.last = r.Last
	}
	p.sessions++
}

// Evidence is what the sessions within a scope show. A server is a toolName with no tool.
type evidence struct {
	scope    Scope
	latest   time.Time // when Pi was last used
	present  map[toolName]*presence
	called   map[toolName]bool
	searched map[toolName]int // the sessions in which the model searched for a tool and then called it
}

func (h *History) evidence(scope Scope) evidence {
	e := evidence{
		scope:    scope,
		present:  map[toolName]*presence{},
		called:   map[toolName]bool{},
		searched: map[toolName]int{},
	}
	for r := range h.sessionsIn(scope) {
		var calledAt []uint32
		for made := range h.callsIn(r, scope) {
			calledAt = withMember(calledAt, made.name)
		}
		called := h.toolsAt(calledAt)
		for tool := range called {
			e.called[tool] = true
			e.called[toolName{Server: tool.Server}] = true
		}
		// A fork starts with all that its parent was offered, so it would be the same evidence twice.
		if !r.IsFork && !r.isCopy {
			e.addOffers(h, r, called)
		}
	}
	return e
}

func (e *evidence) addOffers(h *History, r *record, called map[toolName]bool) {
	if r.Last.After(e.latest) {
		e.latest = r.Last
	}
	offered := h.toolsAt(r.Declared)
	for _, positions := range [][]uint32{r.Listed, r.Declared, r.Loaded} {
		for _, at := range positions {
			offered[toolName{Server: h.identities[at].Server}] = true
		}
	}
	for each := range offered {
		if e.present[each] == nil {
			e.present[each] = &presence{}
		}
		e.present[each].add(r)
	}
	for tool := range h.toolsAt(r.Loaded) {
		if called[tool] {
			e.searched[tool]++
		}
	}
}

// isAmple reports whether a server or tool has been there long enough to judge it. One that was added lately has
// not, and nor has one that is missing from Pi's latest sessions, since the user has just brought it back.
func (e evidence) isAmple(subject toolName) bool {
	p := e.present[subject]
	return p != nil && p.sessions >= leastSessions &&
		e.scope.Now.Sub(p.first) >= leastDays*day && e.latest.Sub(p.last) < leastDays*day
}

// isIdle reports whether a server or a declared tool has had its chance, and was never called.
func (e evidence) isIdle(subject toolName) bool { return e.isAmple(subject) && !e.called[subject] }

// isSoughtAfter reports whether most of the sessions that had a tool's server searched for it and called it.
// A search loads several tools, so being found alone shows little.
func (e evidence) isSoughtAfter(tool toolName) bool {
	server := toolName{Server: tool.Server}
	return e.isAmple(server) && 2*e.searched[tool] > e.present[server].sessions
}
