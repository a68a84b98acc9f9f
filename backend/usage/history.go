package usage

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"patchbay/backend/safefile"
	"patchbay/backend/sessions"
)

const day = 24 * time.Hour

// A Scope is the sessions and calls that count.
type Scope struct {
	Workspace string // a real path, or "" for all
	Now       time.Time
	Days      int
}

func (s Scope) since() time.Time { return s.Now.Add(-time.Duration(s.Days) * day) }

// A History is an index in which each call has its true names and is in one session only.
type History struct {
	configured []Server
	identities []identity // of each name in the index
	records    []record   // originals before forks, and otherwise the oldest first
	unreadable int        // files that could not be opened
	foreign    int        // files that have no session's header
}

// A record is a session with only its own calls.
type record struct {
	*session
	path      string
	workspace string // the real path
	own       calls
	isCopy    bool // another file has the same session
}

// History returns the index's history, given the servers that are configured now.
func (x *Index) History(configured []Server) *History {
	h := &History{configured: configured, identities: x.identify(configured)}
	realPaths := map[string]string{}
	for path, s := range x.Sessions {
		if s.Started.IsZero() {
			h.noteSkipped(s)
			continue
		}
		if _, ok := realPaths[s.Workspace]; !ok {
			realPaths[s.Workspace] = safefile.RealPath(s.Workspace)
		}
		h.records = append(h.records, record{session: s, path: path, workspace: realPaths[s.Workspace], own: s.Calls})
	}
	slices.SortFunc(h.records, originalsFirst)
	dropRepeats(h.records)
	return h
}

func (h *History) noteSkipped(s *session) {
	if s.IsUnreadable {
		h.unreadable++
	} else if s.Size > 0 {
		h.foreign++
	}
}

func originalsFirst(a, b record) int {
	switch {
	case a.IsFork && !b.IsFork:
		return 1
	case b.IsFork && !a.IsFork:
		return -1
	}
	return cmp.Or(a.Started.Compare(b.Started), b.Last.Compare(a.Last), cmp.Compare(a.path, b.path))
}

// dropRepeats leaves each call in the first session that has it. Only forks and copied files can repeat one.
func dropRepeats(records []record) {
	type sessionKey struct {
		id, workspace string
		started       int64
	}
	isSeen := make(map[sessionKey]bool, len(records))
	keeper := map[callKey]int{} // for each call that may be a repeat, which record keeps it
	const nobody = -1
	for i := range records {
		r := &records[i]
		key := sessionKey{r.ID, r.workspace, r.Started.UnixMilli()}
		r.isCopy = isSeen[key]
		isSeen[key] = true
		if r.IsFork || r.isCopy {
			for _, made := range r.Calls {
				keeper[made.callKey] = nobody
			}
		}
	}
	for i := range records {
		isRepeat := func(made call) bool {
			at, mayRepeat := keeper[made.callKey]
			if mayRepeat && at == nobody {
				keeper[made.callKey] = i
				return false
			}
			return mayRepeat && at != i
		}
		if r := &records[i]; slices.ContainsFunc(r.Calls, isRepeat) {
			r.own = slices.DeleteFunc(slices.Clone(r.Calls), isRepeat)
		}
	}
}

// sessionsIn returns those in which anything happened within a scope.
func (h *History) sessionsIn(scope Scope) iter.Seq[*record] {
	since := scope.since()
	return func(yield func(*record) bool) {
		for i := range h.records {
			r := &h.records[i]
			isHere := scope.Workspace == "" || r.workspace == scope.Workspace
			if isHere && !r.Last.Before(since) && !yield(r) {
				return
			}
		}
	}
}

// callsIn returns a session's own calls within a scope. A call that never ran, of a server that there never was,
// is the model's invention and belongs to nobody.
func (h *History) callsIn(r *record, scope Scope) iter.Seq[call] {
	since := scope.since().UnixMilli()
	return func(yield func(call) bool) {
		for _, made := range r.own {
			neverRan := made.failed && made.milliseconds == sessions.Unmeasured
			isInvented := neverRan && !h.identities[made.name].isKnown
			if made.time >= since && !isInvented && !yield(made) {
				return
			}
		}
	}
}

// toolsAt returns the tools that some positions in the index's names stand for.
func (h *History) toolsAt(positions []uint32) map[toolName]bool {
	tools := make(map[toolName]bool, len(positions))
	for _, at := range positions {
		tools[h.identities[at].toolName] = true
	}
	return tools
}

// cardOf returns the ID of the open workspace's server of a name, or "".
func (h *History) cardOf(server string) string {
	if at := slices.IndexFunc(h.configured, func(other Server) bool { return other.Name == server }); at >= 0 {
		return h.configured[at].ID
	}
	return ""
}
