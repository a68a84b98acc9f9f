package usage

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"patchbay/backend/footprint"
	"patchbay/backend/forecast"
	"patchbay/backend/pi"
	"patchbay/backend/sample"
)

func subject(name string, exposure pi.Exposure, tools ...string) Subject {
	server := configured(name, tools...)
	offered := forecast.Server{ID: server.ID, Name: name, Policy: pi.Policy{Exposure: exposure}, Tools: server.Tools}
	measured := footprint.Footprint{Start: time.Second, Memory: 80 << 20}
	return Subject{
		Server:            offered,
		Everywhere:        true,
		Here:              true,
		IsHiddenElsewhere: func(string) bool { return false },
		Footprint:         func() footprint.Footprint { return measured },
	}
}

func setupOf(subjects ...Subject) Setup {
	settings := pi.ReadSettings(pi.Layers{}, pi.Layers{}, "")
	return Setup{Subjects: subjects, Conditions: forecast.Conditions{Settings: settings}, Workspace: "/w"}
}

// work saves some sessions, spread evenly from the oldest age to the newest.
func (u *user) work(workspace string, count int, oldest, newest time.Duration, do func(i int, s *sample.Session)) {
	for i := range count {
		age := oldest - (oldest-newest)*time.Duration(i)/time.Duration(max(1, count-1))
		s := u.session(workspace, age)
		do(i, s)
		u.write(fmt.Sprint(len(workspace), s.FileName()), s.String())
	}
}

func listing(servers ...string) func(int, *sample.Session) {
	return func(_ int, s *sample.Session) { s.Offer(servers, nil) }
}

// suggests compares the proposals with lines of "title where can-narrow".
func (u *user) suggests(setup Setup, want ...string) []Proposal {
	u.t.Helper()
	var servers []Server
	for _, each := range setup.Subjects {
		servers = append(servers, Server{Name: each.Name, ID: each.ID, Tools: each.Tools})
	}
	proposals, _ := u.refresh().History(servers).Suggest(setup, u.now)
	var got []string
	for _, p := range proposals {
		got = append(got, fmt.Sprint(p.Title, " ", p.Where, " ", p.CanNarrow))
	}
	if !slices.Equal(got, want) {
		u.t.Fatalf("got %q, want %q", got, want)
	}
	return proposals
}

func TestNothingIsSuggestedFromThinData(t *testing.T) {
	setup := setupOf(subject("a", pi.Codemode, "x"))
	for name, arrange := range map[string]func(u *user){
		"too few sessions": func(u *user) { u.work("/w", leastSessions-1, 30*day, time.Hour, listing("a")) },
		"added lately": func(u *user) {
			u.work("/w", 30, 60*day, 7*day, listing("b"))
			u.work("/w", 30, 6*day, time.Hour, listing("a"))
		},
		"just brought back": func(u *user) {
			u.work("/w", 30, 60*day, 20*day, listing("a"))
			u.work("/w", 3, 10*day, time.Hour, listing("b"))
		},
		"called long ago": func(u *user) {
			u.work("/w", 30, 80*day, time.Hour, func(i int, s *sample.Session) {
				s.Offer([]string{"a"}, nil)
				if i == 0 {
					s.Script(sample.Call{Server: "a", Tool: "x", Failed: true})
				}
			})
		},
		"forks of one session": func(u *user) {
			for i := range 20 {
				fork := sample.NewSession("/w", u.now.Add(-time.Duration(i+1)*day), "parent")
				fork.Offer([]string{"a"}, nil)
				u.save(fork)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			arrange(u)
			u.suggests(setup)
		})
	}
}

func TestAnUnusedServerIsSwitchedOffOnlyWhereItIsUnused(t *testing.T) {
	u := newUser(t)
	setup := setupOf(subject("a-1", pi.Codemode, "x"), subject("b", pi.Codemode, "x"))
	u.work("/w", leastSessions, leastDays*day, time.Hour, listing("a-1", "b"))
	u.work("/other", 1, day, day, func(_ int, s *sample.Session) { s.Script(sample.Call{Server: "b", Tool: "x"}) })
	proposals := u.suggests(setup, "Switch off a-1 everywhere true", "Switch off b project false")
	const evidence = "Pi had it in 10 sessions in this workspace over 7 days, and never called it."
	if got := proposals[1].Evidence; got != evidence {
		t.Errorf("got %s", got)
	}
	alone, together := proposals[0].Saving, setup.Saving(proposals)
	if alone.Tokens > 50 || together.Tokens < 500 || together.StartMs != 2000 || together.MemoryBytes != 160<<20 {
		t.Errorf("codemode goes only with the last server: got %+v alone and %+v together", alone, together)
	}

	setup.Dismissed = proposals[0].Keys()
	setup.Subjects[1].Here = false
	u.suggests(setup)
}

func TestIdleDirectToolsMoveOnlyIfThatSavesTokensAndKeepsThemInReach(t *testing.T) {
	u := newUser(t)
	u.work("/w", 12, 20*day, time.Hour, func(i int, s *sample.Session) {
		declared := []string{"mcp__a__used", "mcp__a__idle_1", "mcp__a__idle_2", "mcp__a__hidden", "mcp__a___"}
		if i > 8 {
			declared = append(declared, "mcp__a__new")
		}
		s.Offer(nil, declared)
		s.Call(sample.Call{Server: "a", Tool: "used"})
	})
	a := subject("a", pi.Direct, "used", "idle-1", "idle-2", "hidden", "new", "*")
	a.Rules = []pi.Rule{{Pattern: "hidden", Exposure: pi.Hidden}}
	u.suggests(setupOf(a)) // switching codemode on would cost more than two tools do

	setup := setupOf(a, subject("b", pi.Codemode))
	moved := u.suggests(setup, "Move 2 tools of a to codemode everywhere true")[0]
	if !slices.Equal(moved.Tools, []string{"idle-1", "idle-2"}) || moved.Saving.Tokens < 100 {
		t.Errorf("got %+v", moved.Suggestion)
	}
	setup.Subjects[0].IsHiddenElsewhere = func(tool string) bool { return tool == "idle-1" }
	u.suggests(setup, "Move idle-2 of a to codemode everywhere true")
	setup.Subjects[0].IsHiddenElsewhere = func(string) bool { return true }
	u.suggests(setup, "Move 2 tools of a to codemode project false")
	setup.Conditions.AutoEnableCodemode.Value = false
	u.suggests(setup)
}

func TestAToolThatMostSessionsSearchForAndCallBecomesDirect(t *testing.T) {
	u := newUser(t)
	u.work("/w", 12, 20*day, time.Hour, func(i int, s *sample.Session) {
		s.Offer([]string{"a"}, nil)
		for tool, sessions := range map[string]int{"often": 7, "half": 6, "only-found": 0, "hidden": 12} {
			s.Search(sample.Call{Server: "a", Tool: tool})
			if i < sessions {
				s.Call(sample.Call{Server: "a", Tool: tool})
			}
		}
	})
	a := subject("a", pi.Deferred, "often", "half", "only-found", "hidden")
	a.Rules = []pi.Rule{{Pattern: "hid*", Exposure: pi.Hidden}}
	made := u.suggests(setupOf(a), "Make often of a direct everywhere true")[0]
	if made.Saving.Tokens >= 0 || made.Saving.StartMs != -1000 {
		t.Errorf("got %+v", made.Saving)
	}
}
