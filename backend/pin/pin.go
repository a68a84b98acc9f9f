// Package pin fixes the version of the package that a server runs, and moves it to a newer one when asked.
// An entry changes only after its new command line has been connected to.
package pin

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/conn"
	"patchbay/backend/edit"
	"patchbay/backend/installs"
	"patchbay/backend/launcher"
	"patchbay/backend/origins"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/status"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Needs are the parts of the core that pinning uses.
type Needs struct {
	Tasks interface {
		Begin(name string) (ctx context.Context, end func())
		Cancel(name string)
	}
	Connections interface {
		Settled(ctx context.Context, id string) (*status.Server, error)
		Spec(id string) (*status.Server, conn.Spec, error)
		Reconnect(id string) error
	}
	Aside    func(id string) (back func())
	Snapshot func() status.Snapshot
	Screen   func() (present.Screen, pi.Version)
	Plans    func() edit.Plans
	Apply    func(edit.Request) (edit.Outcome, error)
	Show     func(func(*view.Activity))
	Keeper   *installs.Keeper
	Mask     present.Mask
}

// Pins pins, unpins and updates servers. The window binds all of its methods.
type Pins struct {
	needs Needs
	jobs  *jobs

	mu      sync.Mutex
	updates map[string]*move // tested and shown, but not yet made; by card
}

// New returns the facet.
func New(needs Needs) *Pins {
	return &Pins{needs: needs, jobs: &jobs{needs: needs}, updates: map[string]*move{}}
}

// Pin pins some servers, and installs again those whose install is missing or damaged. One that fails is left as it
// was, and the others share one Undo. After Cancel none has changed.
func (p *Pins) Pin(ids []string) (view.Pinned, error) {
	p.needs.Plans() // the files may have changed since the last look
	ids = unique(ids)
	work, err := p.jobs.begin(ids)
	if err != nil {
		return view.Pinned{}, err
	}
	defer work.end()
	moves := make([]*move, len(ids))
	faults := make([]error, len(ids))
	work.each(func(i int, id string) { moves[i], faults[i] = p.preparePin(work, id) })

	var pinned view.Pinned
	var ready []*move
	for i, id := range ids {
		if faults[i] == nil {
			ready = append(ready, moves[i])
			continue
		}
		failure := view.PinFailure{
			CardID:  id,
			Name:    nameOf(id),
			Problem: *p.needs.Mask.Problem(problem.From(faults[i])),
		}
		pinned.Failures = append(pinned.Failures, failure)
	}
	defer p.drop(ready...)
	if work.ctx.Err() != nil {
		return view.Pinned{}, errCancelled
	}
	if len(ready) > 0 {
		pinned.Done, err = p.commit(pinSummary(ready), ready...)
	}
	return pinned, err
}

// Reinstall installs a pinned server's package afresh, at the same version, and reconnects it.
func (p *Pins) Reinstall(id string) (view.Done, error) {
	work, err := p.jobs.begin([]string{id})
	if err != nil {
		return view.Done{}, err
	}
	defer work.end()
	subject, err := p.subject(work, id)
	if err != nil {
		return view.Done{}, err
	}
	if subject.pkg.Pinning != view.Installed {
		return view.Done{}, problem.New(problem.CannotPin, "%s has no install of its own.", subject.server.Name)
	}
	made, err := subject.reinstall()
	if err != nil {
		return view.Done{}, work.explain(err)
	}
	defer p.drop(made)
	return p.commit(pinSummary([]*move{made}), made)
}

// Cancel stops the request that is working on a server or, with no ID, every one.
func (p *Pins) Cancel(id string) { p.jobs.cancel(id) }

