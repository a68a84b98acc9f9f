package usage

import (
	"cmp"
	"slices"
	"time"

	"patchbay/backend/sessions"
	"patchbay/backend/view"
)

// A server or tool is failing when most of its latest calls failed, and those are recent and more than a slip.
const (
	latestCalls   = 10
	recentDays    = 7
	leastFailures = 3

	charactersPerToken = 4
	timeFormat         = "2006-01-02T15:04:05.000Z" // as Pi writes it
)

// A route is how the model came to call a tool.
type route int

const (
	direct route = iota
	deferred
	codemode
	routes
)

// An ending is when a call ended, and how.
type ending struct {
	time   int64
	step   uint32
	failed bool
}

// A tally adds up calls.
type tally struct {
	byRoute    [routes]int
	errors     int
	last       int64
	durations  []int32
	results    int // those whose size is known
	characters int
	recent     []ending
}

func (t *tally) add(made call, by route, isRecent bool) {
	t.byRoute[by]++
	t.last = max(t.last, made.time)
	if made.failed {
		t.errors++
	}
	if made.milliseconds != sessions.Unmeasured {
		t.durations = append(t.durations, made.milliseconds)
	}
	if made.characters != sessions.Unmeasured {
		t.results++
		t.characters += int(made.characters)
	}
	if isRecent {
		t.recent = append(t.recent, ending{made.time, made.step, made.failed})
	}
}

// include adds another tally, whose figures have been taken, to this one.
func (t *tally) include(other *tally) {
	for by, count := range other.byRoute {
		t.byRoute[by] += count
	}
	t.errors += other.errors
	t.last = max(t.last, other.last)
	t.durations = append(t.durations, other.durations...)
	t.results += other.results
	t.characters += other.characters
	t.recent = append(t.recent, other.recent...)
}

func (t *tally) figures() view.UsageFigures {
	figures := view.UsageFigures{
		Calls:       t.byRoute[direct] + t.byRoute[deferred] + t.byRoute[codemode],
		Errors:      t.errors,
		Direct:      t.byRoute[direct],
		Deferred:    t.byRoute[deferred],
		Codemode:    t.byRoute[codemode],
		TotalTokens: toTokens(t.characters),
		Failing:     t.failing(),
	}
	if figures.Calls > 0 {
		figures.LastUsed = new(formatTime(t.last))
	}
	if count := len(t.durations); count > 0 {
		slices.Sort(t.durations)
		figures.MedianMs = new((int(t.durations[(count-1)/2]) + int(t.durations[count/2])) / 2)
		figures.SlowestMs = new(int(t.durations[count-1]))
	}
	if t.results > 0 {
		figures.MeanTokens = new(toTokens(t.characters / t.results))
	}
	return figures
}

func (t *tally) failing() *view.Failing {
	slices.SortFunc(t.recent, func(a, b ending) int {
		return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(b.step, a.step))
	})
	t.recent = t.recent[:min(len(t.recent), latestCalls)]
	latest := view.Failing{Calls: len(t.recent)}
	for _, ended := range t.recent {
		if ended.failed {
			latest.Errors++
		}
	}
	if latest.Errors < leastFailures || 2*latest.Errors <= latest.Calls {
		return nil
	}
	return &latest
}

func toTokens(characters int) int { return (characters + charactersPerToken - 1) / charactersPerToken }

func formatTime(milliseconds int64) string {
	return time.UnixMilli(milliseconds).UTC().Format(timeFormat)
}
