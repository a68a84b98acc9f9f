package demo

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"patchbay/backend/safefile"
	"patchbay/backend/sample"
	"patchbay/backend/sessions"
)

const (
	monthDays   = 30
	outageDays  = 3 // the docs server has been failing for this long
	outageTries = 3
	removedDays = 18 // the wiki server was removed this long ago
)

// A habit is how the sample user's model uses one tool.
type habit struct {
	server, tool, query string
	most                int // calls in a session
	took                time.Duration
	size                int // characters in a result
	failsOneIn          int
	complaint           string
}

var (
	directHabits = []habit{
		{"notes", "search_notes", "checkout redesign", 4, 40 * time.Millisecond, 1400, 0, ""},
		{"notes", "read_note", "Release checklist", 3, 15 * time.Millisecond, 3600, 40, "No note has that title."},
		{
			"database",
			"run_query",
			"select * from order",
			8,
			180 * time.Millisecond,
			5200,
			14,
			`Table "order" not found.`,
		},
		{"database", "describe_table", "orders", 3, 25 * time.Millisecond, 900, 0, ""},
		{"database", "list_tables", "public", 1, 20 * time.Millisecond, 400, 0, ""},
	}
	searchedHabit = habit{"browser", "snapshot", "the cart page", 3, 900 * time.Millisecond, 16000, 0, ""}
	scriptHabits  = []habit{
		{"issues", "search_issues", "label:bug is:open", 3, 420 * time.Millisecond, 0, 0, ""},
		{"issues", "get_issue", "SHOP-212", 5, 260 * time.Millisecond, 0, 30, "Too many requests. Try again in 20 s."},
	}
	docsHabit = habit{
		"docs",
		"search_docs",
		"refund webhooks",
		3,
		310 * time.Millisecond,
		0,
		0,
		"The index is offline.",
	}
	wikiHabit = habit{"wiki", "find_page", "on-call rota", 2, 500 * time.Millisecond, 0, 0, ""}
)

// calls returns one session's calls of a habit.
func (h habit) calls(random *rand.Rand) (calls []sample.Call) {
	for range 1 + random.IntN(h.most) {
		spread := 0.5 + random.ExpFloat64()/2
		call := sample.Call{
			Server:    h.server,
			Tool:      h.tool,
			Arguments: `{"query":"` + h.query + `"}`,
			Text:      strings.Repeat(".", int(spread*float64(h.size))),
			Took:      time.Duration(spread * float64(h.took)),
		}
		if h.failsOneIn > 0 && random.IntN(h.failsOneIn) == 0 {
			call.Failed, call.Text = true, h.complaint
		}
		calls = append(calls, call)
	}
	return calls
}

// writeMonth saves a month of sessions that give each part of the Usage view something to show.
func writeMonth(agentDir, workspace string, now time.Time) error {
	random := rand.New(rand.NewPCG(1, 2))
	for daysAgo := range monthDays {
		date := now.AddDate(0, 0, -daysAgo)
		count := 1 + random.IntN(3)
		if isWeekend := date.Weekday() == time.Saturday || date.Weekday() == time.Sunday; isWeekend && daysAgo > 0 {
			count = random.IntN(2)
		}
		for i := range count {
			session := sampleSession(workspace, date.Add(-time.Duration(10+25*i)*time.Minute), daysAgo, random)
			path := filepath.Join(sessions.UsualFolder(agentDir, workspace), session.FileName())
			if err := safefile.WritePrivate(path, session.Bytes()); err != nil {
				return err
			}
		}
	}
	return nil
}

func sampleSession(workspace string, start time.Time, daysAgo int, random *rand.Rand) *sample.Session {
	session := sample.NewSession(workspace, start, "")
	listed := []string{"browser", "docs", "issues", "warehouse", "design-docs"}
	session.Offer(listed, slices.Concat(sample.ToolNames("notes", "notes"), sample.ToolNames("database", "database")))
	for _, h := range directHabits {
		for _, call := range h.calls(random) {
			session.Call(call)
		}
	}
	if calls := searchedHabit.calls(random); random.IntN(5) > 0 {
		session.Search(calls[0])
		for _, call := range calls {
			session.Call(call)
		}
	}
	for _, h := range scriptHabits {
		session.Script(h.calls(random)...)
	}
	docs := docsHabit
	tries := 1
	if daysAgo < outageDays {
		docs.failsOneIn = 1
		tries = outageTries
	}
	session.Script(slices.Repeat(docs.calls(random), tries)...)
	if daysAgo > removedDays {
		session.Script(wikiHabit.calls(random)...)
	}
	return session
}
