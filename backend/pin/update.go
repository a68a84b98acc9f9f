package pin

import (
	"fmt"

	"patchbay/backend/launcher"
	"patchbay/backend/origins"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

const checkTask = "updates"

// Check asks the registries for the newest version of each pinned server. Nothing else ever asks them.
func (p *Pins) Check() ([]view.Release, error) {
	var ids []string
	releases := []view.Release{}
	for _, server := range p.needs.Plans().Current.Servers {
		if pkg, whyNot := present.PackageOf(server); whyNot == nil && pkg.Pinning != view.Floating {
			ids = append(ids, server.ID())
			releases = append(releases, releaseOf(server, pkg))
		}
	}
	ctx, end := p.jobs.beginTask(checkTask)
	defer end()
	work := &job{ctx: ctx, ids: ids}
	work.each(func(i int, id string) {
		subject, err := p.subject(work, id)
		if err == nil {
			releases[i], err = subject.newest()
		}
		releases[i].Problem = p.needs.Mask.Problem(problem.From(err))
	})
	return releases, work.explain(nil)
}

// CancelCheck stops a running Check.
func (p *Pins) CancelCheck() { p.needs.Tasks.Cancel(checkTask) }

func releaseOf(server plan.Server, pkg launcher.Package) view.Release {
	return view.Release{
		CardID:  server.ID(),
		Name:    redact.Inert(server.Name),
		Scope:   server.Scope,
		Package: pkg.Name,
		Current: pkg.Version(),
	}
}

func (s subject) newest() (view.Release, error) {
	s.step(view.PinAsking)
	release := releaseOf(s.server.Server, s.pkg)
	source, err := s.source()
	if err != nil {
		return release, err
	}
	release.Latest, err = source.Newest(s.work.ctx, release.Current, s.pkg.Pinning == view.Installed)
	release.Outdated = err == nil && release.Latest != release.Current
	return release, err
}

// Preview gets the newest version of a pinned server beside the one in use, connects to it, and returns the
// difference. The entry stays as it is until Update; Discard gives the new version up.
func (p *Pins) Preview(id string) (view.Update, error) {
	work, err := p.jobs.begin([]string{id})
	if err != nil {
		return view.Update{}, err
	}
	defer work.end()
	update, err := p.preview(work, id)
	return update, work.explain(err)
}

func (p *Pins) preview(work *job, id string) (view.Update, error) {
	subject, err := p.subject(work, id)
	if err != nil {
		return view.Update{}, err
	}
	if subject.pkg.Pinning == view.Floating {
		return view.Update{}, errNotPinned(subject.server.Server).
			Try("%s chooses its version at each start. Pin it first.", subject.pkg.Runner)
	}
	release, err := subject.newest()
	if err != nil || !release.Outdated {
		return view.Update{Release: release}, err
	}
	// A version that no longer starts is a good reason to update. Its tools are then those last seen, if any.
	before, _, err := subject.observe()
	if err != nil {
		before = p.needs.Plans().Tools(subject.server.Server)
	}
	oldFailure := p.needs.Mask.Problem(problem.From(err))
	origin, leavesRange, err := subject.originAt(release.Latest)
	if err != nil {
		return view.Update{}, err
	}
	made, err := subject.moveTo(release.Latest, subject.pkg.Pinning == view.Installed)
	if err != nil {
		return view.Update{}, err
	}
	made.origin = origin
	if work.ctx.Err() != nil {
		p.drop(made)
		return view.Update{}, errCancelled
	}
	if last := p.swapUpdate(id, made); last != nil {
		p.drop(last)
	}
	screen, version := p.needs.Screen()
	update := compare(screen, version, p.needs.Plans(), subject.server, before, made.found)
	update.Release = release
	update.OldFailure = oldFailure
	update.LeavesRange = p.needs.Mask.Text(leavesRange)
	return update, nil
}

// originAt returns the server's origin as it is to be after an update. If its range does not allow the new version,
// the range moves too, so that unpinning does not take the update back; a remark then says so.
func (s subject) originAt(version string) (origin origins.Origin, remark string, err error) {
	origin, err = s.origin()
	if err != nil || origin.Range() == "" {
		return origin, "", err
	}
	source, err := s.source()
	if err != nil {
		return origin, "", err
	}
	isAllowed, err := source.Allows(s.work.ctx, version, s.pkg.Pinning == view.Installed)
	if err != nil || isAllowed {
		return origin, "", err
	}
	left := origin.Range()
	origin.Package, _ = launcher.ReadLine(origin.From(version)) // it is made of words that have been read
	const outside = "%s is outside %s, the range that it had before it was pinned. Unpinning would then ask for %s."
	return origin, fmt.Sprintf(outside, version, left, origin.Range()), nil
}

// Update switches a server to the version that Preview has shown.
func (p *Pins) Update(id, version string) (view.Done, error) {
	p.jobs.underWay.RLock()
	defer p.jobs.underWay.RUnlock()
	made := p.swapUpdate(id, nil)
	if made == nil {
		return view.Done{}, errStalePreview
	}
	defer p.drop(made)
	if made.version != version {
		return view.Done{}, errStalePreview
	}
	return p.commit(fmt.Sprintf("Updated %s from %s to %s.", made.server.Name, made.pkg.Version(), version), made)
}

var errStalePreview = problem.New(problem.EditConflict, "That preview is out of date, so nothing was written.").
	Try("Review the update again.")

// Discard gives up the version that Preview has shown, or is still getting.
func (p *Pins) Discard(id string) {
	p.jobs.cancel(id)
	p.jobs.underWay.RLock()
	defer p.jobs.underWay.RUnlock()
	if made := p.swapUpdate(id, nil); made != nil {
		p.drop(made)
	}
}

// swapUpdate keeps a server's tested update, or with nil none, and returns the one kept before.
func (p *Pins) swapUpdate(id string, made *move) *move {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := p.updates[id]
	p.updates[id] = made
	return last
}