func (p *Pins) preparePin(work *job, id string) (*move, error) {
	subject, err := p.subject(work, id)
	if err != nil {
		return nil, err
	}
	server, pkg := subject.server, subject.pkg
	switch {
	case pkg.Pinning == view.Installed && subject.needsReinstall():
		return subject.reinstall()
	case !present.CanPin(server.Server, pkg):
		return nil, problem.New(problem.AlreadyPinned, "It is already pinned at %s.", pkg.Version())
	}
	if fault := origins.Of(p.needs.Snapshot().Plan).Fault; fault != nil {
		return nil, fault // before the long work, whose result could not be recorded
	}
	before, version, err := subject.observe()
	if err != nil {
		return nil, err
	}
	if version == "" {
		const cause = "Nothing that %s starts for it shows a version of the package %s."
		return nil, problem.New(problem.CannotPin, cause, pkg.Runner, pkg.Name).
			Try("Name the package in its arguments, with an exact version.")
	}
	made, err := subject.moveTo(version, present.PinsByInstall(server.Server, pkg))
	if err != nil {
		return nil, err
	}
	if err := checkSameTools(before, made.found.Tools); err != nil {
		p.drop(made)
		return nil, err
	}
	head, _ := launcher.ReadLine(pkg.Head()) // they are the words of a line that has been read
	made.origin = origins.Origin{Package: head, IsRecorded: true}
	return made, nil
}

func checkSameTools(before, after []pi.Tool) error {
	lost, gained := namesOnlyIn(before, after), namesOnlyIn(after, before)
	if len(lost)+len(gained) == 0 {
		return nil
	}
	evidence := ""
	if len(lost) > 0 {
		evidence = "Missing: " + words.SomeOf(lost) + ". "
	}
	if len(gained) > 0 {
		evidence += "Extra: " + words.SomeOf(gained) + "."
	}
	return problem.New(problem.ToolsDiffer, "Once pinned it lists other tools, so it was left as it is.").Seen(evidence)
}

func namesOnlyIn(tools, others []pi.Tool) (names []string) {
	isInOthers := map[string]bool{}
	for _, tool := range others {
		isInOthers[tool.Name] = true
	}
	for _, tool := range tools {
		if !isInOthers[tool.Name] {
			names = append(names, tool.Name)
		}
	}
	return names
}

func pinSummary(moves []*move) string {
	var pinned, reinstalled, sentences []string
	for _, made := range moves {
		label := fmt.Sprintf("%s at %s", made.server.Name, made.version)
		if made.isReinstall {
			reinstalled = append(reinstalled, label)
		} else {
			pinned = append(pinned, label)
		}
	}
	if pinned != nil {
		sentences = append(sentences, "Pinned "+words.SomeOf(pinned)+".")
	}
	if reinstalled != nil {
		sentences = append(sentences, "Reinstalled "+words.SomeOf(reinstalled)+".")
	}
	return strings.Join(sentences, " ")
}

// commit writes some moves as one change.
func (p *Pins) commit(summary string, moves ...*move) (view.Done, error) {
	var requests []edit.Request
	for _, made := range moves {
		requests = append(requests, made.request())
	}
	outcome, err := p.needs.Apply(edit.Together(summary, requests...))
	if err != nil {
		return view.Done{}, err
	}
	p.needs.Keeper.Follow(outcome.After.Current)
	for _, made := range moves {
		if made.isReinstall {
			p.reconnectUsersOf(outcome.After.Current, made.pkg)
		}
	}
	return present.Done(outcome, nil)
}

// reconnectUsersOf starts the servers that run an install, whose entries have not changed.
func (p *Pins) reconnectUsersOf(current *plan.Plan, installed launcher.Package) {
	for _, server := range current.Servers {
		pkg, _ := launcher.Read(server.Launch)
		if pkg.Pinning == view.Installed && pkg.Name == installed.Name && pkg.Wanted == installed.Wanted {
			_ = p.needs.Connections.Reconnect(server.ID()) // it fails only if the server has gone
		}
	}
}

// drop lets go of the installs of some moves, made or not, and clears those that nothing else needs.
func (p *Pins) drop(moves ...*move) {
	for _, made := range moves {
		made.release()
	}
	p.needs.Keeper.Clear()
}

func unique(ids []string) (kept []string) {
	for _, id := range ids {
		if !slices.Contains(kept, id) {
			kept = append(kept, id)
		}
	}
	return kept
}
