package usage

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"patchbay/backend/sessions"
	"patchbay/backend/view"
)

// listingLimit is how long a command waits for servers' tools before it makes do with the model's names for them.
const listingLimit = 15 * time.Second

// ReadOnce does for a command what a window does in the background. It starts only the servers whose tools are
// needed to give a call its true name, each once and for all; with measuring, it starts every enabled one.
func ReadOnce(u *Usage, period view.UsagePeriod, measuring bool) error {
	if err := checkDays(period.Days); err != nil {
		return err
	}
	ctx, end := u.needs.Tasks.Begin("usage")
	defer end()
	days := period.Days
	if measuring {
		days = max(days, evidenceDays)
	}
	t := u.tracker
	update := func() { t.update(ctx, days, func([]sessions.Root) {}) }
	update()
	now, scope, err := u.read(period)
	if err != nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	stamps := stampsOf(u.needs.Screen())
	if measuring || now.history.hasUnconfigured(scope) { // which may be a server that an extension registers
		u.needs.AskExtensions()
	}
	unlisted := t.index.Unlisted(now.history.configured)
	u.connect(func(name string) bool { return measuring || unlisted[name] })
	if stampsOf(u.needs.Screen()) != stamps {
		update()
	}
	t.save()
	return ctx.Err()
}

// connect starts some of the enabled servers, and waits a while for their answers.
func (u *Usage) connect(isWanted func(name string) bool) {
	var connecting sync.WaitGroup
	for _, server := range u.needs.Screen().Servers {
		if server.Enabled && server.IsLoaded() && isWanted(server.Name) {
			connecting.Go(func() { _, _ = u.needs.Connect(server.ID()) }) // its status says how that went
		}
	}
	answered := make(chan struct{})
	go func() {
		connecting.Wait()
		close(answered)
	}()
	select {
	case <-answered:
	case <-time.After(listingLimit):
	}
}

// hasUnconfigured reports whether some call within a scope is of a server that is in no file.
func (h *History) hasUnconfigured(scope Scope) bool {
	isChecked := make([]bool, len(h.identities))
	for r := range h.sessionsIn(scope) {
		for made := range h.callsIn(r, scope) {
			isOwner := func(server Server) bool { return server.Name == h.identities[made.name].Server }
			if !isChecked[made.name] && !slices.ContainsFunc(h.configured, isOwner) {
				return true
			}
			isChecked[made.name] = true
		}
	}
	return false
}
