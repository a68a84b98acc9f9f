package usage

import (
	"context"
	"slices"
	"sync"
	"time"

	"patchbay/backend/edit"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

const (
	// DefaultDays is the period of the marks on cards, and of the command unless it is given one.
	DefaultDays    = 30
	maxDays        = 3650
	maxErrorLength = 2000
)

var errOff = problem.New(problem.BadInput, "Usage is switched off, so Pi's sessions are not read.").
	Try("Switch it on in Preferences, or run: patchbay prefs usage true")

// Needs are the parts of the core that the feature uses.
type Needs struct {
	Tasks interface {
		Life() context.Context
		Begin(name string) (ctx context.Context, end func())
	}
	Screen   func() present.Screen
	Await    func(revision int)
	Version  func() pi.Version
	Plans    func() edit.Plans
	Store    func() store.Store
	Remember func(func(*store.State)) error
	Apply    func(edit.Request) (edit.Outcome, error)

	// A window does these by itself, and a command only when it must.
	Connect       func(id string) (*status.Server, error)
	AskExtensions func()
}

// Usage is the feature as the window binds it.
type Usage struct {
	needs   Needs
	tracker *tracker
	start   func()
}

// New returns the feature. It reads nothing until it is asked to.
func New(needs Needs) *Usage {
	tracker := newTracker(needs)
	return &Usage{needs: needs, tracker: tracker, start: sync.OnceFunc(func() { go tracker.follow() })}
}

// Next returns the progress once it is later than a revision. The first call starts reading in the background.
func (u *Usage) Next(revision int) view.UsageProgress {
	u.start()
	for {
		now, changed := u.tracker.latest()
		if now.Revision > revision {
			return now.UsageProgress
		}
		select {
		case <-changed:
		case <-u.needs.Tasks.Life().Done():
			return now.UsageProgress
		}
	}
}

// read returns what has been read, and the scope of a period.
func (u *Usage) read(period view.UsagePeriod) (published, Scope, error) {
	now, _ := u.tracker.latest()
	scope := Scope{Now: time.Now(), Days: period.Days}
	if !period.All {
		scope.Workspace = u.needs.Screen().Plan.Workspace
	}
	if now.history == nil {
		return now, scope, errOff
	}
	return now, scope, checkDays(period.Days)
}

func checkDays(days int) error {
	if days < 1 || days > maxDays {
		return problem.New(problem.BadInput, "The period must be from 1 to %d days.", maxDays)
	}
	return nil
}

// Report returns what Pi did with each server in a period.
func (u *Usage) Report(period view.UsagePeriod) (view.Usage, error) {
	now, scope, err := u.read(period)
	if err != nil {
		return view.Usage{}, err
	}
	report := now.history.Report(scope)
	for _, root := range now.roots {
		report.Folders = append(report.Folders, root.Path)
	}
	return report, nil
}

// Recent returns the report for cards and tool rows, which has only the servers that were called.
func (u *Usage) Recent() (view.Usage, error) {
	report, err := u.Report(view.UsagePeriod{Days: DefaultDays})
	report.Servers = slices.DeleteFunc(report.Servers, func(server view.ServerUsage) bool { return server.Calls == 0 })
	return report, err
}

// Failures returns the latest failed calls in a period, of one server or with "" of all.
func (u *Usage) Failures(period view.UsagePeriod, server string) ([]view.FailedCall, error) {
	now, scope, err := u.read(period)
	if err != nil {
		return nil, err
	}
	secrets := u.needs.Screen().Mask.Secrets
	for _, there := range u.needs.Plans().Known { // the core knows only the open workspace's secrets
		for _, server := range there.Servers {
			if server.Scope == plan.Project {
				secrets.AddFound(redact.InEntry(server.Entry))
			}
		}
	}
	mask := func(text string) string { return logring.Shorten(redact.Inert(secrets.Output(text)), maxErrorLength) }
	return now.history.Failures(scope, server, mask), nil
}

// Arguments returns a failed call's, as JSON text for the runner.
func (u *Usage) Arguments(period view.UsagePeriod, id string) (string, error) {
	now, scope, err := u.read(period)
	if err != nil {
		return "", err
	}
	return now.history.Arguments(scope, id)
}

// SetEnabled switches the whole feature on or off. Off, it reads no session, and its cache is deleted.
func (u *Usage) SetEnabled(on bool) error {
	if err := u.needs.Remember(func(state *store.State) { state.SkipUsage = !on }); err != nil || on {
		return err
	}
	u.tracker.work.Lock()
	defer u.tracker.work.Unlock()
	u.tracker.switchOff()
	return cacheIn(u.needs.Store().Dir).remove()
}
