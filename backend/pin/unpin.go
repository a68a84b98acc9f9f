package pin

import (
	"fmt"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/launcher"
	"patchbay/backend/origins"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Unpin gives some servers the command lines that they had before they were pinned: all of them, with one Undo,
// or none.
func (p *Pins) Unpin(ids []string) (view.Done, error) {
	p.jobs.underWay.RLock()
	defer p.jobs.underWay.RUnlock()
	defer p.drop()
	return present.Done(p.needs.Apply(edit.OnAll(ids, unpinAll)))
}

func unpinAll(plans edit.Plans, servers []plan.Server) (edit.Change, error) {
	var names, remarks []string
	var requests []edit.Request
	for _, server := range servers {
		one, err := unpin(plans, server)
		if err != nil {
			return edit.Change{}, err
		}
		names = append(names, nameOf(server.ID()))
		if one.Summary != "" {
			remarks = append(remarks, " "+one.Summary)
		}
		requests = append(requests, func(edit.Plans) (edit.Change, error) { return one, nil })
	}
	return edit.Together("Unpinned "+words.Few(names)+"."+strings.Join(remarks, ""), requests...)(plans)
}

// unpin returns the change for one server. Its summary says which versions the server asks for, unless that is any.
func unpin(plans edit.Plans, server plan.Server) (edit.Change, error) {
	pkg, whyNot := present.PackageOf(server)
	if whyNot != nil || pkg.Pinning == view.Floating {
		return edit.Change{}, errNotPinned(server)
	}
	book := origins.Of(plans.Current)
	origin, err := book.Find(server, pkg)
	if err != nil {
		return edit.Change{}, err
	}
	line, spacing := origin.Unpinned(pkg), ""
	if pkg.Pinning == view.Installed {
		spacing = origin.Spacing
	}
	unpinned := edit.Change{Edits: append([]change.Edit{setLine(server, line, spacing)}, book.Forget(server)...)}
	if after, _ := launcher.ReadLine(line); after.Wanted != "" && after.Wanted != "latest" {
		unpinned.Summary = fmt.Sprintf("%s asks %s for version %s.", server.Name, after.Runner, after.Wanted)
	}
	return unpinned, nil
}

func errNotPinned(server plan.Server) *problem.Problem {
	return problem.New(problem.NotPinned, "%s is not pinned.", server.Name)
}
