package usage

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"patchbay/backend/sample"
	"patchbay/backend/view"
)

func TestFiguresCoverEachRouteWithinThePeriodAndWorkspace(t *testing.T) {
	u := newUser(t)
	u.now = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)
	took := func(milliseconds time.Duration, text string) sample.Call {
		return sample.Call{Server: "a", Tool: "x", Took: milliseconds * time.Millisecond, Text: text}
	}
	s := u.session("/w", time.Hour)
	s.Call(took(10, strings.Repeat("é", 400)))
	s.Script(took(20, ""), sample.Call{Server: "a", Tool: "x", Took: time.Second, Failed: true})
	u.save(s)
	s = u.session("/w", 29*day)
	s.Search(took(0, ""))
	s.Call(took(40, strings.Repeat("\n", 800)))
	u.save(s)
	for _, elsewhere := range []*sample.Session{u.session("/w", 31*day), u.session("/w/below", 2*time.Hour)} {
		elsewhere.Call(sample.Call{Server: "removed", Tool: "y"})
		u.save(elsewhere)
	}

	servers := []Server{configured("idle"), configured("a"), {Name: "another-projects"}}
	report := u.report("/w", servers...)
	got, _ := json.Marshal(report.Servers[0].UsageFigures)
	want := `{"calls":4,"errors":1,"lastUsed":"2027-01-04T11:00:04.000Z","direct":1,"deferred":1,"codemode":2,` +
		`"medianMs":30,"slowestMs":1000,"meanTokens":150,"totalTokens":300}`
	if string(got) != want || report.Sessions != 2 || len(report.Servers) != 2 || report.Servers[1].LastUsed != nil {
		t.Errorf("got %s in %+v", got, report)
	}
	if days := report.ByDay; len(days) != 31 || days[1].Calls != 1 || days[30] != dayOf("2027-01-04", 3, 1) {
		t.Errorf("got %v", days)
	}
	all := u.report("", servers...)
	if len(all.Servers) != 4 || all.Servers[1].Name != "removed" || all.Servers[1].Configured || all.Total.Calls != 5 {
		t.Errorf("in all workspaces: got %+v", all)
	}
}

func dayOf(date string, calls, errors int) view.DayUsage {
	return view.DayUsage{Date: date, Calls: calls, Errors: errors}
}

func TestDaysAreLocalEvenWhenClocksChange(t *testing.T) {
	berlin, _ := time.LoadLocation("Europe/Berlin")
	days := newCalendar(Scope{Now: time.Date(2026, 10, 26, 9, 0, 0, 0, berlin), Days: 2})
	days.add(call{callKey: callKey{time: time.Date(2026, 10, 25, 23, 30, 0, 0, berlin).UnixMilli()}})
	days.add(call{callKey: callKey{time: time.Date(2026, 10, 26, 0, 0, 0, 0, berlin).UnixMilli()}, failed: true})
	if days.days[1] != dayOf("2026-10-25", 1, 0) || days.days[2] != dayOf("2026-10-26", 1, 1) {
		t.Errorf("got %v", days.days)
	}
}

func TestFailingMeansThatMostOfTheLatestCallsFailed(t *testing.T) {
	for _, c := range []struct {
		endings string // the oldest first
		age     time.Duration
		want    bool
	}{
		{"xx", time.Hour, false},
		{"xxx", time.Hour, true},
		{"xxx", 8 * day, false},
		{"xxx...", time.Hour, false},
		{"....................xxxxxx", time.Hour, true},
		{"xxxxxxxxxxxxxxxxxxxx.....", time.Hour, false},
	} {
		u := newUser(t)
		s := u.session("/w", c.age)
		for _, ending := range c.endings {
			s.Call(sample.Call{Server: "a", Tool: "x", Failed: ending == 'x'})
		}
		u.save(s)
		if server := u.report("").Servers[0]; (server.Failing != nil) != c.want ||
			(server.Tools[0].Failing != nil) != c.want {
			t.Errorf("%s, %v ago: got %+v", c.endings, c.age, server.Failing)
		}
	}
}

func TestWhatIsSkippedIsCountedInNotes(t *testing.T) {
	u := newUser(t)
	s := u.session("/w", time.Hour)
	s.WriteString("garbage\n" + `{"type":"novel"}` + "\n")
	s.Call(sample.Call{Server: "a", Tool: "x"})
	u.write("s.jsonl", strings.Replace(s.String(), `"version":3`, `"version":4`, 1)+`{"type":"mess`)
	u.write("other.jsonl", `{"not":"a session"}`+"\n")
	report := u.report("")
	u.expect(report, "a/x 1 0")
	want := "Skipped 1 file with no session header. " +
		"Skipped 1 damaged line. Skipped the unfinished last line of 1 session. " +
		"Skipped 1 line of an unknown type. Read 1 session in a newer format, in which some calls may be missed."
	if got := strings.Join(report.Notes, " "); got != want || report.Sessions != 1 {
		t.Errorf("got %s", got)
	}
}

func TestFailuresAreTheLatestFirstWithTheirTextFromTheFile(t *testing.T) {
	u := newUser(t)
	s := u.session("/w", time.Hour)
	for range maxFailures {
		s.Call(sample.Call{Server: "b", Tool: "x", Failed: true})
	}
	s.Call(sample.Call{Server: "a", Tool: "x", Arguments: `{"n":1}`, Text: "first", Failed: true})
	s.Script(sample.Call{Server: "a", Tool: "y"}, sample.Call{Server: "a", Tool: "y", Text: "second", Failed: true})
	u.save(s)
	history := u.refresh().History([]Server{configured("a")})
	failed := history.Failures(u.scope(""), "", strings.ToUpper)
	if len(failed) != maxFailures || failed[0].Error != "SECOND" || !failed[0].InScript ||
		failed[1].ServerID != "global:a" {
		t.Fatalf("got %+v", failed)
	}
	if got := history.Failures(u.scope(""), "a", strings.ToUpper); len(got) != 2 {
		t.Errorf("of one server: got %+v", got)
	}
	if got, err := history.Arguments(u.scope(""), failed[1].ID); got != `{"n":1}` || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	u.write(s.FileName(), "")
	if _, err := history.Arguments(u.scope(""), failed[1].ID); err == nil {
		t.Error("a call that is gone has arguments")
	}
}
